"""Correspondences (Carlsson and Gabrielsson): which units of a layer may hear which of the one before."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from workbench.learning.networks.kernels import circle_angles, klein_function, klein_grid

Mask = NDArray[np.bool_]
"""(outputs, inputs). The weights where it is false stay zero."""

CIRCLE_REACH_TURNS = 5 / 16
KLEIN_REACH = 2

_ROUNDING = 1e-9
_MAPPER_RESOLUTIONS = (8, 4, 2)
_MAPPER_OVERLAP = 0.4
_MAPPER_ROWS = 1000
_UNITS_PER_LAYER = 256
_POOLED = 2
_LEAST_CORRELATION = 0.2
_MOST_NODES_PER_BIN = 4


def complete(outputs: int, inputs: int) -> Mask:
    return np.ones((outputs, inputs), bool)


def metric(distances: NDArray[np.float64], reach: float) -> Mask:
    """Joins what lies no further apart than `reach`."""
    return distances <= reach + _ROUNDING


def graph(outputs: Sequence[NDArray[np.intp]], inputs: Sequence[NDArray[np.intp]]) -> Mask:
    """Joins the nodes of two graphs that have a member in common."""
    heard = np.zeros((max(each.max() for each in (*outputs, *inputs)) + 1, len(outputs)), bool)
    for place, members in enumerate(outputs):
        heard[members, place] = True
    return np.column_stack([heard[members].any(axis=0) for members in inputs])


def pooling(outputs: int, size: int) -> Mask:
    """Joins each output to its own `size` consecutive inputs."""
    return np.repeat(np.eye(outputs, dtype=bool), size, axis=1)


def circle(outputs: int, inputs: int) -> Mask:
    """Of a circle one layer (COL)."""
    turns = abs(circle_angles(outputs)[:, None] - circle_angles(inputs)) / (2 * np.pi)
    return metric(np.minimum(turns, 1 - turns), CIRCLE_REACH_TURNS)


def klein(outputs: int, inputs: int) -> Mask:
    """Of a Klein one layer (KOL)."""
    return metric(klein_distances(outputs, inputs), KLEIN_REACH)


def klein_distances(outputs: int, inputs: int) -> NDArray[np.float64]:
    """L2 distances between the patches of two grids. Three Gauss points integrate their degree exactly."""
    nodes, weights = np.polynomial.legendre.leggauss(3)
    later, earlier = (
        klein_function(a[:, None, None], b[:, None, None], nodes, nodes[:, None])
        for a, b in map(klein_grid, (outputs, inputs))
    )
    return np.sqrt((later[:, None] - earlier) ** 2 @ weights @ weights)


CHANNEL_MASKS = {"nol": complete, "col": circle, "kol": klein}


def mapper_masks(rows: NDArray[np.float32]) -> list[Mask]:
    """The layers of a Mapper architecture: graphs of the standardised columns, at falling resolutions.

    Each node has several units, and a last layer pools them.
    """
    from workbench.topology.lenses import principal_components
    from workbench.topology.mapper import Cover, mapper

    columns = rows[:: len(rows) // _MAPPER_ROWS + 1].T
    lens = principal_components(columns, min(2, len(columns)))
    layers = [(list(np.arange(len(columns))[:, None]), 1)]
    for intervals in _MAPPER_RESOLUTIONS:
        nodes = mapper(columns, lens, Cover(intervals, _MAPPER_OVERLAP, balanced=True), _alike).members
        layers.append((nodes, _POOLED * max(_UNITS_PER_LAYER // _POOLED // len(nodes), 1)))
    wired = [
        np.kron(graph(later, earlier), complete(width, earlier_width))
        for (earlier, earlier_width), (later, width) in pairwise(layers)
    ]
    return [*wired, pooling(len(wired[-1]) // _POOLED, _POOLED)]


def _alike(columns: NDArray[np.floating]) -> NDArray[np.intp]:
    """Clusters of standardised columns that correlate. A bin has too few for gaps in density to show."""
    from scipy.cluster.hierarchy import fcluster, linkage

    if len(columns) < 2:
        return np.zeros(1, np.intp)
    tree = linkage(columns, "average")
    furthest = np.sqrt(2 * columns.shape[1] * (1 - _LEAST_CORRELATION))
    return fcluster(tree, min(1 + np.sum(tree[:, 2] > furthest), _MOST_NODES_PER_BIN), "maxclust")
