"""Putting edges in order of length, no more finely than the sweep needs.

Edges are dealt into buckets by the bits of their lengths, which order as the lengths do. That is a
logarithmic scale without a division, so denormal and huge lengths need no special care. Neighbouring
buckets form *groups*, and only a group in which something can happen is ever sorted. Every step is stable:
equally long edges stay in the order of the rows of the matrix.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.topology.compilation import routine, signed, unsigned
from workbench.topology.lanes import LANES, add, is_less, load, splat, store

Edges = NDArray[np.uint32]
"""Each edge is u << VERTEX_BITS | v."""

Lengths = NDArray[np.float64]
"""The length of the edge uv is at [u, v], for u < v. Nothing else in the matrix is read."""

VERTEX_BITS = 16
GROUP = 2 * LANES
"""The most edges that `sort_group` takes."""

_EDGES_PER_BUCKET = 8
_MAX_BUCKETS = 1 << 15
_SPARE_BUCKETS = 16  # with only one, each edge of a long run would wait for the count of the one before
_FINEST_RANGE = 8 << 52  # eight octaves below the radius; shorter edges share the first bucket


class Order(NamedTuple):
    edges: Edges
    waiting: Edges  # edges that are being rearranged
    labels: NDArray[np.uint16]  # the bucket of each edge that is being dealt
    buckets: NDArray[np.uint32]  # first how many edges each holds, then where its next one goes
    cuts: NDArray[np.uint32]  # a stack of the ends of the groups still to come, the nearest on top
    eccentricity: NDArray[np.int64]  # by vertex: the key of its longest edge
    ranking: NDArray[np.float64]  # (2, GROUP): a group's lengths, and their ranks


def allocate_order(points: int) -> Order:
    pairs = points * (points - 1) // 2
    return Order(
        np.empty(pairs, np.uint32),
        np.empty(pairs, np.uint32),
        np.empty(pairs, np.uint16),
        np.empty(min(pairs, _MAX_BUCKETS) + GROUP, np.uint32),
        np.empty(pairs + 2, np.uint32),
        np.empty(points, np.int64),
        np.zeros((2, GROUP)),
    )


@routine
def ends(edge: int) -> tuple[int, int]:
    return signed(edge) >> VERTEX_BITS, signed(edge) & ((1 << VERTEX_BITS) - 1)


@routine
def length_of(lengths: Lengths, edge: int) -> float:
    """Return the length of an edge that has u < v."""
    u, v = ends(edge)
    return lengths[u, v]


@routine
def _key(length: float) -> int:
    """Return the bits of a length, without the sign that -0.0 has."""
    return signed(np.float64(abs(length)).view(np.int64))


@routine
def _shift(width: int, edges: int) -> int:
    """Return the least shift that brings a range of keys within the number of buckets for this many edges."""
    buckets = min(edges // _EDGES_PER_BUCKET + 2, _MAX_BUCKETS)
    shift = 0
    for step in (32, 16, 8, 4, 2, 1):
        if width >> (shift + step - 1) >= buckets:
            shift += step
    return shift


@routine
def _lay_out(order: Order, start: int, stop: int, buckets: int, top: int) -> int:
    """Share out `edges[start:stop]` among the labels' buckets, push their groups' ends, return the top."""
    for bucket in range(buckets):
        order.buckets[bucket] = 0
    for index in range(stop - start):
        order.buckets[order.labels[index]] += 1

    group_stop, bucket_stop = signed(order.cuts[top]), stop
    for step in range(buckets):
        bucket = unsigned(buckets - 1 - step)
        bucket_start = bucket_stop - order.buckets[bucket]
        order.buckets[bucket] = bucket_start
        # Cut before a bucket that would overfill the group; without branches, which would be unpredictable.
        cut = (group_stop - bucket_start > GROUP) & (bucket_start < bucket_stop) & (bucket_stop < group_stop)
        order.cuts[unsigned(top + 1)] = bucket_stop
        top += cut
        group_stop = bucket_stop if cut else group_stop
        bucket_stop = bucket_start
    return top


@routine
def _place(order: Order, edge: int, label: int) -> None:
    position = order.buckets[label]
    order.buckets[label] = position + 1
    order.edges[position] = edge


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
        for v in range(unsigned(u + 1), unsigned(points)):
            key = _key(lengths[u, v])
            eccentricity[v] = max(eccentricity[v], key)
            furthest, shortest = max(furthest, key), min(shortest, key)
        radius = min(radius, furthest)
    return min(shortest, radius), radius


@routine
def group_edges(order: Order, lengths: Lengths) -> tuple[float, int]:
    """Group the edges that are shorter than the enclosing radius. Return it, and the top of `order.cuts`."""
    points, pairs = len(order.eccentricity), len(order.edges)
    shortest, radius = _key_range(order, lengths)
    width = min(radius - shortest, _FINEST_RANGE)
    shift = _shift(width, pairs)
    # The buckets end exactly at the radius, and the spare ones take the edges that are never swept.
    beyond = (width >> shift) + 1
    low = radius - (beyond << shift)
    done = unswept = 0
    for u in range(points):
        row, labels = lengths[u, u + 1 : points], order.labels[done:]
        for index in range(len(row)):
            key = _key(row[index])
            spare = beyond + (index & (_SPARE_BUCKETS - 1))
            labels[index] = (max(key, low) - low) >> shift if key < radius else spare
            unswept += key >= radius
        done += len(row)
    order.cuts[0] = pairs - unswept
    top = _lay_out(order, 0, pairs, beyond + _SPARE_BUCKETS, 0)
    done = 0
    for u in range(points):
        for v in range(u + 1, points):
            _place(order, u << VERTEX_BITS | v, order.labels[unsigned(done)])
            done += 1
    return np.int64(radius).view(np.float64), top


@routine
def split_group(order: Order, lengths: Lengths, start: int, top: int) -> int:
    """Deal the topmost group into smaller ones. Return the new top: the same if its edges are all equal."""
    stop = signed(order.cuts[top])
    low, high = _key(np.inf), 0
    for index in range(stop - start):
        edge = order.waiting[index] = order.edges[unsigned(start + index)]
        key = _key(length_of(lengths, edge))
        low, high = min(low, key), max(high, key)
    shift = _shift(high - low, stop - start)
    for index in range(stop - start):
        order.labels[index] = (_key(length_of(lengths, order.waiting[index])) - low) >> shift
    top = _lay_out(order, start, stop, ((high - low) >> shift) + 1, top)
    for index in range(stop - start):
        _place(order, order.waiting[index], order.labels[index])
    return top


@routine
def sort_group(order: Order, lengths: Lengths, start: int, stop: int) -> None:
    """Sort at most GROUP edges by counting the shorter ones: many comparisons, but no branches."""
    ranking, ties = order.ranking, order.buckets
    for index in range(stop - start):
        edge = order.waiting[index] = order.edges[unsigned(start + index)]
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
        order.edges[unsigned(start + rank + ties[rank])] = order.waiting[index]
        ties[rank] += 1
