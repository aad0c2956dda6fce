"""Spanning trees of attention maps, whose edges are the bars of H0, and other sums over the maps."""

from typing import Any, NamedTuple

import numpy as np
from numba.core import types
from numpy.typing import NDArray

from workbench.topology.compilation import kernel, routine, unsigned
from workbench.topology.lanes import LANES, padded
from workbench.topology.vectors import Vector, elementwise, intrinsic, loader, storer

Floats = NDArray[np.float32]

_SINGLES = Vector(types.float32, LANES)
_load, _store = loader(_SINGLES), storer(_SINGLES)
_add = elementwise(_SINGLES, lambda builder, a, b: builder.fadd(a, b))
_least = elementwise(_SINGLES, lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b))
_ROWS_AT_ONCE = 4


class Tree(NamedTuple):
    """A minimum spanning tree. Each edge is as long as one finite bar of H0."""

    ends: NDArray[np.int32]
    """(edges, 2)"""
    lengths: Floats


def spanning_tree(distances: NDArray[np.floating]) -> Tree:
    """Of a symmetric matrix of finite distances, none negative."""
    points = len(distances)
    lengths, joined = np.empty(points - 1, np.float32), np.empty(points - 1, np.int32)
    matrix = np.ascontiguousarray(distances, np.float32)
    _prim(matrix.view(np.uint32), np.empty((2, points), np.uint32), lengths.view(np.uint32), joined)
    order = np.concatenate([[0], joined]).astype(np.int32)
    # Each point was joined to the nearest of those before it.
    to_earlier = np.where(np.tri(points, k=-1, dtype=bool), matrix[np.ix_(order, order)], np.inf)
    return Tree(np.column_stack([order[to_earlier[1:].argmin(axis=1)], joined]), lengths)


def link_distances(attention: Floats) -> Floats:
    """Two frames are near if either attends to the other."""
    return np.maximum(1 - np.maximum(attention, attention.T), 0)


def head_bars(maps: Floats) -> tuple[Floats, Floats]:
    """The H0 bars, (heads, frames - 1), of `link_distances` and of the rows under the L1 distance.

    `maps` is (heads, frames, frames), and each row sums to 1.
    """
    heads, frames, _ = maps.shape
    bars = np.empty((2, heads, frames - 1), np.float32)
    columns, shared, distances = np.zeros((3, padded(frames), padded(frames)), np.float32)
    scratch = np.empty((2, frames), np.uint32), np.empty(frames - 1, np.int32)
    for attention, links, rows in zip(np.ascontiguousarray(maps), *bars.view(np.uint32), strict=True):
        _fill_links(attention, columns, distances)
        _prim(distances.view(np.uint32), scratch[0], links, scratch[1])
        _fill_row_distances(columns, frames, shared, distances)
        _prim(distances.view(np.uint32), scratch[0], rows, scratch[1])
    return bars[0], bars[1]


@intrinsic
def _splat(_typing: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        lanes = context.get_constant_null(_SINGLES)
        for lane in range(LANES):
            lanes = builder.insert_element(lanes, arguments[0], context.get_constant(types.int32, lane))
        return lanes

    return _SINGLES(types.float32), emit


@kernel
def _fill_links(attention: Floats, columns: Floats, distances: Floats) -> None:
    """Also leaves the transposed map in `columns`."""
    frames, zero, one = len(attention), np.float32(0), np.float32(1)
    for i in range(frames):
        for j in range(frames):
            columns[i, j] = attention[j, i]
        for j in range(frames):
            distances[i, j] = max(one - max(attention[i, j], columns[i, j]), zero)


@routine
def _sum_shared(columns: Floats, frames: int, i: int, j: int, shared: Floats) -> None:
    """The mass that each of four rows from `i` has in common with each of LANES rows from `j`."""
    first = second = third = fourth = _splat(0.0)
    for k in range(frames):
        others = _load(columns, k, j)
        first = _add(first, _least(others, _splat(columns[k, unsigned(i)])))
        second = _add(second, _least(others, _splat(columns[k, unsigned(i + 1)])))
        third = _add(third, _least(others, _splat(columns[k, unsigned(i + 2)])))
        fourth = _add(fourth, _least(others, _splat(columns[k, unsigned(i + 3)])))
    _store(shared, i, j, first)
    _store(shared, i + 1, j, second)
    _store(shared, i + 2, j, third)
    _store(shared, i + 3, j, fourth)


@kernel
def _fill_row_distances(columns: Floats, frames: int, shared: Floats, distances: Floats) -> None:
    # Rows that sum to 1 are 2 - 2 Σ min(a, b) apart, which takes a third less work than Σ |a - b|.
    for i in range(0, frames, _ROWS_AT_ONCE):
        for j in range(0, i + 1, LANES):
            _sum_shared(columns, frames, i, j, shared)
    zero, two = np.float32(0), np.float32(2)
    for i in range(frames):
        for j in range(i):
            distances[i, j] = distances[j, i] = max(two - two * shared[i, j], zero)


@kernel
def _prim(
    distances: NDArray[np.uint32],
    outside: NDArray[np.uint32],
    lengths: NDArray[np.uint32],
    joined: NDArray[np.int32],
) -> None:
    """Grow a tree from point 0. Distances come as their bits, which sort alike and need no branches."""
    points, gaps = outside[0], outside[1]
    for place in range(len(lengths)):
        points[place], gaps[place] = place + 1, 0xFFFFFFFF
    newest = unsigned(0)
    for edge in range(len(lengths)):
        left, best = len(lengths) - edge, unsigned(0xFFFFFFFFFFFFFFFF)
        for place in range(left):
            gaps[place] = gap = min(gaps[place], distances[newest, points[place]])
            best = min(best, unsigned(gap) << unsigned(32) | unsigned(place))
        nearest = best & unsigned(0xFFFFFFFF)
        newest = unsigned(points[nearest])
        lengths[edge], joined[edge] = gaps[nearest], newest
        points[nearest], gaps[nearest] = points[left - 1], gaps[left - 1]
