"""The density filtration, which keeps the core of a cloud and drops its strays."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from workbench.core.errors import PhonotopeError
from workbench.topology.landmarks import Rows, as_points, some_rows

MAX_EXACT_POINTS = 8000

_MIN_SAMPLE = 2000
_SAMPLED_NEIGHBOURS = 15
"""A sample is large enough once this many of a point's neighbours are expected in it."""
_BLOCK = 256


def neighbour_distances(points: ArrayLike, neighbours: int) -> NDArray[np.float64]:
    """Return each point's distance to its k-th nearest other point, or to the furthest if there are fewer.

    Beyond `MAX_EXACT_POINTS`, neighbours are sought in a sample and k shrinks in proportion, so that time
    grows only linearly.
    """
    cloud = as_points(points)
    if neighbours < 1:
        raise PhonotopeError(f"The number of neighbours must be at least 1, not {neighbours}.")
    total = len(cloud)
    if total < 2:
        return np.zeros(total)
    enough = min(max(_SAMPLED_NEIGHBOURS * total // neighbours, _MIN_SAMPLE), MAX_EXACT_POINTS)
    rows = some_rows(total, total if total <= MAX_EXACT_POINTS else enough)
    rank = min(max(round(neighbours * len(rows) / total), 1), len(rows) - 1) - 1
    centre = cloud[rows].mean(axis=0)
    sample = cloud[rows] - centre
    sample_squares, doubled = np.square(sample).sum(axis=1), -2 * sample.T
    squares = np.empty(total)
    for first in range(0, total, _BLOCK):
        block = cloud[first : first + _BLOCK] - centre
        partial = block @ doubled
        partial += sample_squares
        own = np.arange(*np.searchsorted(rows, [first, first + _BLOCK]))
        partial[rows[own] - first, own] = np.inf  # A point is not its own neighbour.
        partial.partition(rank, axis=1)
        squares[first : first + _BLOCK] = partial[:, rank] + np.square(block).sum(axis=1)
    return np.sqrt(np.maximum(squares, 0))


def lowest_fraction(scores: NDArray[np.floating], fraction: float) -> Rows:
    """Return the rows of the lowest scores, in their own order. The count is rounded up."""
    if not 0 < fraction <= 1:
        raise PhonotopeError(f"The fraction to keep must be above 0 and at most 1, not {fraction}.")
    return np.sort(np.argsort(scores, kind="stable")[: math.ceil(round(fraction * len(scores), 6))])


def densest(points: ArrayLike, neighbours: int, fraction: float) -> Rows:
    """Return the rows of ρ(k, p): the fraction p of the points that lie nearest to their k-th neighbour.

    Example:
        >>> densest([[0.0], [0.1], [0.2], [9.0]], neighbours=1, fraction=0.75)
        array([0, 1, 2])
    """
    return lowest_fraction(neighbour_distances(points, neighbours), fraction)
