"""Squared distances between the points of a delay cloud.

The coordinates of a point fall into blocks, and its second block is the first block of a later point. So
the sum over a first block is computed once and used by many pairs. Unlike a running sum, or a Gram matrix,
this subtracts nothing: a quiet stretch after a loud one keeps its precision, and equal points are 0 apart.
"""

from math import gcd
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.topology.compilation import kernel, routine
from workbench.topology.edges import Lengths
from workbench.topology.embedding import Embedding
from workbench.topology.lanes import LANES, Lanes, add, load, splat, squared_difference, store

_TERM_COST = 2  # a squared difference takes about twice as long as adding a block's sum


class Blocks(NamedTuple):
    """`number` blocks of `size` coordinates; block b + 1 of point p is block b of point p + `shift`."""

    size: int
    number: int
    shift: int


def choose_blocks(embedding: Embedding, points: int) -> Blocks:
    """Return the cheapest split. It fixes the order of summation, on every device."""
    dimension, delay, skip = embedding.dimension, embedding.delay, embedding.skip
    step = skip // gcd(skip, delay)
    splits = [Blocks(dimension, 1, 0)] + [
        Blocks(size, dimension // size, size * delay // skip)
        for size in range(step, dimension // 2 + 1, step)
        if dimension % size == 0
    ]
    return min(splits, key=lambda b: _TERM_COST * b.size * (points + 2 * _overhang(b)) + b.number * points)


def _overhang(blocks: Blocks) -> int:
    return (blocks.number - 1) * blocks.shift


def delay_squared_distances(signal: NDArray[np.float64], embedding: Embedding) -> Lengths:
    """Return the squared lengths of the edges of a signal's cloud, which must have a point."""
    points = embedding.point_count(len(signal))
    blocks = choose_blocks(embedding, points)
    starts = points + _overhang(blocks)
    coordinates = np.zeros((blocks.size, starts + LANES))
    for k, row in enumerate(coordinates):
        row[:starts] = signal[k * embedding.delay :: embedding.skip][:starts]
    return _squared_distances(coordinates, points, blocks)


def cloud_squared_distances(cloud: NDArray[np.float64]) -> Lengths:
    """Return the squared lengths of the edges of any cloud of shape (points, dimension)."""
    points, dimension = cloud.shape
    coordinates = np.zeros((dimension, points + LANES))
    coordinates[:, :points] = cloud.T
    return _squared_distances(coordinates, points, Blocks(dimension, 1, 0))


def _squared_distances(coordinates: NDArray[np.float64], points: int, blocks: Blocks) -> Lengths:
    lengths = np.empty((points, points + LANES))
    _fill(coordinates, blocks.number, blocks.shift, np.empty((coordinates.shape[1], LANES)), lengths)
    return lengths


@routine
def _block_sum(coordinates: NDArray[np.float64], point: int, first: int) -> Lanes:
    """Return the squared distances from one column to the LANES columns that start at `first`."""
    total = splat(0.0)
    for k in range(len(coordinates)):
        total = add(total, squared_difference(splat(coordinates[k, point]), load(coordinates, k, first)))
    return total


@kernel
def _fill(
    coordinates: NDArray[np.float64], blocks: int, shift: int, sums: NDArray[np.float64], lengths: Lengths
) -> None:
    # Strips of LANES diagonals keep the block sums in the first-level cache.
    for lag in range(1, len(lengths), LANES):
        rows = len(lengths) - lag
        for point in range(rows + (blocks - 1) * shift):
            store(sums, point, 0, _block_sum(coordinates, point, point + lag))
        for point in range(rows):
            total = load(sums, point, 0)
            for block in range(1, blocks):
                total = add(total, load(sums, point + block * shift, 0))
            store(lengths, point, point + lag, total)
