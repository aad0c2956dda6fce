"""Telling whether two tokens are of one speaker, from the absolute difference of their features."""

import warnings
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Pairs = NDArray[np.int64]
"""(pairs, 2), of row numbers."""

_PAIRS_AT_ONCE = 500
_DRAWS_PER_PAIR = 4
_COST_PER_COLUMN = 10


class ErrorRates(NamedTuple):
    """At each threshold, from accepting no pair to accepting all."""

    false_accepts: NDArray[np.float64]
    false_rejects: NDArray[np.float64]

    @classmethod
    def of(cls, scores: NDArray[np.floating], is_same: NDArray[np.bool_]) -> "ErrorRates":
        thresholds = np.append(np.unique(scores), np.inf)[::-1]
        same, different = np.sort(scores[is_same]), np.sort(scores[~is_same])
        return cls(
            1 - np.searchsorted(different, thresholds) / len(different),
            np.searchsorted(same, thresholds) / len(same),
        )

    @property
    def equal(self) -> float:
        """The equal error rate, where the two cross."""
        return float(np.interp(0, self.false_accepts - self.false_rejects, self.false_accepts))


def draw_pairs(
    rows: NDArray[np.int64], speakers: NDArray[np.int64], recordings: NDArray[np.int64], most: int
) -> Pairs:
    """A seeded sample, of up to `most` of one speaker and as many of two. No pair is of one recording."""
    random, draws = np.random.default_rng(0), _DRAWS_PER_PAIR * most
    rows = rows[np.argsort(speakers[rows], kind="stable")]
    first = random.choice(rows, draws)
    low, high = (np.searchsorted(speakers[rows], speakers[first], side) for side in ("left", "right"))
    kinds = []
    for is_same, second in ((True, rows[random.integers(low, high)]), (False, random.choice(rows, draws))):
        wanted = ((speakers[first] == speakers[second]) == is_same) & (
            recordings[first] != recordings[second]
        )
        pairs = np.unique(np.sort(np.column_stack([first, second])[wanted]), axis=0)
        kinds.append(random.permutation(pairs)[:most])
    return np.vstack(kinds)


def score_pairs(
    features: NDArray[np.float32], known: Pairs, is_same: NDArray[np.bool_], unheard: Pairs
) -> NDArray[np.float64]:
    """The log odds that each unheard pair is of one speaker, by a logistic regression on the known ones."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    def differences(pairs: Pairs) -> NDArray[np.float32]:
        return np.abs(features[pairs[:, 0]] - features[pairs[:, 1]])

    regression = LogisticRegression(C=_COST_PER_COLUMN / features.shape[1], class_weight="balanced")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # The fit stops early by design.
        pipeline = make_pipeline(StandardScaler(copy=False), regression).fit(differences(known), is_same)
    parts = np.array_split(unheard, len(unheard) // _PAIRS_AT_ONCE + 1)
    return np.concatenate([pipeline.decision_function(differences(part)) for part in parts])
