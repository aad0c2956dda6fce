"""What an assessment holds beyond its headline figures. Any of it may be absent."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from workbench.learning.classifier import Classifier
from workbench.learning.curves import Bin, Roc
from workbench.learning.fitting import sample_keeping_classes
from workbench.learning.networks.record import Epoch
from workbench.learning.scores import Interval, Scores

_BOUNDARY_CELLS = 100
_BOUNDARY_TOKENS = 600


@dataclass(frozen=True)
class Trial:
    """Accuracy under one condition, beside the acoustic baseline's."""

    at: float | None
    """The signal-to-noise ratio in dB, None for no added noise; or the number of tokens learned from."""
    tokens: int
    coverage: float
    accuracy: float | None
    interval: Interval | None
    baseline: float | None
    majority: float | None

    @classmethod
    def of(cls, at: float | None, ours: Scores, baseline: Scores) -> Self:
        own = ours.tokens, ours.coverage, ours.accuracy, ours.accuracy_interval
        return cls(at, *own, baseline.accuracy, ours.majority)


@dataclass(frozen=True)
class Entry:
    """A learner's row of the leaderboard."""

    learner: str
    accuracy: float | None = None
    interval: Interval | None = None
    balanced_accuracy: float | None = None
    roc_area: float | None = None
    settings: tuple[float, ...] = ()
    """What tuning chose in each fold."""
    failure: str = ""


@dataclass(frozen=True)
class Boundary:
    """What a classifier of two features answers everywhere, with a sample of the tokens it learned from."""

    columns: tuple[str, str]
    classes: tuple[str, ...]
    limits: tuple[tuple[float, float], tuple[float, float]]
    regions: tuple[tuple[int, ...], ...]
    tokens: tuple[tuple[float, float, int], ...]

    @classmethod
    def of(
        cls,
        classifier: Classifier,
        columns: list[str],
        classes: tuple[str, ...],
        features: NDArray[np.float32],
        truth: NDArray[np.int64],
    ) -> Self:
        low, high = np.percentile(
            features.astype(float), [0.5, 99.5], axis=0
        )  # One outlier would squash all.
        margin = np.where(high > low, (high - low) / 20, 1)
        (left, bottom), (right, top) = (low - margin).tolist(), (high + margin).tolist()
        steps = (np.arange(_BOUNDARY_CELLS) + 0.5) / _BOUNDARY_CELLS
        cells = np.stack(np.meshgrid(left + steps * (right - left), bottom + steps * (top - bottom)), axis=-1)
        regions = classifier.predict(cells.reshape(-1, 2).astype(np.float32)).reshape(cells.shape[:2])
        shown = sample_keeping_classes(np.arange(len(truth)), truth, _BOUNDARY_TOKENS)
        return cls(
            (columns[0], columns[1]),
            classes,
            ((left, right), (bottom, top)),
            tuple(tuple(row.tolist()) for row in regions),
            tuple((float(features[row, 0]), float(features[row, 1]), int(truth[row])) for row in shown),
        )


@dataclass(frozen=True)
class Details:
    roc: Roc | None = None
    baseline_roc: Roc | None = None
    reliability: tuple[Bin, ...] = ()
    noise: tuple[Trial, ...] = ()
    learning_curve: tuple[Trial, ...] = ()
    leaderboard: tuple[Entry, ...] = ()
    boundary: Boundary | None = None
    epochs: tuple[Epoch, ...] = ()
    """Of the saved classifier, if it is one of the networks."""
