"""Mel-frequency cepstral coefficients of ready-cut frames."""

from functools import cache

import numpy as np
import scipy.fft
from numpy.typing import NDArray

_MEL_BANDS = 40
_POWER_FLOOR = 1e-7


def mfcc(frames: NDArray[np.float32], coefficients: int, rate_hz: int) -> NDArray[np.float32]:
    """From (..., samples) to (..., coefficients), as `librosa.feature.mfcc` with 40 bands and no clipping.

    That function frames a whole signal at a fixed hop, and compiles for seconds on first use.
    """
    length = frames.shape[-1]
    fft_size = 1 << (length - 1).bit_length()
    hann = np.hanning(length + 1)[:-1].astype(np.float32)
    spectrum = scipy.fft.rfft(frames * hann, fft_size)
    power = (spectrum.real**2 + spectrum.imag**2) @ _mel_filters(fft_size, rate_hz)
    return scipy.fft.dct(10 * np.log10(np.maximum(power, _POWER_FLOOR)), norm="ortho")[..., :coefficients]


@cache
def _mel_filters(fft_size: int, rate_hz: int) -> NDArray[np.float32]:
    import librosa.filters  # Takes a second, which only the sets that use it should pay.

    return np.ascontiguousarray(librosa.filters.mel(sr=rate_hz, n_fft=fft_size, n_mels=_MEL_BANDS).T)
