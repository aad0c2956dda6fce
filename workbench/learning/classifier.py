"""Running a fitted classifier."""

import os

import numpy as np
from numpy.typing import NDArray

from workbench.core.errors import PhonotopeError

UNCLASSIFIED = -1

_ROWS_PER_RUN = 4096
_LOG_ONLY_FATAL = 4


def has_features(features: NDArray[np.float32]) -> NDArray[np.bool_]:
    return np.asarray(np.isfinite(features).all(axis=1))


class Classifier:
    """An ONNX graph from rows of features to class numbers. Opening it runs none of its author's code."""

    def __init__(self, graph: bytes) -> None:
        # ONNX Runtime reports on its use to its makers, unless told otherwise before it loads.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = _LOG_ONLY_FATAL
        try:
            self._session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # Its own exceptions share no narrower base.
            raise PhonotopeError("its classifier is damaged") from error
        self.graph = graph
        self._input = self._session.get_inputs()[0]

    @property
    def feature_count(self) -> int:
        return self._input.shape[1]

    def predict(self, features: NDArray[np.float32]) -> NDArray[np.int64]:
        """Each row's class, or `UNCLASSIFIED` if it lacks a feature."""
        predictions = np.full(len(features), UNCLASSIFIED, np.int64)
        usable = np.flatnonzero(has_features(features))
        for first in range(0, len(usable), _ROWS_PER_RUN):
            rows = usable[first : first + _ROWS_PER_RUN]
            predictions[rows] = self._session.run(["label"], {self._input.name: features[rows]})[0].ravel()
        return predictions
