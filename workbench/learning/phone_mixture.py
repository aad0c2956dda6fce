"""Classes as mixtures of the phones that the built-in network knows.

A general learner would have to discover that a class's probability is a sum over phones, and a few thousand
tokens do not teach it that. So the sum is fitted directly, and blended with the learner.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.learning.classifier import PROBABILITIES
from workbench.learning.graphs import rename_value

BLENDED = ", blended with a fitted mixture of the phones' probabilities"
"""It follows the learner's description in a report."""

_ROUNDS = 30
_PSEUDOCOUNT = 0.05
_TINY = 1e-7


def blend_in(graph: Any, log_phones: NDArray[np.float32], classes: NDArray[np.int64], columns: range) -> None:
    """Make an ONNX classifier's probabilities a weighted geometric mean of its own and the mixture's.

    The mixture's weight is the share of the uncertainty that it removes from rows that it was not fitted to.
    So it leads on contrasts between phones, and falls silent on others, such as emotion.
    """
    from onnx.helper import make_node
    from onnx.numpy_helper import from_array

    phones, classes = np.exp(log_phones, dtype=np.float64), np.unique(classes, return_inverse=True)[1]
    share = explained_share(phones, classes)
    constants: dict[str, NDArray[Any]] = {
        "phone_columns": np.array(columns, np.int64),
        "mixture": fit_mixture(phones, classes, classes.max() + 1).astype(np.float32),
        "share": np.array(share, np.float32),
        "rest": np.array(1 - share, np.float32),
        "tiny": np.array(_TINY, np.float32),
    }
    graph.graph.initializer.extend(from_array(value, name) for name, value in constants.items())
    rename_value(graph, PROBABILITIES, "learned")
    graph.graph.node.extend(
        [
            make_node("Gather", [graph.graph.input[0].name, "phone_columns"], ["log_phones"], axis=1),
            make_node("Exp", ["log_phones"], ["phones"]),
            make_node("MatMul", ["phones", "mixture"], ["mixed"]),
            make_node("Log", ["mixed"], ["log_mixed"]),
            make_node("Mul", ["log_mixed", "share"], ["mixed_part"]),
            make_node("Add", ["learned", "tiny"], ["never_zero"]),
            make_node("Log", ["never_zero"], ["log_learned"]),
            make_node("Mul", ["log_learned", "rest"], ["learned_part"]),
            make_node("Add", ["mixed_part", "learned_part"], ["blended"]),
            make_node("Softmax", ["blended"], [PROBABILITIES], axis=1),
        ]
    )


def fit_mixture(phones: NDArray[np.float64], classes: NDArray[np.int64], count: int) -> NDArray[np.float64]:
    """Weights (phones, classes) that make `phones @ weights` proportional to the classes' probabilities.

    Each round raises the likelihood. A phone that the task leaves out ends with little weight in any class.
    """
    weights = np.ones((phones.shape[1], count))
    for _ in range(_ROUNDS):
        credit = phones * weights.T[classes]
        credit /= credit.sum(axis=1, keepdims=True)
        earned = np.array([np.bincount(classes, column, count) for column in credit.T])
        offered = phones.T @ (1 / (phones @ weights.sum(axis=1)))
        weights = (earned + _PSEUDOCOUNT / count) / (offered[:, None] + _PSEUDOCOUNT)
    return weights


def explained_share(phones: NDArray[np.float64], classes: NDArray[np.int64]) -> float:
    """From 0, if the mixture is no better than the classes' frequencies, to 1."""
    count = classes.max() + 1
    # Each class is cut in two. Rows come speaker by speaker, so few speakers are on both sides.
    is_later = np.zeros(len(classes), bool)
    for own in (np.flatnonzero(classes == number) for number in range(count)):
        is_later[own[len(own) // 2 :]] = True
    surprise = 0.0
    for known in (is_later, ~is_later):
        mixed = phones[~known] @ fit_mixture(phones[known], classes[known], count)
        surprise -= np.log(mixed[np.arange(len(mixed)), classes[~known]] / mixed.sum(axis=1)).sum()
    frequencies = np.bincount(classes) / len(classes)
    return max(0.0, float(1 + surprise / np.log(frequencies[classes]).sum()))
