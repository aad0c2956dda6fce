"""Short-time power spectra with Praat's Gaussian window."""

import math

import numpy as np
from numpy.typing import NDArray

_REFERENCE_POWER = 4e-10
"""Praat's 0 dB: the square of 20 µPa."""
_POWER_FLOOR = 1e-20


def frame_length(window_s: float, rate_hz: float) -> int:
    """A Gaussian window is applied over twice its nominal length. The count is even, as in Praat."""
    return max(2 * (math.floor(2 * window_s * rate_hz) // 2 - 1), 2)


class SpectrumAnalyser:
    """Levels from 0 Hz up to a ceiling, at steps no wider than those asked for."""

    def __init__(self, window_s: float, rate_hz: float, step_hz: float, ceiling_hz: float) -> None:
        from scipy import fft  # Slow to load, but seven times as fast as NumPy's on many frames.

        self._transform = fft.rfft
        self.length = frame_length(window_s, rate_hz)
        self._size = fft.next_fast_len(max(self.length, math.ceil(rate_hz / step_hz)), real=True)
        frequencies_hz = fft.rfftfreq(self._size, 1 / rate_hz)
        self.frequencies_hz: NDArray[np.float64] = frequencies_hz[frequencies_hz <= ceiling_hz]
        offsets = np.arange(self.length) - (self.length - 1) / 2
        window = np.exp(-48 * (offsets / max(2 * window_s * rate_hz, 2)) ** 2) - math.exp(-12)
        # Scaled so that a squared spectrum is a one-sided density, relative to the reference.
        self._window = (window * math.sqrt(2 / (np.sum(window**2) * rate_hz * _REFERENCE_POWER))).astype(
            np.float32
        )

    def levels_db(self, frames: NDArray[np.float32]) -> NDArray[np.float32]:
        """From (frames, length) to (frames, frequencies), in dB/Hz."""
        padded = np.zeros((len(frames), self._size), np.float32)
        np.multiply(frames, self._window, out=padded[:, : self.length])
        parts = np.square(self._transform(padded).view(np.float32)[:, : 2 * len(self.frequencies_hz)])
        return 10 * np.log10(parts[:, ::2] + parts[:, 1::2] + _POWER_FLOOR)


def pre_emphasis_db(frequencies_hz: NDArray[np.float64]) -> NDArray[np.float32]:
    """Praat's display adds 6 dB per octave, with none at 1,000 Hz."""
    return (6 * np.log2(np.maximum(frequencies_hz, 1) / 1000)).astype(np.float32)
