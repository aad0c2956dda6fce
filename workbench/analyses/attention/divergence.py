"""Representation topology divergence (RTD) between two embeddings of the same frames."""

import numpy as np
from numpy.typing import NDArray

from workbench.topology import rips_persistence

MAX_FRAMES = 64
"""Of a window, evenly spaced. The cost grows faster than their square."""

_SCALE_QUANTILE = 0.9


def scaled(distances: NDArray[np.floating]) -> NDArray[np.float64]:
    """The distances between at most `MAX_FRAMES` frames, in units of their 0.9 quantile."""
    kept = np.linspace(0, len(distances) - 1, min(len(distances), MAX_FRAMES)).round().astype(int)
    sample = distances[np.ix_(kept, kept)].astype(np.float64)
    return sample / (np.quantile(sample, _SCALE_QUANTILE) or 1)


def divergence(first: NDArray[np.float64], second: NDArray[np.float64]) -> float:
    """Zero if both scaled matrices join their frames into the same clusters at every distance."""
    nearer = np.minimum(first, second)
    return (_total_loops(first, nearer) + _total_loops(second, nearer)) / 2


def _total_loops(own: NDArray[np.float64], nearer: NDArray[np.float64]) -> float:
    _, loops = rips_persistence(np.block([[np.zeros_like(own), own], [own, nearer]]))
    return float(np.sum(loops[:, 1] - loops[:, 0]))
