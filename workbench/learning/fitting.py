"""Fitting a classifier. The result is an ONNX graph, so what is validated is what is saved."""

import warnings
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from workbench.learning.classifier import CLASSES_KEY, PROBABILITIES
from workbench.learning.default_learner import DEFAULT_TITLE, default_estimator


class Learner(NamedTuple):
    title: str
    max_tokens: int
    """More are sampled down to this many, which bounds the time of a fit."""


LEARNERS = {
    "svm": Learner("support vector machine", 20_000),
    "network": Learner(DEFAULT_TITLE, 50_000),
}


def fit(learner: str, features: NDArray[np.float32], classes: NDArray[np.int64]) -> bytes:
    """Standardise the features and fit. The same input gives the same classifier."""
    # These take two seconds to load, and only workers need them.
    from skl2onnx import to_onnx
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    pipeline = make_pipeline(StandardScaler(), _estimator(learner, *features.shape))
    # Sums split over threads round differently, and the network would grow the difference.
    with warnings.catch_warnings(), threadpool_limits(1):
        warnings.simplefilter("ignore", ConvergenceWarning)  # The network stops early by design.
        warnings.simplefilter("ignore", FutureWarning)
        pipeline.fit(features, classes)
        graph = to_onnx(pipeline, features[:1], name="classifier", options={"zipmap": False})
    if not hasattr(pipeline, "predict_proba"):
        _end_in_softmax(graph, is_reversed=len(pipeline.classes_) == 2)
    graph.metadata_props.add(key=CLASSES_KEY, value=" ".join(map(str, pipeline.classes_)))
    graph.opset_import.sort(key=lambda opset: opset.domain)  # Each process lists them in its own order.
    return graph.SerializeToString()


def _estimator(learner: str, tokens: int, features: int) -> Any:
    from sklearn.svm import SVC

    return SVC() if learner == "svm" else default_estimator(tokens, features)


def _end_in_softmax(graph: Any, is_reversed: bool) -> None:
    """A support vector machine gives margins. Calibration then makes Platt's scaling of these."""
    from onnx.helper import make_node

    for node in graph.graph.node:
        for names in (node.input, node.output):
            names[:] = ["margins" if name == PROBABILITIES else name for name in names]
    graph.graph.node.append(make_node("Neg" if is_reversed else "Identity", ["margins"], ["logits"]))
    graph.graph.node.append(make_node("Softmax", ["logits"], [PROBABILITIES], axis=1))


def training_sample(rows: NDArray[np.int64], classes: NDArray[np.int64], learner: str) -> NDArray[np.int64]:
    """As many of `rows` as the learner takes: a seeded sample that loses no class."""
    limit = LEARNERS[learner].max_tokens
    if len(rows) <= limit:
        return rows
    shuffled = np.random.default_rng(0).permutation(rows)
    one_of_each = np.unique(classes[shuffled], return_index=True)[1]
    return np.union1d(shuffled[:limit], shuffled[one_of_each])
