"""The living loops, each as a cocycle over Z/2: a set of edges, stored as one bitset per vertex.

A *row* is the bitset of one loop at one vertex, and exists only if the loop touches that vertex. Noise has
thousands of loops that touch a few vertices each, and a periodic signal one that touches many, so rows
come from a common pool. Each is on two linked lists: its vertex's, youngest loop first, and its loop's ring.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.topology.chunks import CHUNK, empty_chunk, load, only_one, store
from workbench.topology.compilation import routine

NO_ROW: Any = np.uint32(0)
"""Ends every list. Its bits are zero, so it also stands for any row that a loop lacks."""


class OutOfRoom(Exception):
    """A kernel needs larger arrays than it was given."""


class Cocycles(NamedTuple):
    """A loop is named by 1 + the position of its birth edge, so younger loops have larger names."""

    youngest: NDArray[np.uint32]  # by vertex: the row of the youngest loop that touches it
    bookmark: NDArray[np.uint32]  # by vertex: where the last addition left off
    loop: NDArray[np.uint32]  # by row, as are the next four
    vertex: NDArray[np.uint32]
    older: NDArray[np.uint32]  # the next row at the same vertex; for a free row, the next free row
    ring: NDArray[np.uint32]  # the next row of the same loop
    bits: NDArray[np.uint64]  # (rows, words)
    pool: NDArray[np.uint32]  # the first free row, and how many rows have ever been used


def allocate_cocycles(points: int, words: int, rows: int) -> Cocycles:
    """Return uninitialised room for this many rows; pages that no row reaches cost no memory."""
    loop, vertex, older, ring = np.empty((4, rows), np.uint32)
    bits = np.empty((rows, words), np.uint64)
    return Cocycles(
        np.empty(points, np.uint32),
        np.empty(points, np.uint32),
        loop,
        vertex,
        older,
        ring,
        bits,
        np.empty(2, np.uint32),
    )


@routine
def clear_cocycles(z: Cocycles) -> None:
    for vertex in range(len(z.youngest)):
        z.youngest[vertex] = NO_ROW
    for word in range(z.bits.shape[1]):
        z.bits[NO_ROW, word] = 0
    z.loop[NO_ROW] = 0
    z.pool[0], z.pool[1] = NO_ROW, 1


@routine
def row_at(z: Cocycles, vertex: int, loop: int, sibling: int) -> int:
    """Return a loop's row at a vertex, adding an empty one to the ring of `sibling` if there is none."""
    return _row_after(z, NO_ROW, vertex, loop, sibling)


@routine
def _row_after(z: Cocycles, younger: int, vertex: int, loop: int, sibling: int) -> int:
    """Do as `row_at`, searching only after the row `younger`."""
    older = z.older[younger] if younger else z.youngest[vertex]
    while z.loop[older] > loop:
        younger, older = older, z.older[older]
    if z.loop[older] == loop:
        return older

    row = z.pool[0]
    if row != NO_ROW:
        z.pool[0] = z.older[row]
    else:
        row = z.pool[1]
        if row == len(z.loop):
            raise OutOfRoom
        z.pool[1] += 1
    for word in range(0, z.bits.shape[1], CHUNK):
        store(z.bits, row, word, empty_chunk())
    z.loop[row], z.vertex[row], z.older[row] = loop, vertex, older
    if younger == NO_ROW:
        z.youngest[vertex] = row
    else:
        z.older[younger] = row
    if sibling == NO_ROW:
        z.ring[row] = row
    else:
        z.ring[row], z.ring[sibling] = z.ring[sibling], row
    return row


@routine
def next_loop(z: Cocycles, at_u: int, at_v: int) -> tuple[int, int, int, int]:
    """Walk two vertices' lists together: return the next loop's row at each, and the rest of each list."""
    loop = max(z.loop[at_u], z.loop[at_v])
    row_u = at_u if z.loop[at_u] == loop else NO_ROW
    row_v = at_v if z.loop[at_v] == loop else NO_ROW
    return row_u, row_v, z.older[at_u] if row_u else at_u, z.older[at_v] if row_v else at_v


@routine
def add_cocycle(z: Cocycles, source: int, target: int, again: bool) -> None:
    """Add the cocycle that owns the row `source` to an older one that owns the row `target`.

    With `again`, the last call added it to a younger target, and each vertex's list is searched from there.
    """
    row = source
    while True:
        vertex = z.vertex[row]
        total = _row_after(z, z.bookmark[vertex] if again else row, vertex, z.loop[target], target)
        z.bookmark[vertex] = total
        for word in range(0, z.bits.shape[1], CHUNK):
            store(z.bits, total, word, only_one(load(z.bits, total, word), load(z.bits, row, word)))
        row = z.ring[row]
        if row == source:
            return


@routine
def remove_cocycle(z: Cocycles, first: int) -> None:
    """Free every row of the cocycle that owns the row `first`."""
    row = first
    while True:
        vertex = z.vertex[row]
        younger = z.youngest[vertex]
        if younger == row:
            z.youngest[vertex] = z.older[row]
        else:
            while z.older[younger] != row:
                younger = z.older[younger]
            z.older[younger] = z.older[row]
        z.older[row], z.pool[0] = z.pool[0], row
        row = z.ring[row]
        if row == first:
            return
