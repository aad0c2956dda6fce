"""Weight-space analysis (Gabrielsson and Carlsson): the shape of the cloud of a layer's filters."""

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.inside.kinds import Filters
from workbench.core.errors import PhonotopeError

if TYPE_CHECKING:
    from workbench.topology.betti import Homology
    from workbench.topology.mapper import MapperGraph

FEWEST_KEPT = 64
"""A smaller sample of any shape falls apart, so the density filter stops there."""

_MOST_NEIGHBOURS = 1 / 4
"""Of all filters."""
_INTERVALS_PER_ROOT = 0.7
"""The published 30 intervals served 1,920 filters. Fewer get as many to a bin."""


class Core(NamedTuple):
    """The densest filters, each with mean 0 and length 1."""

    filters: Filters
    rows: NDArray[np.intp]
    """Their places among all that were given."""
    total: int
    """How many were not flat."""
    neighbours: int
    homology: "Homology"

    @property
    def longest_loop(self) -> float:
        return float(np.diff(self.homology.bars[2][1]).max(initial=0))


class WeightSpace(NamedTuple):
    core: Core
    control: Core
    """That of as many random filters."""
    plane: NDArray[np.floating]
    """The first two principal components of the core."""
    graph: "MapperGraph"
    graph_betti: tuple[int, int]
    intervals: int


def normalised(filters: Filters) -> tuple[NDArray[np.intp], Filters]:
    """The rows of those that are not flat, as masked ones are, and those with mean 0 and length 1."""
    from workbench.topology.patches import high_contrast

    rows, patches = high_contrast(filters.reshape(len(filters), -1), 1)
    return rows, patches.reshape(-1, *filters.shape[1:])


def find_core(filters: Filters, neighbours: int, density: float) -> Core:
    """ρ(neighbours, density), eased where the filters are few."""
    from workbench.topology.betti import homology
    from workbench.topology.density import densest

    rows, unit = normalised(filters)
    if len(rows) < 2:
        raise PhonotopeError("These filters are flat, so they have no shape.")
    points, neighbours = unit.reshape(len(unit), -1), min(neighbours, int(_MOST_NEIGHBOURS * len(rows)) or 1)
    kept = densest(points, neighbours, min(max(density, FEWEST_KEPT / len(rows)), 1))
    return Core(unit[kept], rows[kept], len(rows), neighbours, homology(points[kept]))


@lru_cache(maxsize=16)
def random_core(shape: tuple[int, ...], neighbours: int, density: float, seed: int = 0) -> Core:
    return find_core(np.random.default_rng(seed).standard_normal(shape), neighbours, density)


def find_weight_space(
    filters: Filters, neighbours: int, density: float, intervals: int, overlap: float
) -> WeightSpace:
    """For a worker, as ripser would hold up the window."""
    from workbench.topology.lenses import principal_components
    from workbench.topology.mapper import Cover, mapper

    core = find_core(filters, neighbours, density)
    control = random_core((core.total, *filters.shape[1:]), neighbours, density)
    points = core.filters.reshape(len(core.rows), -1)
    plane = principal_components(points, 2)
    intervals = min(intervals, max(int(_INTERVALS_PER_ROOT * len(points) ** 0.5), 2))
    graph = mapper(points, plane, Cover(intervals, overlap))
    return WeightSpace(core, control, plane, graph, graph.betti_numbers(), intervals)
