"""Turning a classifier's own probabilities into ones that come true as often as they say."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from workbench.core.errors import PhonotopeError

Probabilities = NDArray[np.float32]
"""A row for each token and a column for each class. The row of an unclassified token is NaN."""

_TEMPERATURES = (0.02, 50.0)
_FLOORS = (1e-7, 0.5)


@dataclass(frozen=True)
class Calibration:
    """Temperature scaling. It keeps the order of a token's classes, and so never changes a prediction."""

    temperature: float = 1.0
    floor: float = _FLOORS[0]
    """Added to each probability first, as trees and neighbours say 0 where they mean "seldom"."""

    def __post_init__(self) -> None:
        if not (0 < self.temperature < np.inf and 0 < self.floor < 1):
            raise PhonotopeError("it is damaged: its calibration is out of range")

    def apply(self, raw: Probabilities) -> Probabilities:
        return np.exp(self._logarithms(raw)).astype(np.float32)

    def _logarithms(self, raw: Probabilities) -> NDArray[np.float64]:
        logits = np.log(raw.astype(np.float64) + self.floor) / self.temperature
        logits -= logits.max(axis=1, keepdims=True)
        return logits - np.log(np.exp(logits).sum(axis=1, keepdims=True))

    @classmethod
    def fit(cls, raw: Probabilities, truth: NDArray[np.int64]) -> Self:
        """The most likely calibration of probabilities for tokens that the classifier had not seen."""
        from scipy.optimize import minimize

        classified = ~np.isnan(raw[:, 0])
        raw, truth = raw[classified], truth[classified]
        if not len(truth):
            return cls()
        doubt = 2 / (len(truth) + 2)  # As in Platt's scaling, so that a few right answers prove no certainty.

        def loss(logs: NDArray[np.float64]) -> float:
            logarithms = cls(*np.exp(logs))._logarithms(raw)
            of_truth = logarithms[np.arange(len(truth)), truth]
            return float(-(1 - doubt) * of_truth.mean() - doubt * logarithms.mean())

        best = minimize(loss, np.log([1, 1e-3]), method="L-BFGS-B", bounds=np.log([_TEMPERATURES, _FLOORS]))
        return cls(*(float(f"{value:.4g}") for value in np.exp(best.x)))


def calibrated_out_of_fold(
    raw: Probabilities, truth: NDArray[np.int64], folds: NDArray[np.int64]
) -> Probabilities:
    """Each fold under the calibration of the others, which is what a report may score."""
    calibrated = np.empty_like(raw)
    for fold in np.unique(folds):
        own = folds == fold
        calibrated[own] = Calibration.fit(raw[~own], truth[~own]).apply(raw[own])
    return calibrated
