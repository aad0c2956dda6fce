"""The sweep for clouds of at most 64 points, where every bitset is one machine word.

It is the algorithm of `workbench.topology.sweep` without the bookkeeping. So few loops live at once that
looking at all of them, without a branch, is faster than finding those that touch an edge.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.topology.barcode import Bars
from workbench.topology.compilation import kernel, routine, unsigned
from workbench.topology.edges import ends
from workbench.topology.windows.pairs import Pairs, place_of

WORD = 64


class _State(NamedTuple):
    neighbours: NDArray[np.int64]  # by vertex, which counts as its own neighbour
    component: NDArray[np.int64]  # by vertex: the set of vertices that it is connected to
    cocycles: NDArray[np.int64]  # (slots, WORD)
    births: NDArray[np.float64]  # by slot
    slots: NDArray[np.uint16]  # those of the living loops, oldest first, then the free ones


def sweep_windows(points: int, pairs: Pairs) -> tuple[NDArray[np.float64], Bars, NDArray[np.int64]]:
    """Return each window's deaths of components, the loops of all windows, and how many each has."""
    windows = len(pairs.keys)
    most = points * points // 4  # edges that give birth form no triangle, so Mantel's theorem bounds them
    state = _State(
        np.empty(points, np.int64),
        np.empty(points, np.int64),
        np.empty((most, WORD), np.int64),
        np.empty(most),
        np.arange(most, dtype=np.uint16),
    )
    h0, h1, counts = (
        np.empty((windows, points - 1)),
        np.empty((windows * most, 2)),
        np.empty(windows, np.int64),
    )
    return h0, h1[: _sweep_windows(state, pairs, h0, h1, counts)].copy(), counts


@kernel
def _sweep_windows(
    state: _State, pairs: Pairs, h0: NDArray[np.float64], h1: Bars, counts: NDArray[np.int64]
) -> int:
    used = 0
    for b in range(len(h0)):
        counts[b] = _sweep(state, pairs, b, h0[b], h1[used:])
        used += counts[b]
    return used


@routine
def _sweep(state: _State, pairs: Pairs, window: int, deaths: NDArray[np.float64], bars: Bars) -> int:
    neighbours, component, cocycles, births, slots = state
    keys, squares, points = pairs.keys[window], pairs.squares[window], len(neighbours)
    everyone = (2 << (points - 1)) - 1
    for vertex in range(points):
        neighbours[vertex] = component[vertex] = 1 << vertex
    merges = living = count = 0

    for index in range(points * (points - 1) // 2):
        place = place_of(keys[index])
        u, v = ends(pairs.edges[place])
        common = neighbours[u] & neighbours[v]
        if common:
            rank = living
            while rank > 0:
                rank -= 1
                slot = slots[unsigned(rank)]
                odd = (cocycles[slot, u] ^ cocycles[slot, v]) & common
                joins = int(odd == common)
                cocycles[slot, u] |= joins << v
                cocycles[slot, v] |= joins << u
                if odd != common * joins:
                    _eliminate(state, rank, living, u, v, odd, common ^ odd)
                    living -= 1
                    bars[count, 0], bars[count, 1] = births[slot], math.sqrt(squares[place])
                    count += bars[count, 0] < bars[count, 1]
        elif component[u] != component[v]:
            union = component[u] | component[v]
            for vertex in range(points):
                component[vertex] |= union if component[vertex] & union else 0
            deaths[merges] = math.sqrt(squares[place])
            merges += 1
        else:
            slot = slots[living]
            living += 1
            for vertex in range(WORD):
                cocycles[slot, vertex] = 0
            cocycles[slot, u], cocycles[slot, v], births[slot] = 1 << v, 1 << u, math.sqrt(squares[place])
        neighbours[u] |= 1 << v
        neighbours[v] |= 1 << u
        if neighbours[u] == everyone or neighbours[v] == everyone:
            break  # the complex is a cone: all loops have died, and no more are born
    return count


@routine
def _eliminate(state: _State, rank: int, living: int, u: int, v: int, odd: int, even: int) -> None:
    """Add the dying cocycle to each older one that is odd on a square just filled, and free its slot."""
    cocycles, slots = state.cocycles, state.slots
    dying, a, b = slots[rank], odd & -odd, even & -even
    for older in slots[:rank]:
        demands = cocycles[older, u] ^ cocycles[older, v]
        if (demands & a != 0) != (demands & b != 0):
            for vertex in range(WORD):
                cocycles[older, vertex] ^= cocycles[dying, vertex]
    for younger in range(rank + 1, living):
        slots[younger - 1] = slots[younger]
    slots[living - 1] = dying
