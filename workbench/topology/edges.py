"""Putting edges in order of length, no more finely than the sweep needs.

Edges are dealt into buckets by the bits of their lengths, which order as the lengths do. That is a
logarithmic scale without a division, so denormal and huge lengths need no special care. Neighbouring
buckets form *groups*, and only a group in which something can happen is ever sorted. Every step is stable:
equally long edges stay in the order of the rows of the matrix.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.topology.compilation import routine
from workbench.topology.lanes import LANES, add, is_less, load, splat, store

Edges = NDArray[np.uint32]
"""Each edge is u << VERTEX_BITS | v, with u < v."""

Lengths = NDArray[np.float64]
"""The length of the edge uv is at [u, v], for u < v. Nothing else in the matrix is read."""

VERTEX_BITS = 16
GROUP = 2 * LANES
"""The most edges that `sort_group` takes."""

_EDGES_PER_BUCKET = 4
_MAX_BUCKETS = 1 << 13
_FINEST_RANGE = 24 << 52  # 24 octaves; shorter edges share the first bucket
_MAX_DEPTH = 22


class Order(NamedTuple):
    edges: Edges
    spare: Edges  # where a group waits while it is rearranged
    cuts: NDArray[np.uint32]  # a stack of the ends of the groups still to come, the nearest on top
    buckets: NDArray[np.uint32]
    eccentricity: NDArray[np.int64]
    ranking: NDArray[np.float64]  # (2, GROUP): a group's lengths and their ranks


def allocate_order(points: int) -> Order:
    pairs = points * (points - 1) // 2
    buckets = min(pairs, _MAX_BUCKETS) + 2
    return Order(
        np.empty(pairs, np.uint32),
        np.empty(pairs, np.uint32),
        np.empty(pairs + 2, np.uint32),
        np.empty(buckets + GROUP, np.uint32),
        np.empty(points, np.int64),
        np.empty((2, GROUP)),
    )


@routine
def ends(edge: int) -> tuple[int, int]:
    return np.uint32(edge >> VERTEX_BITS), np.uint32(edge & ((1 << VERTEX_BITS) - 1))


@routine
def length_of(lengths: Lengths, edge: int) -> float:
    u, v = ends(edge)
    return lengths[u, v]


@routine
def _key(length: float) -> int:
    """Return the bits of a length, without the sign that -0.0 has."""
    return np.float64(abs(length)).view(np.int64)


@routine
def _bucket(key: int, low: int, shift: int) -> int:
    return np.uint64(max(key - low, 0) >> shift)


@routine
def _shift(width: int, edges: int) -> int:
    """Return the power of two that divides a range of keys into enough buckets for this many edges."""
    buckets = min(edges // _EDGES_PER_BUCKET + 2, _MAX_BUCKETS)
    shift = 0
    for step in (32, 16, 8, 4, 2, 1):
        if width >> (shift + step - 1) >= buckets:
            shift += step
    return shift


@routine
def _cut_groups(order: Order, buckets: int, stop: int, top: int) -> int:
    """Turn the counts of buckets into their starts, push the ends of their groups, and return the new top."""
    group_stop = order.cuts[top]
    for step in range(buckets):
        bucket = np.uint64(buckets - 1 - step)
        start = stop - order.buckets[bucket]
        order.buckets[bucket] = start
        full = (group_stop - start > GROUP) & (stop < group_stop) & (start < stop)
        order.cuts[np.uint64(top + 1)] = stop
        top += full
        group_stop = stop if full else group_stop
        stop = start
    return top


@routine
def _key_range(order: Order, lengths: Lengths) -> tuple[int, int]:
    """Return the keys of the shortest edge and of the enclosing radius, min_u max_v |uv|."""
    eccentricity = order.eccentricity
    points = len(eccentricity)
    for u in range(points):
        eccentricity[u] = 0
    shortest = radius = _key(np.inf)
    for u in range(points):
        furthest = eccentricity[u]
        for v in range(np.uint64(u + 1), np.uint64(points)):
            key = _key(lengths[u, v])
            eccentricity[v] = max(eccentricity[v], key)
            furthest, shortest = max(furthest, key), min(shortest, key)
        radius = min(radius, furthest)
    return shortest, radius


@routine
def deal_edges(order: Order, lengths: Lengths) -> tuple[float, int]:
    """Group the edges that are shorter than the enclosing radius. Return it, and the top of `order.cuts`."""
    points = len(order.eccentricity)
    shortest, radius = _key_range(order, lengths)
    width = min(max(radius - shortest, 0), _FINEST_RANGE)
    shift = _shift(width, len(order.edges))
    # The buckets end exactly at the radius; one more takes all the edges that are never swept.
    beyond = (width >> shift) + 1
    low = radius - (beyond << shift)
    for bucket in range(beyond + 1):
        order.buckets[bucket] = 0
    for u in range(points):
        for v in range(np.uint64(u + 1), np.uint64(points)):
            order.buckets[_bucket(min(_key(lengths[u, v]), radius), low, shift)] += 1
    count = len(order.edges) - order.buckets[beyond]
    order.cuts[0] = order.buckets[beyond] = count
    top = _cut_groups(order, beyond, count, 0)
    for u in range(points):
        for v in range(np.uint64(u + 1), np.uint64(points)):
            bucket = _bucket(min(_key(lengths[u, v]), radius), low, shift)
            position = order.buckets[bucket]
            order.buckets[bucket] = position + 1
            order.edges[position] = np.uint64(u << VERTEX_BITS) | v
    return np.int64(radius).view(np.float64), top


@routine
def split_group(order: Order, lengths: Lengths, start: int, top: int) -> int:
    """Deal the topmost group into smaller ones, and return the new top: the same if all its edges are equal."""
    stop = np.int64(order.cuts[top])
    low, high = _key(np.inf), 0
    for index in range(stop - start):
        edge = order.spare[index] = order.edges[np.uint64(start + index)]
        key = _key(length_of(lengths, edge))
        low, high = min(low, key), max(high, key)
    if low == high:
        return top
    shift = _shift(high - low, stop - start)
    buckets = ((high - low) >> shift) + 1
    for bucket in range(buckets):
        order.buckets[bucket] = 0
    for index in range(stop - start):
        order.buckets[_bucket(_key(length_of(lengths, order.spare[index])), low, shift)] += 1
    top = _cut_groups(order, buckets, stop, top)
    for index in range(stop - start):
        edge = order.spare[index]
        bucket = _bucket(_key(length_of(lengths, edge)), low, shift)
        position = order.buckets[bucket]
        order.buckets[bucket] = position + 1
        order.edges[position] = edge
    return top


@routine
def sort_group(order: Order, lengths: Lengths, start: int, stop: int) -> None:
    """Sort at most GROUP edges by counting the shorter ones: many comparisons, but no branch to mispredict."""
    ranking, ties = order.ranking, order.buckets
    for index in range(stop - start):
        edge = order.spare[index] = order.edges[np.uint64(start + index)]
        ranking[0, index] = length_of(lengths, edge)
    for index in range(GROUP):
        ties[index] = 0
    first, second = load(ranking, 0, 0), load(ranking, 0, LANES)
    first_ranks = second_ranks = splat(0.0)
    for index in range(stop - start):
        length = splat(ranking[0, index])
        first_ranks = add(first_ranks, is_less(length, first))
        second_ranks = add(second_ranks, is_less(length, second))
    store(ranking, 1, 0, first_ranks)
    store(ranking, 1, LANES, second_ranks)
    for index in range(stop - start):
        rank = np.uint32(np.int32(ranking[1, index]))
        order.edges[np.uint64(start + rank + ties[rank])] = order.spare[index]
        ties[rank] += 1
