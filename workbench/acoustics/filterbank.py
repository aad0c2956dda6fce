"""Log energies in mel bands every 10 ms, as the phone network hears them."""

import numpy as np
import scipy.fft
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy.sparse import csc_array

FRAME, HOP = 400, 160
"""In samples at 16 kHz."""

FINE_BANDS, COARSE_BANDS = 64, 8
ROW = FINE_BANDS + 2 * COARSE_BANDS

_RATE_HZ = 16_000
_FFT_SIZE = 512
_SHORT_FRAME = 128
_SHORT_STARTS = (96, 176)
_POWER_FLOOR = 1e-3


def filterbank(samples: NDArray[np.float32], warp: float = 1) -> NDArray[np.float32]:
    """From (..., samples) at unit speech level to (..., frames, ROW).

    A row has fine bands of 25 ms, for harmonics, and coarse bands of two 8 ms frames, for bursts.
    `warp` scales the frequencies, as another vocal tract would.
    """
    frames = sliding_window_view(samples, FRAME, axis=-1)[..., ::HOP, :]
    parts = [band_powers(frames, _FFT_SIZE, FINE_BANDS, warp)] + [
        band_powers(frames[..., start : start + _SHORT_FRAME], _SHORT_FRAME, COARSE_BANDS, warp)
        for start in _SHORT_STARTS
    ]
    return np.log(np.concatenate(parts, axis=-1) + _POWER_FLOOR) / 4


def band_powers(frames: NDArray[np.float32], size: int, bands: int, warp: float) -> NDArray[np.float32]:
    spectra = scipy.fft.rfft(frames * np.hanning(frames.shape[-1] + 2)[1:-1].astype(np.float32), size)
    bins = np.log1p(np.fft.rfftfreq(size, 1 / _RATE_HZ) * warp / 700)
    centres, step = _mel_centres(bands)
    triangles = np.maximum(0, 1 - abs(bins[:, None] - centres) / step)
    powers = (spectra.real**2 + spectra.imag**2).reshape(-1, len(bins))
    # A dense product rounds a frame's sums differently with the number of other frames.
    return (powers @ csc_array(triangles, dtype=np.float32)).reshape(*frames.shape[:-1], bands)


def band_centres_hz(bands: int) -> NDArray[np.float64]:
    """Of the bands of `band_powers`, unwarped."""
    return 700 * np.expm1(_mel_centres(bands)[0])


def _mel_centres(bands: int) -> tuple[NDArray[np.float64], np.float64]:
    """With the step between them."""
    corners, step = np.linspace(np.log1p(30 / 700), np.log1p(7800 / 700), bands + 2, retstep=True)
    return corners[1:-1], step
