"""Rips H0 and H1 in one sweep over the edges, by increasing length.

Carrying the living classes on the edges, and looking only where they are, is the idea of RedZeD
(Kapulkin and Kershaw, arXiv 2606.06310). Here the graph and the classes are bitsets.

The sweep never sees a length. It names each event by its edge's position in the order.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.topology.chunks import CHUNK, Chunk, both, either, is_empty, load, only_one, word_of, words_for
from workbench.topology.cocycles import (
    NO_ROW,
    Cocycles,
    OutOfRoom,
    add_cocycle,
    allocate_cocycles,
    clear_cocycles,
    next_loop,
    remove_cocycle,
    row_at,
)
from workbench.topology.compilation import routine, unsigned
from workbench.topology.edges import Edges, ends

_MERGES, _LOOPS = 0, 1


class Graph(NamedTuple):
    """The edges met so far. Vertex v is the bit `mask[v]` of the word `word[v]` in every bitset."""

    neighbours: NDArray[np.uint64]  # (points, words)
    word: NDArray[np.uint32]
    mask: NDArray[np.uint64]
    parent: NDArray[np.uint32]  # a union-find forest of the components


class Events(NamedTuple):
    """What has happened so far, as positions of edges."""

    merges: NDArray[np.uint32]  # (points - 1,) deaths of components
    loops: NDArray[np.uint32]  # (room, 2) births and deaths of loops
    counts: NDArray[np.uint32]  # how many of each


class Sweep(NamedTuple):
    graph: Graph
    cocycles: Cocycles
    events: Events


def sweep_bytes(points: int, room: int) -> int:
    """Return about how much memory `allocate_sweep` asks for."""
    return room * 8 * (words_for(points) + 3)


def allocate_sweep(points: int, room: int) -> Sweep:
    """Return the uninitialised state of a sweep, with room for this many cocycle rows and as many bars."""
    words = words_for(points)
    word, parent = np.empty((2, points), np.uint32)
    return Sweep(
        Graph(np.empty((points, words), np.uint64), word, np.empty(points, np.uint64), parent),
        allocate_cocycles(points, words, room),
        Events(np.empty(points - 1, np.uint32), np.empty((room, 2), np.uint32), np.empty(2, np.uint32)),
    )


@routine
def start_sweep(sweep: Sweep) -> None:
    graph = sweep.graph
    points, words = graph.neighbours.shape
    # Dealing the vertices out over the words makes the first chunk a sample of the whole cloud, so
    # that the search for a common neighbour nearly always ends there.
    for word in range(words):
        for bit in range((points - word + words - 1) // words):
            vertex = bit * words + word
            graph.word[vertex], graph.mask[vertex], graph.parent[vertex] = word, 1 << bit, vertex
        for vertex in range(points):
            graph.neighbours[vertex, word] = 0
    clear_cocycles(sweep.cocycles)
    sweep.events.counts[_MERGES] = sweep.events.counts[_LOOPS] = 0


@routine
def end_of_quiet(sweep: Sweep, edges: Edges, start: int, stop: int) -> int:
    """Return the position of the first edge that may be an event or join a cocycle, or else `stop`."""
    youngest = sweep.cocycles.youngest
    for position in range(start, stop):
        u, v = ends(edges[unsigned(position)])
        if youngest[u] | youngest[v] or not _share_neighbour(sweep.graph, u, v):
            return position
    return stop


@routine
def add_quiet(sweep: Sweep, edges: Edges, start: int, stop: int) -> None:
    """Add edges that `end_of_quiet` has passed. Their order does not matter."""
    for position in range(unsigned(start), unsigned(stop)):
        u, v = ends(edges[position])
        _connect(sweep.graph, u, v)


@routine
def add_in_order(sweep: Sweep, edges: Edges, start: int, stop: int) -> None:
    """Add sorted edges, recording the events."""
    graph, z, events = sweep
    for position in range(unsigned(start), unsigned(stop)):
        u, v = ends(edges[position])
        if _share_neighbour(graph, u, v):
            _extend_cocycles(graph, z, events, u, v, position)
        elif _unite(graph.parent, u, v):
            events.merges[events.counts[_MERGES]] = position
            events.counts[_MERGES] += 1
        else:
            loop: Any = np.uint32(position + 1)
            row = row_at(z, u, loop, NO_ROW)
            _include_edge(graph, z, u, v, row, row_at(z, v, loop, row))
        _connect(graph, u, v)


@routine
def finish_sweep(sweep: Sweep, position: int) -> int:
    """End all that lives at the enclosing radius, where the complex is a cone. Return the count of loops."""
    _, z, events = sweep
    for merge in range(events.counts[_MERGES], len(events.merges)):
        events.merges[merge] = position
    for vertex in range(len(z.youngest)):
        while z.youngest[vertex] != NO_ROW:
            _end_loop(z, events, z.youngest[vertex], unsigned(position))
    return events.counts[_LOOPS]


@routine
def _common(graph: Graph, u: int, v: int, word: int) -> Chunk:
    return both(load(graph.neighbours, u, word), load(graph.neighbours, v, word))


@routine
def _share_neighbour(graph: Graph, u: int, v: int) -> bool:
    word = 0
    while is_empty(_common(graph, u, v, word)):
        word += CHUNK
        if word == graph.neighbours.shape[1]:
            return False
    return True


@routine
def _connect(graph: Graph, u: int, v: int) -> None:
    graph.neighbours[u, graph.word[v]] |= graph.mask[v]
    graph.neighbours[v, graph.word[u]] |= graph.mask[u]


@routine
def _include_edge(graph: Graph, z: Cocycles, u: int, v: int, row_u: int, row_v: int) -> None:
    z.bits[row_u, graph.word[v]] |= graph.mask[v]
    z.bits[row_v, graph.word[u]] |= graph.mask[u]


@routine
def _root(parent: NDArray[np.uint32], vertex: int) -> int:
    while parent[vertex] != vertex:
        parent[vertex] = parent[parent[vertex]]
        vertex = parent[vertex]
    return vertex


@routine
def _unite(parent: NDArray[np.uint32], u: int, v: int) -> bool:
    root_u, root_v = _root(parent, u), _root(parent, v)
    parent[root_v] = root_u
    return root_u != root_v


@routine
def _extend_cocycles(graph: Graph, z: Cocycles, events: Events, u: int, v: int, position: int) -> None:
    """Give each loop that touches u or v its value on the edge uv, or end it if it can have none.

    A cocycle is even on every triangle, so each common neighbour w demands z(uv) = z(uw) + z(vw).
    """
    at_u, at_v = z.youngest[u], z.youngest[v]
    while at_u | at_v:
        row_u, row_v, at_u, at_v = next_loop(z, at_u, at_v)
        odd, even = _demands(graph, z, u, v, row_u, row_v, 0)
        for word in range(CHUNK, z.bits.shape[1], CHUNK):
            odd_here, even_here = _demands(graph, z, u, v, row_u, row_v, word)
            odd, even = either(odd, odd_here), either(even, even_here)
        if is_empty(odd):
            continue
        row = max(row_u, row_v)
        loop = z.loop[row]
        if is_empty(even):
            row_u = row_u if row_u else row_at(z, u, loop, row)
            row_v = row_v if row_v else row_at(z, v, loop, row)
            _include_edge(graph, z, u, v, row_u, row_v)
        else:
            _eliminate(graph, z, u, v, row_u, row_v, at_u, at_v)
            _end_loop(z, events, row, position)
            # Elimination may have given the older loops new rows at u and v.
            at_u, at_v = _older_than(z, u, loop), _older_than(z, v, loop)


@routine
def _demands(
    graph: Graph, z: Cocycles, u: int, v: int, row_u: int, row_v: int, word: int
) -> tuple[Chunk, Chunk]:
    """Return one chunk of the common neighbours that demand 1 of a cocycle, and of those that demand 0."""
    common = _common(graph, u, v, word)
    odd = both(common, only_one(load(z.bits, row_u, word), load(z.bits, row_v, word)))
    return odd, only_one(common, odd)


@routine
def _eliminate(
    graph: Graph, z: Cocycles, u: int, v: int, row_u: int, row_v: int, at_u: int, at_v: int
) -> None:
    """Add a dying cocycle to each older one that is, like it, odd on a square that has just been filled."""
    # The square is u, a, v, b, for a neighbour a that demands 1 and a neighbour b that demands 0.
    word_a = word_b = 0
    a = b = unsigned(0)
    for first in range(0, z.bits.shape[1], CHUNK):
        odd_chunk, even_chunk = _demands(graph, z, u, v, row_u, row_v, first)
        for index in range(CHUNK):
            odd, even = word_of(odd_chunk, index), word_of(even_chunk, index)
            if odd:
                word_a, a = first + index, odd & -odd
            if even:
                word_b, b = first + index, even & -even
    dying, again = max(row_u, row_v), False
    while at_u | at_v:
        row_u, row_v, at_u, at_v = next_loop(z, at_u, at_v)
        through_a = (z.bits[row_u, word_a] ^ z.bits[row_v, word_a]) & a
        through_b = (z.bits[row_u, word_b] ^ z.bits[row_v, word_b]) & b
        if (through_a != 0) != (through_b != 0):
            add_cocycle(z, dying, max(row_u, row_v), again)
            again = True


@routine
def _older_than(z: Cocycles, vertex: int, loop: int) -> int:
    row = z.youngest[vertex]
    while z.loop[row] > loop:
        row = z.older[row]
    return row


@routine
def _end_loop(z: Cocycles, events: Events, row: int, position: int) -> None:
    count = events.counts[_LOOPS]
    if count == len(events.loops):
        raise OutOfRoom
    events.loops[count, 0], events.loops[count, 1] = z.loop[row] - 1, position
    events.counts[_LOOPS] += 1
    remove_cocycle(z, row)
