"""Patch analysis (Carlsson, Ishkhanov, de Silva and Zomorodian): the shape of an image's small details.

A patch is a row of size² cells, line by line. The filters of a network may be treated as patches too.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike, NDArray

from workbench.core.errors import PhonotopeError
from workbench.topology.betti import Homology, homology
from workbench.topology.density import densest, lowest_fraction
from workbench.topology.landmarks import Points, Rows, as_points, nearest

_ROUNDING = 1e-6
_DIRECTIONS = 36


@dataclass(frozen=True, eq=False)
class PatchSpace:
    """The commonest of the high-contrast patches.

    Attributes:
        rows: Their places among all the patches.
        patches: Each with mean 0 and length 1.
        homology: Their shape.
    """

    rows: Rows
    patches: Points
    homology: Homology


def image_patches(image: ArrayLike, size: int = 3) -> Points:
    """Return every square patch of an image."""
    cells = as_points(image)
    if min(cells.shape) < size:
        return np.empty((0, size * size), cells.dtype)
    return sliding_window_view(cells, (size, size)).reshape(-1, size * size)


def high_contrast(patches: ArrayLike, fraction: float) -> tuple[Rows, Points]:
    """Return the rows of the patches of most contrast, and those patches with mean 0 and length 1.

    A flat patch has no direction, and is never kept.
    """
    cells = as_points(patches)
    centred = cells - cells.mean(axis=1, keepdims=True)
    contrast = np.linalg.norm(centred, axis=1)
    rows = lowest_fraction(-contrast, fraction)
    rows = rows[contrast[rows] > _ROUNDING * np.abs(cells[rows]).max(axis=1)]
    return rows, centred[rows] / contrast[rows, None]


def analyse_patches(
    patches: ArrayLike, *, contrast: float = 0.2, neighbours: int = 200, density: float = 0.3
) -> PatchSpace:
    """Keep the fraction `contrast` of the patches, then ρ(neighbours, density) of those; find their shape.

    Example:
        >>> edges = klein_patches(np.linspace(0, 2 * np.pi, 300), np.pi / 2)
        >>> analyse_patches(edges, contrast=1, density=1).homology.shape
        'circle'
    """
    rows, normalised = high_contrast(patches, contrast)
    core = densest(normalised, neighbours, density)
    return PatchSpace(rows[core], normalised[core], homology(normalised[core]))


def klein_patches(direction: ArrayLike, phase: ArrayLike, size: int = 3) -> NDArray[np.float64]:
    """Return the patches of F = t sin b + (2t² - 1) cos b, with t = x cos a + y sin a on [-1, 1]².

    Each cell is F's integral over it, and x runs along the lines. The phase b = π/2 gives the circle of edges
    in every direction a. Other phases mix in ridges and valleys, and all together form a Klein bottle.
    """
    a, b = (np.ravel(angles)[:, None] for angles in np.broadcast_arrays(direction, phase))
    width = 2 / size
    y, x = (np.indices((size, size)).reshape(2, -1) + 0.5) * width - 1
    t = x * np.cos(a) + y * np.sin(a)
    return width**2 * (t * np.sin(b) + (2 * t**2 + width**2 / 6 - 1) * np.cos(b))


def slopes(patches: Points) -> NDArray[np.float64]:
    """Return each patch's rise along x and along y. Normalised pure edges lie on the unit circle."""
    return patches @ high_contrast(klein_patches([0, np.pi / 2], np.pi / 2, _size(patches)), 1)[1].T


def klein_angles(patches: Points) -> NDArray[np.float64]:
    """Return, to 5°, the direction in [0, π) and the phase in [0, 2π) of each patch's nearest Klein patch."""
    angles = np.indices((_DIRECTIONS, 2 * _DIRECTIONS)).reshape(2, -1).T * np.pi / _DIRECTIONS
    models = high_contrast(klein_patches(angles[:, 0], angles[:, 1], _size(patches)), 1)[1]
    blocks = np.array_split(patches, len(patches) // 1000 + 1)
    return angles[np.concatenate([nearest(block, models) for block in blocks])]


def _size(patches: Points) -> int:
    if (size := math.isqrt(cells := patches.shape[1])) ** 2 != cells or size < 3:
        raise PhonotopeError(f"A patch must be a square of at least 3 × 3 cells, but these have {cells}.")
    return size
