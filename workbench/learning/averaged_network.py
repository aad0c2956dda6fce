"""scikit-learn's network, made steadier on a few thousand tokens, and trained in half the time."""

from collections.abc import Iterator
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, softmax
from skl2onnx import update_registered_converter
from skl2onnx.common.shape_calculator import calculate_linear_classifier_output_shapes
from skl2onnx.operator_converters.multilayer_perceptron import convert_sklearn_mlp_classifier
from sklearn.neural_network import MLPClassifier

Floats = NDArray[np.float32]

_DROPOUT = 0.15
_FEWEST_COLUMNS_TO_DROP = 100
"""Among few features, none stands in for another."""


class AveragedNetwork(MLPClassifier):  # type: ignore[misc,unused-ignore]
    """Each epoch hides some features, and the result is the mean of the weights over the later epochs.

    The steps are those of `MLPClassifier` with Adam, which spends two thirds of its time outside the
    matrix products. Here all weights are views of one array, and nothing is checked twice.
    """

    coefs_: list[Floats]
    intercepts_: list[Floats]

    def fit(self, features: Floats, classes: NDArray[np.int64]) -> Self:
        features, names = features.astype(np.float32, copy=False), np.unique(classes)
        self.partial_fit(
            features[: self.batch_size], classes[: self.batch_size], classes=names
        )  # The layout.
        targets = (classes[:, None] == names[-self.n_outputs_ :]).astype(np.float32)
        weights = np.concatenate([each.ravel() for each in (*self.coefs_, *self.intercepts_)])
        self.coefs_, self.intercepts_ = self._layers_of(weights)
        adam, later = _Adam(weights, self.learning_rate_init), np.zeros_like(weights)
        random = np.random.default_rng(self.random_state)
        for epoch in range(self.max_iter):
            for shown, rows in self._batches(features, random):
                self.write_gradient(shown, targets[rows], adam.gradient)
                adam.step()
            if epoch >= self.max_iter // 2:
                later += weights
        weights[:] = later / (self.max_iter - self.max_iter // 2)
        return self

    def _batches(
        self, features: Floats, random: np.random.Generator
    ) -> Iterator[tuple[Floats, NDArray[np.int64]]]:
        order = random.permutation(len(features))
        for rows in np.split(order, range(self.batch_size, len(order), self.batch_size)):
            shown = features[rows]
            if features.shape[1] >= _FEWEST_COLUMNS_TO_DROP:
                shown *= random.random(shown.shape, np.float32) >= _DROPOUT
                shown /= 1 - _DROPOUT
            yield shown, rows

    def write_gradient(self, shown: Floats, targets: Floats, gradient: Floats) -> None:
        """Of the mean cross-entropy and the penalty on the weights, by backpropagation."""
        inputs = [shown]
        for matrix, bias in zip(self.coefs_[:-1], self.intercepts_[:-1], strict=True):
            inputs.append(np.maximum(inputs[-1] @ matrix + bias, 0))
        logits = inputs[-1] @ self.coefs_[-1] + self.intercepts_[-1]
        error = ((expit(logits) if self.n_outputs_ == 1 else softmax(logits, axis=1)) - targets) / len(shown)
        of_matrices, of_biases = self._layers_of(gradient)
        for layer in reversed(range(len(inputs))):
            np.matmul(inputs[layer].T, error, out=of_matrices[layer])
            of_matrices[layer] += self.alpha / len(shown) * self.coefs_[layer]
            error.sum(axis=0, out=of_biases[layer])
            if layer:
                error = error @ self.coefs_[layer].T * (inputs[layer] > 0)

    def _layers_of(self, flat: Floats) -> tuple[list[Floats], list[Floats]]:
        """Views in the shapes of the matrices, and of the biases."""
        views, start = [], 0
        for each in (*self.coefs_, *self.intercepts_):
            views.append(flat[start : (start := start + each.size)].reshape(each.shape))
        return views[: len(self.coefs_)], views[len(self.coefs_) :]


class _Adam:
    """Kingma and Ba's optimiser, with their constants, in place."""

    _MEMORY, _SQUARE_MEMORY, _EPSILON = 0.9, 0.999, 1e-8

    def __init__(self, weights: Floats, rate: float) -> None:
        self._weights, self._rate, self._steps = weights, rate, 0
        self.gradient, self._mean, self._mean_square = np.zeros((3, len(weights)), np.float32)

    def step(self) -> None:
        """It uses up `gradient`, as room to work in."""
        self._steps += 1
        room = self.gradient
        self._mean *= self._MEMORY
        self._mean += (1 - self._MEMORY) * room
        room *= room
        self._mean_square *= self._SQUARE_MEMORY
        self._mean_square += (1 - self._SQUARE_MEMORY) * room
        np.sqrt(self._mean_square, out=room)
        room += self._EPSILON
        np.divide(self._mean, room, out=room)
        room *= self._rate * (1 - self._SQUARE_MEMORY**self._steps) ** 0.5 / (1 - self._MEMORY**self._steps)
        self._weights -= room


update_registered_converter(
    AveragedNetwork,
    "AveragedNetwork",
    calculate_linear_classifier_output_shapes,
    convert_sklearn_mlp_classifier,
    options={"zipmap": [True, False], "nocl": [True, False]},
)
