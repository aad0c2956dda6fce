"""The features that the acoustic model was trained on, as its `feat.params` names them."""

from functools import cache

import numpy as np
import scipy.fft
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from workbench.analyses.alignment.acoustic_model import CEPSTRA
from workbench.analyses.alignment.compiling import kernel
from workbench.analyses.recipes.base import RATE_HZ
from workbench.analyses.speech import Speech

FRAMES_PER_S = 100
STEP = RATE_HZ // FRAMES_PER_S

_WINDOW, _FFT, _BANDS, _LIFTER = 410, 512, 25, 22
_LOW_HZ, _HIGH_HZ = 130, 6800
_PRE_EMPHASIS = 0.97
_DITHER = 10 ** (-65 / 20)
"""Of the level. The model has never heard digital silence, or the empty bands of telephone speech."""
_IDLE_DB, _IDLE_REACH = 6, 25
_LONGEST_STEADY_SOUND = 10 * FRAMES_PER_S
_MAX_GAIN = 20
_GAIN_REACH = 4


def features(speech: Speech, first: int, last: int) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
    """Frames `first` up to `last`, and which of them lie deep in a silence.

    Each has 13 cepstra less their mean, their slopes and their curvatures.
    """
    bands = _band_powers(speech, first, last)
    is_idle = _idle(10 * np.log10(bands).mean(axis=1))
    cepstra = np.log(bands * (_noise_gains(bands) @ _gain_smoothing())) @ _cosines()
    cepstra = np.pad(cepstra - _usual(cepstra[~is_idle]), ((3, 3), (0, 0)), mode="edge")
    slopes = cepstra[4:] - cepstra[:-4]
    return np.hstack([cepstra[3:-3], slopes[1:-1], slopes[2:] - slopes[:-2]], dtype=np.float32), is_idle


def _idle(levels_db: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Frames that are at the noise floor, as are all within reach. Those at the two ends never count."""
    is_low = levels_db < np.percentile(levels_db, 3) + _IDLE_DB
    if is_low.all() and len(is_low) < _LONGEST_STEADY_SOUND:
        return ~is_low
    return np.asarray(sliding_window_view(np.pad(is_low, _IDLE_REACH), 2 * _IDLE_REACH + 1).all(axis=1))


def _band_powers(speech: Speech, first: int, last: int) -> NDArray[np.float64]:
    """Mel bands (frames, 25), at an arbitrary level. A frame is centred on its 10 ms of the recording."""
    margin = (_WINDOW - STEP) // 2
    samples = speech.samples(first * STEP - margin - 1, last * STEP + margin)
    samples = samples / (np.sqrt(np.square(samples, dtype=np.float64).mean()).astype(np.float32) or 1)
    samples += _dither(len(samples))
    windows = sliding_window_view(samples[1:] - _PRE_EMPHASIS * samples[:-1], _WINDOW)[::STEP]
    spectra = scipy.fft.rfft(windows * np.hamming(_WINDOW).astype(np.float32), _FFT)
    return ((spectra.real**2 + spectra.imag**2) @ _mel_filters()).astype(np.float64)


def _dither(length: int) -> NDArray[np.float32]:
    return np.resize(_DITHER * np.random.default_rng(0).standard_normal(RATE_HZ, np.float32), length)


def _usual(cepstra: NDArray[np.float64]) -> NDArray[np.float64]:
    """The mean that an utterance would have, however much silence surrounds it here."""
    quiet, loud = np.percentile(cepstra[:, 0], [5, 99])
    is_loud = cepstra[:, 0] >= quiet + 0.3 * (loud - quiet)
    weights = np.where(is_loud, 1, min(1, 0.5 * is_loud.sum() / max((~is_loud).sum(), 1)))
    return np.average(cepstra, axis=0, weights=weights)


@kernel
def _noise_gains(bands: NDArray[np.float64]) -> NDArray[np.float64]:
    """Suppress steady noise and echoes, by the method of Kim and Stern's power-normalised cepstra."""
    gains = np.empty_like(bands)
    for band in range(bands.shape[1]):
        power = bands[0, band]
        noise = floor = power / _MAX_GAIN
        peak = 0.0
        for frame in range(len(bands)):
            power += 0.3 * (bands[frame, band] - power)
            noise += (0.005 if power >= noise else 0.5) * (power - noise)
            signal = max(power - noise, 0.0)
            floor += (0.005 if signal >= floor else 0.5) * (signal - floor)
            peak *= 0.85
            unmasked = signal if signal >= 0.85 * peak else 0.2 * peak
            peak = max(peak, signal)
            gains[frame, band] = min(max(max(unmasked, floor) / power, 1 / _MAX_GAIN), _MAX_GAIN)
    return gains


@cache
def _gain_smoothing() -> NDArray[np.float64]:
    is_near = np.abs(np.subtract.outer(np.arange(_BANDS), np.arange(_BANDS))) <= _GAIN_REACH
    return is_near / is_near.sum(axis=0)


@cache
def _mel_filters() -> NDArray[np.float32]:
    """Triangles of equal area, with their corners on bins of the FFT."""
    corners = np.round((np.geomspace(_LOW_HZ + 700, _HIGH_HZ + 700, _BANDS + 2) - 700) * _FFT / RATE_HZ)
    bins = np.arange(_FFT // 2 + 1)
    triangles = np.array([np.interp(bins, three, [0, 1, 0]) for three in sliding_window_view(corners, 3)]).T
    return (triangles / triangles.sum(axis=0)).astype(np.float32)


@cache
def _cosines() -> NDArray[np.float64]:
    """An orthonormal DCT and the lifter."""
    orders = np.arange(CEPSTRA)
    scales = np.sqrt(np.where(orders, 2, 1) / _BANDS) * (1 + _LIFTER / 2 * np.sin(np.pi * orders / _LIFTER))
    return np.cos(np.pi / _BANDS * np.outer(np.arange(_BANDS) + 0.5, orders)) * scales
