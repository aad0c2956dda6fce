"""The pairs of points of small clouds, in order of distance.

Pairs are laid out by lag around a circle: row r, column p holds the pair (p, p + r + 1 mod points). Half a
turn reaches every pair, in full rows that vector instructions fill without waste. Each pair then becomes a
32-bit key, its rounded squared distance above its place in the layout, because NumPy sorts those with vector
instructions too.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.topology.compilation import kernel, routine
from workbench.topology.edges import VERTEX_BITS, Edges
from workbench.topology.embedding import Embedding
from workbench.topology.lanes import LANES, add, load, padded, splat, squared_difference, store
from workbench.topology.windows.centring import embed_centred

_PLACE_BITS = 11  # 32 lags of 64 points
_LEVELS = (1 << (32 - _PLACE_BITS)) - 2
_NOT_A_PAIR = 0xFFFFFFFF


class Pairs(NamedTuple):
    edges: Edges  # by place
    squares: NDArray[np.float64]  # (windows, places): squared distances
    keys: NDArray[np.uint32]  # (windows, places): the pairs in order, then padding


def sorted_pairs(signals: NDArray[np.float64], embedding: Embedding) -> tuple[NDArray[np.float64], Pairs]:
    """Return the RMS and the pairs of each row's centred and scaled cloud, which has at most 64 points."""
    count, points = len(signals), embedding.point_count(signals.shape[1])
    edges, places = _layout(points)
    lags, width = edges.shape
    rms, squares, keys = (
        np.empty(count),
        np.empty((count, lags, width)),
        np.empty((count, edges.size), np.uint32),
    )
    coordinates, energies = np.zeros((embedding.dimension, width + padded(lags))), np.empty((1, width))
    _measure(
        signals, embedding.delay, embedding.skip, points, coordinates, energies, places, rms, squares, keys
    )
    keys.sort()
    pairs = Pairs(edges.ravel(), squares.reshape(keys.shape), keys)
    _sort_within_levels(pairs, points * (points - 1) // 2)
    return rms, pairs


@routine
def place_of(key: int) -> int:
    return key & ((1 << _PLACE_BITS) - 1)


@cache
def _layout(points: int) -> tuple[Edges, NDArray[np.uint32]]:
    """Return the edge at each place, and the low bits of its key: all ones where a place is padding."""
    lag, u = np.mgrid[1 : 2 * ((points + 2) // 4) + 1, : padded(points)]
    v = (u + lag) % points
    is_pair = (u < points) & ((2 * lag < points) | ((2 * lag == points) & (u < v)))
    places = np.where(is_pair.ravel(), np.arange(u.size), _NOT_A_PAIR)
    return (u << VERTEX_BITS | v).astype(np.uint32), places.astype(np.uint32)


@kernel
def _measure(
    signals: NDArray[np.float64],
    delay: int,
    skip: int,
    points: int,
    coordinates: NDArray[np.float64],
    energies: NDArray[np.float64],
    places: NDArray[np.uint32],
    rms: NDArray[np.float64],
    squares: NDArray[np.float64],
    keys: NDArray[np.uint32],
) -> None:
    for b in range(len(signals)):
        rms[b] = embed_centred(signals[b], delay, skip, points, coordinates, energies)
        _fill_squares(coordinates, points, squares[b])
        # No two points are further apart than twice the largest norm.
        largest = 0.0
        for point in range(points):
            largest = max(largest, energies[0, point])
        per_level = _LEVELS * rms[b] ** 2 / (4 * largest) if largest > 0 else 0.0
        for place, square in enumerate(squares[b].flat):
            keys[b, place] = np.int32(min(square * per_level, _LEVELS)) << _PLACE_BITS | places[place]


@routine
def _fill_squares(coordinates: NDArray[np.float64], points: int, squares: NDArray[np.float64]) -> None:
    for k in range(len(coordinates)):
        for first in range(0, len(squares), LANES):
            store(coordinates, k, points + first, load(coordinates, k, first))
    # Two lags at a time share a load, and give the processor independent sums to overlap.
    for row in range(0, len(squares), 2):
        for first in range(0, points, LANES):
            near = far = splat(0.0)
            for k in range(len(coordinates)):
                here = load(coordinates, k, first)
                near = add(near, squared_difference(here, load(coordinates, k, first + row + 1)))
                far = add(far, squared_difference(here, load(coordinates, k, first + row + 2)))
            store(squares, row, first, near)
            store(squares, row + 1, first, far)


@kernel
def _sort_within_levels(pairs: Pairs, count: int) -> None:
    """Put the few pairs whose keys were rounded to the same level in their exact order, by insertion."""
    for b in range(len(pairs.keys)):
        keys, squares = pairs.keys[b], pairs.squares[b]
        for index in range(count - 1):
            key = keys[index + 1]
            if (key ^ keys[index]) >> _PLACE_BITS == 0:
                while index >= 0 and squares[place_of(keys[index])] > squares[place_of(key)]:
                    keys[index + 1], keys[index] = keys[index], key
                    index -= 1
