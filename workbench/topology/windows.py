"""Persistence of many small windows, each centred and scaled, in one call to one kernel."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.topology.barcode import Bars, WindowBars
from workbench.topology.cocycles import OutOfRoom
from workbench.topology.compilation import kernel, routine
from workbench.topology.distances import block_sum
from workbench.topology.edges import Lengths, Order, allocate_order
from workbench.topology.embedding import Embedding, normalise
from workbench.topology.lanes import LANES, store
from workbench.topology.persistence import find_bars, with_room
from workbench.topology.sweep import Sweep, allocate_sweep

_CHUNK = 64  # windows whose samples stay in the cache from normalising to embedding


class _Cloud(NamedTuple):
    coordinates: NDArray[np.float64]  # (dimension, points + LANES)
    means: NDArray[np.float64]  # by point
    energies: NDArray[np.float64]  # by point
    squares: Lengths


def window_bars(windows: NDArray[np.float64], embedding: Embedding) -> WindowBars:
    """Return the bars of the rows of a (B, L) array, each of which must give at least one point."""
    points = embedding.point_count(windows.shape[1])
    coordinates = np.zeros((embedding.dimension, points + LANES))
    cloud = _Cloud(coordinates, np.empty(points), np.empty(points), np.empty((points, points + LANES)))
    order = allocate_order(points)
    scale, h0 = np.empty(len(windows)), np.empty((len(windows), points - 1))
    offsets = np.zeros(len(windows) + 1, np.int64)

    def loops_of(chunk: slice) -> Bars:
        signals, unit = normalise(windows[chunk])
        counts = offsets[1:][chunk]

        def attempt(room: int) -> Bars:
            # Beyond the room of the window in hand, a sixteenth for each is twice what white noise needs.
            h1 = np.empty((room + len(signals) * room // 16, 2))
            sweep, delay, skip = allocate_sweep(points, room), embedding.delay, embedding.skip
            used = _window_bars(
                signals, delay, skip, cloud, order, sweep, scale[chunk], h0[chunk], h1, counts
            )
            return h1[:used].copy()

        loops = with_room(points, attempt)
        scale[chunk] *= unit
        return loops

    h1 = [loops_of(slice(start, start + _CHUNK)) for start in range(0, len(windows), _CHUNK)]
    return WindowBars(scale, h0, np.concatenate([np.empty((0, 2)), *h1]), offsets.cumsum())


@kernel
def _window_bars(
    windows: NDArray[np.float64],
    delay: int,
    skip: int,
    cloud: _Cloud,
    order: Order,
    sweep: Sweep,
    scale: NDArray[np.float64],
    h0: NDArray[np.float64],
    h1: Bars,
    counts: NDArray[np.int64],
) -> int:
    points, used = len(cloud.squares), 0
    for b in range(len(windows)):
        rms = scale[b] = _embed_centred(windows[b], delay, skip, cloud)
        for u in range(points):
            for first in range(u + 1, points, LANES):
                store(cloud.squares, u, first, block_sum(cloud.coordinates, u, first))
        deaths, loops = h0[b], h1[used:]
        if len(loops) < len(sweep.events.loops):
            raise OutOfRoom
        found = find_bars(order, sweep, cloud.squares, deaths, loops)
        counts[b] = _take_roots(deaths, loops[:found], 1 / rms if rms else 0.0)
        used += counts[b]
    return used


@routine
def _embed_centred(window: NDArray[np.float64], delay: int, skip: int, cloud: _Cloud) -> float:
    """Fill the coordinates, each point less its own mean, and return their RMS."""
    coordinates, means, energies, _ = cloud
    dimension, points = len(coordinates), len(means)
    for p in range(points):
        means[p] = energies[p] = 0.0
    for k in range(dimension):
        for p in range(points):
            coordinates[k, p] = window[np.uint64(p * skip + k * delay)]
    # Taking away the first coordinate first leaves a constant signal exactly zero, however its mean rounds.
    for k in range(1, dimension):
        for p in range(points):
            coordinates[k, p] -= coordinates[0, p]
            means[p] += coordinates[k, p]
    for p in range(points):
        coordinates[0, p] = 0.0
        means[p] /= dimension
    for k in range(dimension):
        for p in range(points):
            coordinates[k, p] -= means[p]
            energies[p] += coordinates[k, p] * coordinates[k, p]
    energy = 0.0
    for p in range(points):
        energy += energies[p]
    return math.sqrt(energy / (points * dimension))


@routine
def _take_roots(deaths: NDArray[np.float64], loops: Bars, factor: float) -> int:
    """Turn squared lengths into scaled ones, move the loops that last to the front, and return their number."""
    for merge in range(len(deaths)):
        deaths[merge] = math.sqrt(deaths[merge]) * factor
    kept = 0
    for loop in range(len(loops)):
        birth, death = math.sqrt(loops[loop, 0]) * factor, math.sqrt(loops[loop, 1]) * factor
        loops[kept, 0], loops[kept, 1] = birth, death
        kept += birth < death
    return kept
