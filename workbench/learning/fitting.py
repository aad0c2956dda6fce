"""Fitting a classifier. The result is an ONNX graph, so what is validated is what is saved."""

import warnings
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits


class Learner(NamedTuple):
    title: str
    max_tokens: int
    """More are sampled down to this many, which bounds the time of a fit."""


LEARNERS = {
    "svm": Learner("support vector machine", 20_000),
    "network": Learner("neural network with one hidden layer", 50_000),
}

_NETWORK_STEPS = 1200
_NETWORK_BATCH = 200
_MIN_EPOCHS, _MAX_EPOCHS = 15, 200


def fit(learner: str, features: NDArray[np.float32], classes: NDArray[np.int64]) -> bytes:
    """Standardise the features and fit. The same input gives the same classifier."""
    # These take two seconds to load, and only workers need them.
    from skl2onnx import to_onnx
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    pipeline = make_pipeline(StandardScaler(), _estimator(learner, len(classes)))
    # Sums split over threads round differently, and the network would grow the difference.
    with warnings.catch_warnings(), threadpool_limits(1):
        warnings.simplefilter("ignore", ConvergenceWarning)  # The network stops early by design.
        warnings.simplefilter("ignore", FutureWarning)
        pipeline.fit(features, classes)
        graph = to_onnx(pipeline, features[:1], name="classifier", options={"zipmap": False})
    graph.opset_import.sort(key=lambda opset: opset.domain)  # Each process lists them in its own order.
    return graph.SerializeToString()


def _estimator(learner: str, tokens: int) -> Any:
    from sklearn.neural_network import MLPClassifier
    from sklearn.svm import SVC

    if learner == "svm":
        return SVC()
    batch = min(_NETWORK_BATCH, tokens)
    epochs = min(max(_NETWORK_STEPS * batch // tokens, _MIN_EPOCHS), _MAX_EPOCHS)
    return MLPClassifier((256,), alpha=0.3, batch_size=batch, max_iter=epochs, random_state=0)


def training_sample(rows: NDArray[np.int64], classes: NDArray[np.int64], learner: str) -> NDArray[np.int64]:
    """As many of `rows` as the learner takes: a seeded sample that loses no class."""
    limit = LEARNERS[learner].max_tokens
    if len(rows) <= limit:
        return rows
    shuffled = np.random.default_rng(0).permutation(rows)
    one_of_each = np.unique(classes[shuffled], return_index=True)[1]
    return np.union1d(shuffled[:limit], shuffled[one_of_each])
