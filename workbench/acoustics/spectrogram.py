"""Short-time power spectra with Praat's Gaussian window, at any frequencies."""

import math
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

_REFERENCE_POWER = 4e-10
"""Praat's 0 dB: the square of 20 µPa."""
_POWER_FLOOR = 1e-30
_FRAMES_PER_PRODUCT = 256
_MIN_SPECTRUM_SIZE = 2048

_Float = TypeVar("_Float", np.float32, np.float64)


def frame_length(window_s: float, rate_hz: float) -> int:
    """A Gaussian window is applied over twice its nominal length. The count is even, as in Praat."""
    return max(2 * (math.floor(2 * window_s * rate_hz) // 2 - 1), 2)


def _half_window(window_s: float, rate_hz: float) -> NDArray[np.float64]:
    """From the centre outwards, scaled so that a squared spectrum is a density in Pa²/Hz."""
    offsets = np.arange(frame_length(window_s, rate_hz) // 2) + 0.5
    window = np.exp(-48 * (offsets / max(2 * window_s * rate_hz, 2)) ** 2) - math.exp(-12)
    return window / math.sqrt(np.sum(window**2) * rate_hz)


def _decibels(power: NDArray[_Float]) -> NDArray[_Float]:
    return 10 * np.log10(power / _REFERENCE_POWER + _POWER_FLOOR)


def spectrum_db(
    frame: NDArray[np.float32], window_s: float, rate_hz: float
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Every frequency of one frame of `frame_length` samples, and its level in dB/Hz."""
    half = _half_window(window_s, rate_hz)
    size = max(1 << len(frame).bit_length(), _MIN_SPECTRUM_SIZE)
    spectrum = np.fft.rfft(frame * np.concatenate([half[::-1], half]), size)
    return np.linspace(0, rate_hz / 2, len(spectrum)), _decibels(np.abs(spectrum) ** 2)


class SpectrumAnalyser:
    """A Fourier transform as a product of matrices.

    A display needs a few hundred frequencies of a short frame. That costs less than a padded FFT, and
    they can lie on any axis.
    """

    def __init__(self, window_s: float, rate_hz: float, frequencies_hz: NDArray[np.float64]) -> None:
        self.length = frame_length(window_s, rate_hz)
        offsets = np.arange(self.length // 2) + 0.5
        window = _half_window(window_s, rate_hz)
        phases = np.outer(offsets, 2 * np.pi * frequencies_hz / rate_hz).astype(np.float32)
        weights = np.outer(window, frequencies_hz <= rate_hz / 2).astype(np.float32)
        self._cosines, self._sines = weights * np.cos(phases), weights * np.sin(phases)

    def levels_db(self, frames: NDArray[np.float32]) -> NDArray[np.float32]:
        """From (frames, length) to (frames, frequencies), in dB/Hz."""
        half = self.length // 2
        power = np.empty((len(frames), self._cosines.shape[1]), np.float32)
        for first in range(0, len(frames), _FRAMES_PER_PRODUCT):
            some = frames[first : first + _FRAMES_PER_PRODUCT]
            # The window is symmetric, so folding each frame about its centre halves the work.
            later, earlier = some[:, half:], some[:, half - 1 :: -1]
            real, imaginary = (later + earlier) @ self._cosines, (later - earlier) @ self._sines
            power[first : first + len(some)] = real * real + imaginary * imaginary
        return _decibels(power)


def pre_emphasis_db(frequencies_hz: NDArray[np.float64]) -> NDArray[np.float32]:
    """Praat's display adds 6 dB per octave, with none at 1,000 Hz."""
    return (6 * np.log2(np.maximum(frequencies_hz, 1) / 1000)).astype(np.float32)
