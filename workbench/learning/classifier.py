"""Running a fitted classifier."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.core.errors import PhonotopeError
from workbench.learning.calibration import Probabilities
from workbench.learning.graphs import open_graph

UNCLASSIFIED = -1
PROBABILITIES = "probabilities"
"""The name of a graph's output."""
CLASSES_KEY = "classes"
"""In a graph's metadata: the class number of each column of probabilities, with spaces between."""

_ROWS_PER_RUN = 512


def has_features(features: NDArray[np.float32]) -> NDArray[np.bool_]:
    return np.asarray(np.isfinite(features).all(axis=1))


class Classifier:
    """An ONNX graph from rows of features to class numbers. Opening it runs none of its author's code."""

    def __init__(self, graph: bytes) -> None:
        try:
            self._session = open_graph(graph)
        except Exception as error:  # Its own exceptions share no narrower base.
            raise PhonotopeError("its classifier is damaged") from error
        self.graph = graph
        self._input = self._session.get_inputs()[0]
        self.metadata: dict[str, str] = self._session.get_modelmeta().custom_metadata_map
        listed = self.metadata.get(CLASSES_KEY)
        # The graphs of model format 1 list none, and are asked only for their label.
        self.classes = None if listed is None else np.array(listed.split(), np.int64)

    @property
    def feature_count(self) -> int:
        return self._input.shape[1]

    def predict(self, features: NDArray[np.float32]) -> NDArray[np.int64]:
        """Each row's class, or `UNCLASSIFIED` if it lacks a feature."""
        predictions = np.full(len(features), UNCLASSIFIED, np.int64)
        for rows in _usable_blocks(features):
            if self.classes is None:
                predictions[rows] = self._run("label", features[rows]).ravel()
            else:
                predictions[rows] = self.classes[self._run(PROBABILITIES, features[rows]).argmax(axis=1)]
        return predictions

    def probabilities(self, features: NDArray[np.float32], class_count: int) -> Probabilities:
        """Not yet calibrated. A graph that has none gives 1 to its prediction and 0 to the rest."""
        found = np.full((len(features), class_count), np.nan, np.float32)
        for rows in _usable_blocks(features):
            found[rows] = 0
            if self.classes is None:
                found[rows, self.predict(features[rows])] = 1
            else:
                found[np.ix_(rows, self.classes)] = self._run(PROBABILITIES, features[rows]).clip(0, 1)
        return found

    def _run(self, output: str, features: NDArray[np.float32]) -> NDArray[Any]:
        try:
            return np.nan_to_num(self._session.run([output], {self._input.name: features})[0])
        except Exception as error:
            raise PhonotopeError("its classifier is damaged") from error


def most_probable(probabilities: Probabilities) -> NDArray[np.int64]:
    """Each row's class, or `UNCLASSIFIED`."""
    return np.where(np.isnan(probabilities[:, 0]), UNCLASSIFIED, probabilities.argmax(axis=1))


def _usable_blocks(features: NDArray[np.float32]) -> Iterator[NDArray[np.int64]]:
    usable = np.flatnonzero(has_features(features))
    return (usable[first : first + _ROWS_PER_RUN] for first in range(0, len(usable), _ROWS_PER_RUN))
