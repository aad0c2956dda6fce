"""What a filter looks for, in a phonetician's terms. Its rows are frequencies, and its columns times."""

import numpy as np
from numpy.typing import NDArray

Filters = NDArray[np.floating]
"""(filters, rows, columns)."""

KINDS = ("onset or offset", "spectral slope", "burst or gap", "peak or dip", "glide", "irregular")


def _kind_of_each_wave(rows: int, columns: int) -> NDArray[np.intp]:
    """The cosine transform splits a filter into waves along time and frequency. The flat one has no kind."""
    kinds = np.full((rows, columns), KINDS.index("irregular"))
    kinds[0, 0] = -1
    kinds[0, 1], kinds[1, 0], kinds[0, 2:], kinds[2:, 0], kinds[1, 1] = range(5)
    return kinds


def _waves(filters: Filters) -> Filters:
    import scipy.fft  # It would slow the start of every command.

    return scipy.fft.dctn(filters, axes=(1, 2), norm="ortho")


def edge_strengths(filters: Filters) -> Filters:
    """Each filter's rise along time and along frequency. Pure edges of length 1 lie on the unit circle."""
    return -_waves(filters)[:, [0, 1], [1, 0]]


def energy_shares(filters: Filters) -> Filters:
    """(filters, kinds), for filters of mean 0 and length 1."""
    kinds = _kind_of_each_wave(*filters.shape[1:])
    return np.tensordot(_waves(filters) ** 2, kinds[..., None] == np.arange(len(KINDS)), 2)


def chance_shares(rows: int, columns: int) -> NDArray[np.float64]:
    """The mean `energy_shares` of random filters."""
    return np.bincount(_kind_of_each_wave(rows, columns).ravel()[1:]) / (rows * columns - 1)


def kinds_of(filters: Filters) -> NDArray[np.intp]:
    """Each filter's place in `KINDS`: that with most of its energy."""
    return energy_shares(filters).argmax(axis=1)
