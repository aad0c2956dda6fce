"""Cutting short windows out of a signal, and filtering them."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

_FILTER_ORDER = 4


def centred_windows(
    samples: NDArray[np.float32], centres: NDArray[np.int64], length: int
) -> NDArray[np.float32]:
    """The window around each centre, of shape (*centres.shape, length). All must lie inside the signal."""
    return sliding_window_view(samples, length)[centres - length // 2]


def band_gain(length: int, low_hz: float, high_hz: float, rate_hz: float) -> NDArray[np.float32]:
    """What a Butterworth band-pass, run forwards and backwards, does to each bin of a real FFT."""
    frequencies = np.maximum(np.fft.rfftfreq(length, 1 / rate_hz), 1e-3)
    detuning = (frequencies**2 - low_hz * high_hz) / (frequencies * (high_hz - low_hz))
    return (1 / (1 + detuning ** (2 * _FILTER_ORDER))).astype(np.float32)


def fade(length: int, ramp: int) -> NDArray[np.float32]:
    """A flat window with cosine ends, which keeps an FFT from hearing the cut as a click."""
    window = np.ones(length, np.float32)
    window[:ramp] = window[: -ramp - 1 : -1] = np.sin(np.linspace(0, np.pi / 2, ramp)) ** 2
    return window


def speech_level(samples: NDArray[np.float32], frame: int) -> float:
    """The RMS of the louder frames, so that pauses do not lower it. Silence gives 1."""
    frames = samples[: len(samples) // frame * frame].reshape(-1, frame)
    power = np.square(frames, dtype=np.float64).mean(axis=1)
    if not power.any():
        return 1.0
    return float(np.sqrt(power[power >= min(power.mean(), power.max())].mean()))
