"""A linear or mel axis from 0 Hz to a ceiling."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

_MEL_CORNER_HZ = 700


@dataclass(frozen=True)
class FrequencyAxis:
    ceiling_hz: float
    mel: bool = False

    def height(self, frequency_hz: ArrayLike) -> NDArray[np.float64]:
        """From 0 at the bottom to 1 at the ceiling."""
        frequency_hz = np.asarray(frequency_hz, np.float64)
        if self.mel:
            return np.log1p(frequency_hz / _MEL_CORNER_HZ) / np.log1p(self.ceiling_hz / _MEL_CORNER_HZ)
        return frequency_hz / self.ceiling_hz

    def frequency_hz(self, height: ArrayLike) -> NDArray[np.float64]:
        height = np.asarray(height, np.float64)
        if self.mel:
            return _MEL_CORNER_HZ * np.expm1(height * np.log1p(self.ceiling_hz / _MEL_CORNER_HZ))
        return height * self.ceiling_hz
