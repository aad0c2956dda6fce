"""Fitting a classifier. The result is an ONNX graph, so what is validated is what is saved."""

import warnings
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from workbench.core.errors import PhonotopeError
from workbench.learning.blended_ridge import fit_blend
from workbench.learning.classifier import CLASSES_KEY, PROBABILITIES
from workbench.learning.folds import assign_folds
from workbench.learning.graphs import rename_value
from workbench.learning.learners import BLEND, DEFAULT, LEARNERS, Learner, Shape
from workbench.learning.phone_mixture import blend_in

_TUNING_ROWS = 3000
_TUNING_FOLDS = 3
_ENOUGH_TO_TUNE_BY = 600
"""Once this many rows have been held out, the remaining inner folds are skipped."""


class Fitted(NamedTuple):
    graph: bytes
    setting: float


def fit(
    name: str,
    features: NDArray[np.float32],
    classes: NDArray[np.int64],
    groups: NDArray[np.int64],
    phone_columns: range | None = None,
    block_sizes: Sequence[int] = (),
) -> Fitted:
    """Tune on these rows alone, holding out whole groups, then fit. The same input gives the same bytes.

    The default learner makes special use of `phone_columns`, which hold log-probabilities of phones. The
    blend weighs each block of columns separately.
    """
    # These take two seconds to load, and only workers need them.
    from skl2onnx import to_onnx

    learner = LEARNERS[name]
    # Sums split over threads round differently, and a network would grow the difference.
    with warnings.catch_warnings(), threadpool_limits(1):
        warnings.simplefilter("ignore")  # Fits stop early by design, and rare classes are reported elsewhere.
        try:
            setting = _best_setting(learner, features, classes, groups)
            pipeline = (
                fit_blend(features, classes, groups, block_sizes or [features.shape[1]])
                if name == BLEND
                else fitted_pipeline(learner, setting, features, classes)
            )
        except ValueError as refusal:
            raise PhonotopeError(f"The learner '{name}' cannot fit these tokens: {refusal}") from refusal
        graph = to_onnx(pipeline, features[:1], name="classifier", options={"zipmap": False})
        if phone_columns and name == DEFAULT:
            blend_in(graph, features[:, phone_columns], classes, phone_columns)
    if not hasattr(pipeline, "predict_proba"):
        # ONNX Runtime lists the two margins of a kernel machine in the order opposite to its classes.
        is_reversed = hasattr(pipeline[-1], "support_vectors_") and len(pipeline.classes_) == 2
        _end_in_softmax(graph, is_reversed)
    graph.metadata_props.add(key=CLASSES_KEY, value=" ".join(map(str, pipeline.classes_)))
    graph.opset_import.sort(key=lambda opset: opset.domain)  # Each process lists them in its own order.
    return Fitted(graph.SerializeToString(), setting)


def fitted_pipeline(
    learner: Learner, setting: float, features: NDArray[np.float32], classes: NDArray[np.int64]
) -> Any:
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    steps = learner.steps(setting, Shape(*features.shape))
    return make_pipeline(StandardScaler(), *steps).fit(features, classes)


def _best_setting(
    learner: Learner, features: NDArray[np.float32], classes: NDArray[np.int64], groups: NDArray[np.int64]
) -> float:
    if len(learner.settings) == 1:
        return learner.settings[0]
    rows = sample_keeping_classes(np.arange(len(classes)), classes, _TUNING_ROWS)
    folds = assign_folds(groups[rows].tolist(), _TUNING_FOLDS)
    right, scored = np.zeros(len(learner.settings)), 0
    for fold in np.unique(folds):
        known, unheard = rows[folds != fold], rows[folds == fold]
        if scored < _ENOUGH_TO_TUNE_BY and 1 < len(np.unique(classes[known])) < len(known):
            scored += len(unheard)
            for place, setting in enumerate(learner.settings):
                pipeline = fitted_pipeline(learner, setting, features[known], classes[known])
                right[place] += np.sum(pipeline.predict(features[unheard]) == classes[unheard])
    return learner.settings[right.argmax()]


def _end_in_softmax(graph: Any, is_reversed: bool) -> None:
    """A support vector machine gives margins. Calibration then makes Platt's scaling of these."""
    from onnx.helper import make_node

    rename_value(graph, PROBABILITIES, "margins")
    graph.graph.node.append(make_node("Neg" if is_reversed else "Identity", ["margins"], ["logits"]))
    graph.graph.node.append(make_node("Softmax", ["logits"], [PROBABILITIES], axis=1))


def sample_keeping_classes(
    rows: NDArray[np.int64], classes: NDArray[np.int64], limit: int
) -> NDArray[np.int64]:
    """A seeded sample of about `limit` of the rows, in order, that loses no class."""
    if len(rows) <= limit:
        return rows
    shuffled = np.random.default_rng(0).permutation(rows)
    one_of_each = np.unique(classes[shuffled], return_index=True)[1]
    return np.union1d(shuffled[:limit], shuffled[one_of_each])
