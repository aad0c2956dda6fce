"""The period of a token, as step 1 of the TopCap recipe defines it."""

from contextlib import suppress

import numpy as np
from numba import njit
from numpy.typing import ArrayLike, NDArray

from workbench.core.errors import PhonotopeError


def autocorrelation(samples: ArrayLike) -> NDArray[np.float64]:
    """Return the normalised autocorrelation c(k) of N samples, for each lag k < h = N // 2.

    c(k) = 2 Σ x[i]x[i+k] / (Σ x[i]² + Σ x[i+k]²), over i from (h+k) // 2 to (3h-k) // 2 inclusive.
    It lies in [-1, 1], and is 0 where all those samples are silent.
    """
    signal = np.asarray(samples, dtype=np.float64)
    if signal.ndim != 1:
        raise PhonotopeError(f"A signal must have one dimension, but this has shape {signal.shape}.")
    correlation = np.zeros(len(signal) // 2)
    # A fresh copy is always contiguous and writable, so the kernel is compiled for one type only.
    _correlate(signal.copy(), correlation)
    return correlation


def period(samples: ArrayLike) -> int:
    """Return the lag, in samples, of the autocorrelation's highest strict interior maximum, or 0 if none.

    Example:
        >>> period(np.sin(np.arange(300) * 2 * np.pi / 100))
        100
    """
    c = autocorrelation(samples)
    peaks = 1 + np.flatnonzero((c[1:-1] > c[:-2]) & (c[1:-1] > c[2:]))
    return int(peaks[c[peaks].argmax()]) if len(peaks) else 0


def spectral_period(samples: ArrayLike) -> float:
    """Return the period, in samples, of the largest FFT peak above 0 Hz, or 0 if there is none.

    Example:
        >>> spectral_period(5 + np.sin(np.arange(300) * 2 * np.pi / 100))
        100.0
    """
    signal = np.asarray(samples, dtype=np.float64)
    if len(signal) < 2 or signal.min() == signal.max():
        return 0.0
    return len(signal) / (1 + int(np.abs(np.fft.rfft(signal))[1:].argmax()))


# Reassociating the sums is what lets the compiler use vector instructions.
@njit(nogil=True, fastmath={"reassoc", "contract"})
def _correlate(signal: NDArray[np.float64], correlation: NDArray[np.float64]) -> None:
    half = len(correlation)
    for lag in range(half):
        start, stop = (half + lag) // 2, (3 * half - lag) // 2 + 1
        early, late = signal[start:stop], signal[start + lag : stop + lag]
        product = early_energy = late_energy = 0.0
        for i in range(len(early)):
            product += early[i] * late[i]
            early_energy += early[i] * early[i]
            late_energy += late[i] * late[i]
        if early_energy + late_energy > 0:
            correlation[lag] = 2 * product / (early_energy + late_energy)


with suppress(RuntimeError):  # with no writable folder at all, `cache=True` would fail the import
    _correlate.enable_caching()
