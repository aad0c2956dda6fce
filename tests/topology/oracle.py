"""ripser as the judge of the engine's bars."""

import numpy as np
from ripser import ripser
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist


def distance_matrix(cloud):
    return cdist(cloud, cloud)


def ripser_bars(distances):
    """Return (h0, h1) in double precision: ripser works in single, so it is given the distances' ranks."""
    values, ranks = np.unique(distances, return_inverse=True)
    diagrams = ripser(ranks.reshape(distances.shape).astype(float), distance_matrix=True)["dgms"]
    values = np.append(values.astype(float), np.inf)
    return [values[np.minimum(bars, len(values) - 1).astype(int)] for bars in diagrams]


def assert_same_bars(found, expected):
    for ours, theirs in zip(found, expected, strict=True):
        assert sorted(ours.tolist()) == sorted(theirs.tolist())


def assert_bars_within(found, expected, tolerance):
    """Assert that the bottleneck distance between two diagrams is at most the tolerance."""
    assert np.isinf(found).sum() == np.isinf(expected).sum()
    a, b = (bars[np.isfinite(bars[:, 1])] for bars in (found, expected))
    # Each bar may also be matched with the diagonal, for which the extra rows and columns stand.
    cost = np.zeros((len(a) + len(b),) * 2)
    cost[: len(a), : len(b)] = cdist(a, b, "chebyshev")
    cost[: len(a), len(b) :] = np.diff(a) / 2
    cost[len(a) :, : len(b)] = np.diff(b).T / 2
    too_far = cost > tolerance
    assert not too_far[linear_sum_assignment(too_far)].any()


def assert_bars_of_cloud(h0, h1, cloud):
    """Assert that these are a cloud's bars, up to the rounding of its distances."""
    distances = distance_matrix(cloud)
    for found, expected in zip((h0, h1), ripser_bars(distances), strict=True):
        assert_bars_within(found, expected, 1e-12 * distances.max())
