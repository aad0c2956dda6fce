"""Rips H1 of many small clouds at once, over any small prime field.

Edges arrive in order, and each living loop is a cocycle, held as an antisymmetric matrix. An edge that closes
triangles gives every cocycle one value for each of them; a cocycle whose values disagree dies.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core.errors import PhonotopeError
from workbench.topology.barcode import Bars
from workbench.topology.compilation import kernel, routine, unsigned

MAX_POINTS = 64
PRIMES = (2, 3, 5, 7, 11, 13)


class _State(NamedTuple):
    neighbours: NDArray[np.uint8]  # (points, MAX_POINTS): all ones where there is an edge
    degrees: NDArray[np.int64]
    component: NDArray[np.int64]
    cocycles: NDArray[np.uint8]  # (slots, points, MAX_POINTS)
    births: NDArray[np.float64]  # by slot
    slots: NDArray[np.uint64]  # those of the living loops, oldest first, then the free ones


def loops_over_field(squares: NDArray[np.floating], prime: int) -> tuple[Bars, NDArray[np.int64]]:
    """Return the loops of all clouds, one cloud after another, and the cloud that each belongs to.

    Args:
        squares: (clouds, points, points) squared distances, with at most `MAX_POINTS` points.
        prime: The order of the field, one of `PRIMES`.
    """
    clouds, points, _ = squares.shape
    if points > MAX_POINTS or prime not in PRIMES:
        raise PhonotopeError(f"This takes at most {MAX_POINTS} points, and a prime up to {PRIMES[-1]}.")
    u, v = np.triu_indices(points, 1)
    # Positive floats sort as their bits do, and NumPy sorts plain integers with vector instructions.
    keys = np.abs(squares[:, u, v], dtype=np.float32, order="C").view(np.uint32).astype(np.uint64)
    keys <<= 32
    keys |= (u << 8 | v).astype(np.uint64)
    keys.sort()
    lengths = np.sqrt((keys >> 32).astype(np.uint32).view(np.float32))

    most = points * points // 4  # edges that give birth form no triangle, so Mantel's theorem bounds them
    state = _State(
        np.empty((points, MAX_POINTS), np.uint8),
        np.empty(points, np.int64),
        np.empty(points, np.int64),
        np.empty((most, points, MAX_POINTS), np.uint8),
        np.empty(most),
        np.arange(most, dtype=np.uint64),
    )
    bars, counts = np.empty((clouds * most, 2)), np.empty(clouds, np.int64)
    used = _sweep_clouds(state, keys, lengths, np.uint8(prime), bars, counts)
    return bars[:used].copy(), np.repeat(np.arange(clouds), counts)


@kernel
def _sweep_clouds(
    state: _State,
    keys: NDArray[np.uint64],
    lengths: NDArray[np.float32],
    prime: np.uint8,
    bars: Bars,
    counts: NDArray[np.int64],
) -> int:
    used = 0
    for cloud in range(len(keys)):
        counts[cloud] = _sweep(state, keys[cloud], lengths[cloud], prime, bars[used:])
        used += counts[cloud]
    return used


@routine
def _sweep(
    state: _State, keys: NDArray[np.uint64], lengths: NDArray[np.float32], prime: np.uint8, bars: Bars
) -> int:
    neighbours, degrees, component, cocycles, births, slots = state
    _clear(neighbours)
    for vertex in range(len(component)):
        degrees[vertex], component[vertex] = 0, vertex
    living = count = 0

    for index in range(len(keys)):
        u, v = keys[index] >> unsigned(8) & unsigned(255), keys[index] & unsigned(255)
        apex = np.uint8(0)
        for w in range(MAX_POINTS):
            apex = max(apex, np.uint8(np.uint8(w + 1) & neighbours[u, w] & neighbours[v, w]))
        if apex:
            for slot in slots[:living]:
                _set(cocycles[slot], u, v, _around(cocycles[slot], u, v, int(apex) - 1, prime), prime)
            for rank in range(living - 1, -1, -1):
                slot = slots[rank]
                if _disagrees(cocycles[slot], neighbours, u, v, prime):
                    _eliminate(state, rank, living, u, v, prime)
                    living -= 1
                    bars[count, 0], bars[count, 1] = births[slot], lengths[index]
                    count += bars[count, 0] < bars[count, 1]
        elif component[u] != component[v]:
            joining, joined = component[u], component[v]
            for vertex in range(len(component)):
                component[vertex] = joined if component[vertex] == joining else component[vertex]
        else:
            slot = slots[living]
            living += 1
            _clear(cocycles[slot])
            _set(cocycles[slot], u, v, np.uint8(1), prime)
            births[slot] = lengths[index]
        neighbours[u, v] = neighbours[v, u] = 255
        degrees[u] += 1
        degrees[v] += 1
        if max(degrees[u], degrees[v]) == len(degrees) - 1:
            break  # the complex is a cone: all loops have died, and no more are born
    return count


@routine
def _clear(matrix: NDArray[np.uint8]) -> None:
    for row in range(len(matrix)):
        for column in range(MAX_POINTS):
            matrix[row, column] = 0


@routine
def _set(cocycle: NDArray[np.uint8], u: int, v: int, value: np.uint8, prime: np.uint8) -> None:
    cocycle[u, v], cocycle[v, u] = value, prime - value if value else 0


@routine
def _around(cocycle: NDArray[np.uint8], u: int, v: int, w: int, prime: np.uint8) -> np.uint8:
    """The sum along the path from u through w to v. Bytes wrap, so the lesser of the two is the residue."""
    difference = np.uint8(cocycle[u, w] - cocycle[v, w])
    return min(difference, np.uint8(difference + prime))


@routine
def _disagrees(
    cocycle: NDArray[np.uint8], neighbours: NDArray[np.uint8], u: int, v: int, prime: np.uint8
) -> bool:
    value, differences = cocycle[u, v], np.uint8(0)
    for w in range(MAX_POINTS):
        difference = (_around(cocycle, u, v, w, prime) ^ value) & neighbours[u, w] & neighbours[v, w]
        differences = np.uint8(differences | difference)
    return bool(differences)


@routine
def _eliminate(state: _State, rank: int, living: int, u: int, v: int, prime: np.uint8) -> None:
    """Add the dying cocycle to each older one until that agrees on a triangle where it does not."""
    neighbours, cocycles, slots = state.neighbours, state.cocycles, state.slots
    freed = slots[rank]
    dying, w = cocycles[freed], 0
    while not (neighbours[u, w] & neighbours[v, w]) or _around(dying, u, v, w, prime) == dying[u, v]:
        w += 1
    for slot in slots[:rank]:
        older = cocycles[slot]
        while _around(older, u, v, w, prime) != older[u, v]:
            for row in range(len(older)):
                for column in range(MAX_POINTS):
                    total = np.uint8(older[row, column] + dying[row, column])
                    older[row, column] = min(total, np.uint8(total - prime))
    for younger in range(rank + 1, living):
        slots[younger - 1] = slots[younger]
    slots[living - 1] = freed
