"""Furthest-point subsampling of a delay cloud that is too large to sweep whole."""

import numpy as np
from numpy.typing import NDArray

from workbench.topology.compilation import kernel
from workbench.topology.embedding import Embedding, into_phases
from workbench.topology.lanes import LANES, add, load, splat, squared_difference, store


def furthest_points(
    signal: NDArray[np.float64], embedding: Embedding, limit: int
) -> tuple[NDArray[np.float64], float]:
    """Choose `limit` points of a larger cloud, each the furthest from those before it.

    Returns:
        The chosen points in order of time, (limit, dimension), and the Hausdorff distance to the cloud.
    """
    points, skip = embedding.point_count(len(signal)), embedding.skip
    reach = np.arange(embedding.dimension) * embedding.delay
    # The whole cloud, which is many times larger than the signal, is never built.
    phases = into_phases(signal, skip, padding=LANES)
    gaps = np.full(points, np.inf)
    chosen = np.empty(limit, np.int64)
    _choose(phases, reach % skip, reach // skip, np.empty((1, points + LANES)), gaps, chosen)
    return signal[np.sort(chosen)[:, None] * skip + reach], float(np.sqrt(max(gaps.max(), 0.0)))


@kernel
def _choose(
    phases: NDArray[np.float64],
    phase: NDArray[np.int64],
    offset: NDArray[np.int64],
    squares: NDArray[np.float64],
    gaps: NDArray[np.float64],
    chosen: NDArray[np.int64],
) -> None:
    furthest = 0
    for step in range(len(chosen)):
        newest = chosen[step] = furthest
        for first in range(0, len(gaps), LANES):
            total = splat(0.0)
            for k in range(len(phase)):
                coordinate = splat(phases[phase[k], offset[k] + newest])
                total = add(total, squared_difference(coordinate, load(phases, phase[k], offset[k] + first)))
            store(squares, 0, first, total)
        # Below every distance, so that no point is chosen twice even if all the rest are duplicates.
        gaps[newest] = widest = -1.0
        for point in range(len(gaps)):
            gap = gaps[point] = min(gaps[point], squares[0, point])
            if gap > widest:
                furthest, widest = point, gap
