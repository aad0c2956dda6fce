"""The TopCap recipe as a plain NumPy and ripser script: the baseline for speed, and an oracle."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from ripser import ripser


def plain_autocorrelation(samples: ArrayLike) -> NDArray[np.float64]:
    x = np.asarray(samples, dtype=np.float64)
    half = len(x) // 2
    correlation = np.zeros(half)
    for lag in range(half):
        start, stop = (half + lag) // 2, (3 * half - lag) // 2 + 1
        early, late = x[start:stop], x[start + lag : stop + lag]
        if energy := early @ early + late @ late:
            correlation[lag] = 2 * (early @ late) / energy
    return correlation


def plain_period(samples: ArrayLike) -> int:
    c = plain_autocorrelation(samples)
    peaks = 1 + np.flatnonzero((c[1:-1] > c[:-2]) & (c[1:-1] > c[2:]))
    return int(peaks[c[peaks].argmax()]) if len(peaks) else 0


def plain_topcap(samples: ArrayLike) -> tuple[float, float]:
    """Return the birth and lifetime of the longest loop, or NaN for a token that the recipe drops."""
    x = np.asarray(samples, dtype=np.float64)
    if len(x) < 500:
        return np.nan, np.nan
    delay = max(1, round(6 * plain_period(x) / 100))
    if 100 * delay > len(x):
        delay = max(1, len(x) // 100)
    cloud = x[np.arange(0, len(x) - 99 * delay, 5)[:, None] + delay * np.arange(100)]
    if len(cloud) < 40:
        return np.nan, np.nan
    norms = (cloud**2).sum(axis=1)
    distances = np.sqrt(np.maximum(norms[:, None] + norms - 2 * cloud @ cloud.T, 0))
    np.fill_diagonal(distances, 0)
    loops = ripser(distances, distance_matrix=True)["dgms"][1]
    if len(loops) == 0:
        return np.nan, np.nan
    birth, death = loops[np.argmax(loops[:, 1] - loops[:, 0])]
    return birth, death - birth
