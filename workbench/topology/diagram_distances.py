"""How far apart two persistence diagrams are. A bar that never dies is left out of both."""

import numpy as np
from numpy.typing import ArrayLike

from workbench.topology.barcode import Bars


def bottleneck_distance(first: ArrayLike, second: ArrayLike) -> float:
    """The furthest that a bar's end must move to turn one diagram into the other.

    Example:
        >>> round(bottleneck_distance([[0, 4]], [[0, 3], [1, 2]]), 9)
        1.0
    """
    from gudhi import bottleneck_distance as between

    return float(between(_finite(first), _finite(second)))


def wasserstein_distance(first: ArrayLike, second: ArrayLike, order: float = 1) -> float:
    """As the bottleneck distance, but with the moves of all bars summed, each to the power `order`.

    It is exact. Time grows with the cube of the number of bars, and memory with the square.

    Example:
        >>> wasserstein_distance([[0, 4]], [[0, 3], [1, 2]])
        1.5
    """
    from scipy.optimize import linear_sum_assignment
    from scipy.spatial.distance import cdist

    ours, theirs = _finite(first), _finite(second)
    our_ends, their_ends = ((np.diff(bars)[:, 0] / 2) ** order for bars in (ours, theirs))
    # Two bars are matched only if that is cheaper than shrinking both to nothing.
    moves = cdist(ours, theirs, "chebyshev") ** order
    rows, columns = linear_sum_assignment(np.minimum(moves - our_ends[:, None] - their_ends, 0))
    matched = np.minimum(moves[rows, columns], our_ends[rows] + their_ends[columns])
    total = matched.sum() + np.delete(our_ends, rows).sum() + np.delete(their_ends, columns).sum()
    return float(total ** (1 / order))


def _finite(diagram: ArrayLike) -> Bars:
    bars = np.asarray(diagram, np.float64).reshape(-1, 2)
    return bars[np.isfinite(bars[:, 1])]
