"""A few points that stand for a large cloud."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from workbench.core.errors import PhonotopeError

Points = NDArray[np.floating]
"""Of shape (points, dimensions)."""

Rows = NDArray[np.intp]
"""Positions of points in their cloud."""


def as_points(points: ArrayLike) -> Points:
    """Return a matrix of finite floats, without copying one that is so already."""
    cloud = np.asarray(points)
    if cloud.ndim != 2:
        raise PhonotopeError(f"Points must be the rows of a matrix, but these have shape {cloud.shape}.")
    if not np.isfinite(cloud).all():
        raise PhonotopeError("The points have coordinates that are not finite numbers.")
    return cloud if cloud.dtype in (np.float32, np.float64) else cloud.astype(np.float64)


def some_rows(total: int, limit: int) -> Rows:
    """Return all rows, or `limit` of them in order, drawn at random but the same each time."""
    if total <= limit:
        return np.arange(total)
    return np.sort(np.random.default_rng(0).choice(total, limit, replace=False))


def furthest_landmarks(points: Points, count: int) -> tuple[Rows, float]:
    """Choose up to `count` different points, each the furthest from those before it.

    Returns:
        Their rows, and the distance within which every point has one of them.
    """
    chosen: list[int] = []
    gaps = np.full(len(points), np.inf)
    while len(chosen) < count and gaps.any():
        chosen.append(int(gaps.argmax()))
        offsets = points - points[chosen[-1]]
        np.minimum(gaps, np.einsum("ij,ij->i", offsets, offsets), out=gaps)
    return np.array(chosen, np.intp), float(np.sqrt(gaps.max(initial=0)))


def nearest(points: Points, landmarks: Points) -> Rows:
    """Return the number of each point's nearest landmark."""
    centre = landmarks.mean(axis=0)  # Far from the origin, the products would round the differences away.
    centred = landmarks - centre
    return np.argmax((points - centre) @ centred.T - np.square(centred).sum(axis=1) / 2, axis=1)


def group_means(points: Points, groups: Rows) -> Points:
    """Return the mean of each group that has points, by rising number."""
    return np.array([points[groups == group].mean(axis=0) for group in np.unique(groups)])
