"""Short-time power spectra with Praat's Gaussian window."""

import math

import numpy as np
from numpy.typing import NDArray

_REFERENCE_POWER = 4e-10
"""Praat's 0 dB: the square of 20 µPa."""
_AMPLITUDE_FLOOR = 1e-10


def frame_length(window_s: float, rate_hz: float) -> int:
    """A Gaussian window is applied over twice its nominal length. The count is even, as in Praat."""
    return max(2 * (math.floor(2 * window_s * rate_hz) // 2 - 1), 2)


class SpectrumAnalyser:
    """Levels from 0 Hz up to a ceiling, at steps no wider than those asked for."""

    def __init__(self, window_s: float, rate_hz: float, step_hz: float, ceiling_hz: float) -> None:
        self.length = frame_length(window_s, rate_hz)
        self._size = _fast_size(max(self.length, rate_hz / step_hz))
        frequencies_hz = np.linspace(0, rate_hz / 2, self._size // 2 + 1)
        self.frequencies_hz = frequencies_hz[frequencies_hz <= ceiling_hz]
        offsets = np.arange(self.length) - (self.length - 1) / 2
        window = np.exp(-48 * (offsets / max(2 * window_s * rate_hz, 2)) ** 2) - math.exp(-12)
        # Scaled so that a squared spectrum is a one-sided density, relative to the reference.
        window *= self._size * math.sqrt(2 / (np.sum(window**2) * rate_hz * _REFERENCE_POWER))
        self._window = window.astype(np.float32)

    def levels_db(self, frames: NDArray[np.float32]) -> NDArray[np.float32]:
        """From (frames, length) to (frames, frequencies), in dB/Hz."""
        padded = np.zeros((len(frames), self._size), np.float32)
        np.multiply(frames, self._window, out=padded[:, : self.length])
        # Without a norm, NumPy works in double precision and takes seven times as long.
        spectra = np.fft.rfft(padded, norm="forward")
        levels = np.abs(spectra[:, : len(self.frequencies_hz)])
        levels += _AMPLITUDE_FLOOR
        np.log10(levels, out=levels)
        levels *= 20
        return levels


def _fast_size(least: float) -> int:
    """An even number with only small prime factors."""
    return min(odd << max(math.ceil(math.log2(least / odd)), 1) for odd in (1, 3, 5, 9, 15, 45))


def pre_emphasis_db(frequencies_hz: NDArray[np.float64]) -> NDArray[np.float32]:
    """Praat's display adds 6 dB per octave, with none at 1,000 Hz."""
    return (6 * np.log2(np.maximum(frequencies_hz, 1) / 1000)).astype(np.float32)
