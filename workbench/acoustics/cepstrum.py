"""Mel-frequency cepstral coefficients of ready-cut frames."""

import numpy as np
import scipy.fft
from numpy.typing import NDArray

MEL_BANDS = 40

_POWER_FLOOR = 1e-7


def mfcc(frames: NDArray[np.float32], coefficients: int, filters: NDArray[np.float32]) -> NDArray[np.float32]:
    """From (..., samples) to (..., coefficients), as `librosa.feature.mfcc` without clipping.

    That function frames a whole signal at a fixed hop, and compiles for seconds on first use.
    """
    length = frames.shape[-1]
    hann = np.hanning(length + 1)[:-1].astype(np.float32)
    spectrum = scipy.fft.rfft(frames * hann, _fft_size(length))
    power = (spectrum.real**2 + spectrum.imag**2) @ filters
    return scipy.fft.dct(10 * np.log10(np.maximum(power, _POWER_FLOOR)), norm="ortho")[..., :coefficients]


def mel_filters(frame_length: int, rate_hz: int) -> NDArray[np.float32]:
    """The filters for `mfcc`, (bins, bands)."""
    import librosa.filters  # Takes a second, which only the sets that use it should pay.

    return librosa.filters.mel(sr=rate_hz, n_fft=_fft_size(frame_length), n_mels=MEL_BANDS).T


def _fft_size(frame_length: int) -> int:
    return 1 << (frame_length - 1).bit_length()
