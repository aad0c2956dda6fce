"""scikit-learn's network, made steadier on a few thousand tokens."""

from typing import Self

import numpy as np
from numpy.typing import NDArray
from skl2onnx import update_registered_converter
from skl2onnx.common.shape_calculator import calculate_linear_classifier_output_shapes
from skl2onnx.operator_converters.multilayer_perceptron import convert_sklearn_mlp_classifier
from sklearn.neural_network import MLPClassifier

_DROPOUT = 0.15
_FEWEST_COLUMNS_TO_DROP = 100
"""Among few features, none stands in for another."""


class AveragedNetwork(MLPClassifier):  # type: ignore[misc,unused-ignore]
    """Each epoch hides some features, and the result is the mean of the weights over the later epochs."""

    def fit(self, features: NDArray[np.float32], classes: NDArray[np.int64]) -> Self:
        random = np.random.default_rng(self.random_state)
        kept = 1 - _DROPOUT if features.shape[1] >= _FEWEST_COLUMNS_TO_DROP else 1
        later = []
        for epoch in range(self.max_iter):
            order = random.permutation(len(classes))  # `partial_fit` would shuffle alike each time.
            shown = features[order] / kept
            shown *= random.random(shown.shape, np.float32) < kept
            self.partial_fit(shown, classes[order], classes=np.unique(classes))
            if epoch >= self.max_iter // 2:
                later.append([each.copy() for each in (*self.coefs_, *self.intercepts_)])
        for weights, *history in zip((*self.coefs_, *self.intercepts_), *later, strict=True):
            weights[:] = np.mean(history, axis=0)
        return self


update_registered_converter(
    AveragedNetwork,
    "AveragedNetwork",
    calculate_linear_classifier_output_shapes,
    convert_sklearn_mlp_classifier,
    options={"zipmap": [True, False], "nocl": [True, False]},
)
