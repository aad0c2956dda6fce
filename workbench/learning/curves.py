"""How well probabilities rank tokens, and how often they come true."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from workbench.learning.calibration import Probabilities

FALSE_ALARMS = np.linspace(0, 1, 61) ** 2
"""Where a ROC curve is kept: most closely near 0, where a good classifier's bends."""

_BINS = 10
_MAX_CELLS = 500_000
_MIN_SAMPLE, _MAX_SAMPLE = 2000, 50_000


def curve_sample(tokens: int, classes: int) -> NDArray[np.int64]:
    """The tokens whose probabilities are kept: all, unless there are very many."""
    limit = min(max(_MAX_CELLS // classes, _MIN_SAMPLE), _MAX_SAMPLE)
    return np.sort(np.random.default_rng(0).permutation(tokens)[:limit])


@dataclass(frozen=True)
class Roc:
    """Of the second of two classes. With more, the mean of each class against the rest."""

    area: float
    hits: tuple[float, ...]
    """At each of `FALSE_ALARMS`."""

    @classmethod
    def of(cls, probabilities: Probabilities, truth: NDArray[np.int64]) -> Self | None:
        classified = ~np.isnan(probabilities[:, 0])
        probabilities, truth = probabilities[classified], truth[classified]
        targets = [1] if probabilities.shape[1] == 2 else range(probabilities.shape[1])
        curves = [
            _roc(probabilities[:, target], truth == target)
            for target in targets
            if 0 < np.sum(truth == target) < len(truth)
        ]
        if not curves:
            return None
        area = np.mean([np.trapezoid(hits, false_alarms) for false_alarms, hits in curves])
        hits = np.mean([np.interp(FALSE_ALARMS, *curve) for curve in curves], axis=0)
        return cls(round(float(area), 5), tuple(hits.round(4).tolist()))


def _roc(
    scores: NDArray[np.float32], is_target: NDArray[np.bool_]
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    ranks = np.unique(-scores, return_inverse=True)[1]
    others, targets = (np.r_[0, np.bincount(ranks, own).cumsum()] for own in (~is_target, is_target))
    return others / others[-1], targets / targets[-1]


@dataclass(frozen=True)
class Bin:
    """Tokens of about the same confidence."""

    tokens: int
    confidence: float
    accuracy: float


def reliability(probabilities: Probabilities, truth: NDArray[np.int64]) -> tuple[Bin, ...]:
    """Bins of the confidence in each token's prediction, from chance to certainty."""
    classified = ~np.isnan(probabilities[:, 0])
    confidence = probabilities[classified].max(axis=1)
    right = probabilities[classified].argmax(axis=1) == truth[classified]
    bins = np.digitize(confidence, np.linspace(1 / probabilities.shape[1], 1, _BINS + 1)[1:-1])
    return tuple(
        Bin(int(own.sum()), round(float(confidence[own].mean()), 4), round(float(right[own].mean()), 4))
        for own in (bins == number for number in np.unique(bins))
    )


def calibration_error(bins: tuple[Bin, ...]) -> float:
    """The mean distance of confidence from accuracy, over tokens."""
    gaps = [abs(each.confidence - each.accuracy) for each in bins]
    return float(np.average(gaps, weights=[each.tokens for each in bins]))
