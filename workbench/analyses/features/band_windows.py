"""Short windows in and around tokens, in any frequency band."""

import numpy as np
import scipy.fft
from numpy.typing import NDArray

from workbench.acoustics.windows import band_gain, fade
from workbench.analyses.recipes.base import RATE_HZ
from workbench.analyses.speech import Speech


class BandWindows:
    """`centres` is (tokens, places). The filters settle within `margin` samples on each side of a window."""

    def __init__(
        self, speech: Speech, starts: NDArray[np.int64], centres: NDArray[np.int64], window: int, margin: int
    ) -> None:
        self._padded = padded = scipy.fft.next_fast_len(window + 2 * margin, real=True)
        excerpts = speech.levelled_windows(starts, centres, padded).reshape(-1, padded)
        self._spectra = scipy.fft.rfft(excerpts * fade(padded, margin // 2))

    def filtered(self, low_hz: int, high_hz: int, length: int) -> NDArray[np.float32]:
        """The middle `length` samples of each window, token after token."""
        gain = band_gain(self._padded, low_hz, high_hz, RATE_HZ)
        first = (self._padded - length) // 2
        return scipy.fft.irfft(self._spectra * gain, self._padded)[:, first : first + length]
