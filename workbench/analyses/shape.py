"""The shape of one stretch of sound, ready to draw and to put into words."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

MAX_SHAPE_S = 10

_CLEAR_LOOP = 0.5
_FAINT_LOOP = 0.25
"""Lifetimes as a share of the cloud's radius. A perfect circle reaches √3, and white noise about 0.1."""


class ChosenEmbedding(NamedTuple):
    """The fields of `topology.Embedding`, for those who must not load the compiler to name one."""

    dimension: int
    delay: int
    skip: int


@dataclass(frozen=True, eq=False)
class Shape:
    samples: NDArray[np.floating]
    """The signal that the cloud was made from."""
    cloud: NDArray[np.float32]
    """(points, 3): the first principal components, in order of time."""
    variance_shown: float
    """The share of the full cloud's variance that those three hold."""
    radius: float
    """The RMS distance of the points from their centre."""
    h0: NDArray[np.float64]
    h1: NDArray[np.float64]
    """Longest first."""
    dimension: int
    delay: int
    skip: int

    @property
    def sentence(self) -> str:
        """What the barcode shows, for someone who knows no topology."""
        if self.radius == 0:
            return "The cloud is a single point: this stretch is silent."
        lives = (self.h1[:, 1] - self.h1[:, 0]) / self.radius
        if (clear := int(np.sum(lives >= _CLEAR_LOOP))) == 1:
            return "One long H1 bar, so one clear loop: the waveform repeats itself, as in steady voicing."
        if clear:
            return f"{clear} long H1 bars, so several clear loops: the waveform repeats in a rich pattern."
        if len(lives) and lives[0] >= _FAINT_LOOP:
            return "H1 bars of middling length, so a faint loop: cycles that drift, or lie under noise."
        return "No long H1 bar, so no clear loop: noise, or cycles that drift (try a shorter stretch)."
