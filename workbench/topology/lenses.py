"""Lenses for Mapper. Any array with a row for each point will also do, such as `neighbour_distances`."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from workbench.topology.landmarks import as_points, some_rows

_AXES_SAMPLE = 10_000


def principal_components(points: ArrayLike, count: int) -> NDArray[np.floating]:
    """Return the coordinates along the `count` directions of most variance, or all if there are fewer."""
    cloud = as_points(points)
    sample = cloud[some_rows(len(cloud), _AXES_SAMPLE)].astype(np.float64)
    centre = sample.mean(axis=0)
    sample -= centre
    if len(sample) < sample.shape[1]:  # As for transposed features, whose covariance would be huge.
        axes = np.linalg.svd(sample, full_matrices=False)[2][:count].T
    else:
        axes = np.linalg.eigh(sample.T @ sample)[1][:, ::-1][:, :count]
    # The sign of an axis is arbitrary, and would differ between machines.
    axes = axes * np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(axes.shape[1])])
    return cloud @ axes.astype(cloud.dtype) - (centre @ axes).astype(cloud.dtype)


def eccentricity(points: ArrayLike) -> NDArray[np.floating]:
    """Return each point's RMS distance to all points: low in the middle of a cloud, high at its tips."""
    cloud = as_points(points)
    squares = np.square(cloud - cloud.mean(axis=0)).sum(axis=1)
    return np.sqrt(squares + squares.mean())
