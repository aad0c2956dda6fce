"""Placing the nodes of a graph, and keeping names from covering each other."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

_STEPS = 300
# Rings of places to try for a name, in pixels, nearest first.
_NUDGES = np.array(
    [(0, 0), *((r * np.sin(a), r * np.cos(a)) for r in range(8, 81, 8) for a in np.arange(12) * np.pi / 6)]
)


def node_places(count: int, first: NDArray[np.intp], second: NDArray[np.intp]) -> NDArray[np.float64]:
    """From -1 to 1, with nodes about as far apart as there are edges between them: stress majorisation."""
    from scipy.sparse.csgraph import shortest_path

    if count < 2:
        return np.zeros((count, 2))
    joined = np.zeros((count, count))
    joined[first, second] = 1
    hops = shortest_path(joined, directed=False, unweighted=True)
    hops[np.isinf(hops)] = hops[np.isfinite(hops)].max() / 2 + 1
    # The root gives the crowded middle of a graph more room.
    wanted = np.sqrt(hops)
    weights = np.divide(1, wanted**2, out=np.zeros_like(wanted), where=wanted > 0)
    solver = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, hermitian=True, rtol=1e-9)
    places = np.random.default_rng(0).normal(size=(8, count, 2))
    for _ in range(_STEPS):
        offsets = places[:, :, None] - places[:, None]
        gaps = np.linalg.norm(offsets, axis=3)
        places = solver @ (offsets * (weights * wanted / np.maximum(gaps, 1e-9))[..., None]).sum(axis=2)
    best = places[(weights * (gaps - wanted) ** 2).sum(axis=(1, 2)).argmin()]
    best = best @ np.linalg.svd(best)[2].T
    best -= (best.min(axis=0) + best.max(axis=0)) / 2
    return best / np.maximum(best.max(axis=0), 0.5)


def spread_out(pixels: NDArray[np.float64], names: Sequence[str], size: float) -> NDArray[np.float64]:
    """Move each name as little as keeps it off the earlier ones. One with no room nearby gets NaN."""
    halves = np.array([(0.3 * size * len(name) + 2, 0.55 * size) for name in names])
    placed = np.full_like(pixels, np.nan)
    for number, tries in enumerate(pixels[:, None] + _NUDGES):
        covers = (np.abs(tries[:, None] - placed) < halves + halves[number]).all(axis=2).any(axis=1)
        if not covers.all():
            placed[number] = tries[covers.argmin()]
    return placed
