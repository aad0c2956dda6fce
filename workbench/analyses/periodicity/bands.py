"""A stretch of sound at the one rate at which it is tracked, and its frequency bands."""

from typing import NamedTuple

import numpy as np
import scipy.fft
import scipy.ndimage
import soxr
from numpy.typing import NDArray

from workbench.acoustics.windows import band_gain, centred_windows

RATE_HZ = 8000
LEVEL_REACH_S = 8
"""Levels are relative to the loudest sound this near, so neither gain nor a distant bang matters."""

_PADDING = RATE_HZ // 4
_HOP = RATE_HZ // 100
_FLOOR_REACH_S = 1.5
_SILENCE = 1e-12


class Band(NamedTuple):
    """Filtered sound. Positions count samples from the start of the excerpt."""

    padded: NDArray[np.float32]
    envelope: NDArray[np.float64]
    """The RMS over 50 ms, at every hop."""

    @property
    def lead(self) -> int:
        """The samples of `padded` before the excerpt."""
        return _PADDING

    def windows(self, centres: NDArray[np.int64], length: int) -> NDArray[np.float32]:
        return centred_windows(self.padded, centres + self.lead, length)

    def loudest_near(self, centres: NDArray[np.int64]) -> NDArray[np.float64]:
        loudest = scipy.ndimage.maximum_filter1d(self.envelope, _hops_within(LEVEL_REACH_S - 1))
        return loudest.take(centres // _HOP, mode="clip") + _SILENCE

    def quietest_near(self, centres: NDArray[np.int64]) -> NDArray[np.float64]:
        quietest = scipy.ndimage.minimum_filter1d(self.envelope, _hops_within(_FLOOR_REACH_S))
        return quietest.take(centres // _HOP, mode="clip")


class Excerpt:
    """Silence lies for a quarter of a second beyond both ends."""

    def __init__(self, samples: NDArray[np.float32], rate_hz: float) -> None:
        centred = samples - np.float32(samples.mean(dtype=np.float64))  # An offset would end in a click.
        resampled = soxr.resample(centred, rate_hz, RATE_HZ)
        self.length = len(resampled)
        self._size = scipy.fft.next_fast_len(self.length + 2 * _PADDING, real=True)
        self._spectrum = scipy.fft.rfft(np.pad(resampled, (_PADDING, 0)), self._size)

    def band(self, low_hz: float, high_hz: float, tilt: float = 0) -> Band:
        """A tilt of 1 adds 6 dB for each octave."""
        gain = band_gain(self._size, low_hz, high_hz, RATE_HZ)
        if tilt:
            gain *= np.linspace(0, 1, len(gain), dtype=np.float32) ** tilt
        padded = scipy.fft.irfft(self._spectrum * gain, self._size)
        hops = padded[_PADDING:][: max(self.length // _HOP, 1) * _HOP].reshape(-1, _HOP)
        power = np.einsum("ij,ij->i", hops, hops, dtype=np.float64) / _HOP
        return Band(padded, np.sqrt(scipy.ndimage.convolve1d(power, np.full(5, 1 / 5))))


def _hops_within(reach_s: float) -> int:
    return 2 * round(reach_s * RATE_HZ / _HOP) + 1
