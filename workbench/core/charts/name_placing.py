"""Keeping the names in a chart from covering each other."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

# Rings of places to try for a name, in pixels, nearest first.
_NUDGES = np.array(
    [(0, 0), *((r * np.sin(a), r * np.cos(a)) for r in range(8, 81, 8) for a in np.arange(12) * np.pi / 6)]
)


def spread_out(pixels: NDArray[np.float64], names: Sequence[str], size: float) -> NDArray[np.float64]:
    """Move each name as little as keeps it off the earlier ones. One with no room nearby gets NaN."""
    halves = np.array([(0.3 * size * len(name) + 2, 0.55 * size) for name in names])
    placed = np.full_like(pixels, np.nan)
    for number, tries in enumerate(pixels[:, None] + _NUDGES):
        covers = (np.abs(tries[:, None] - placed) < halves + halves[number]).all(axis=2).any(axis=1)
        if not covers.all():
            placed[number] = tries[covers.argmin()]
    return placed
