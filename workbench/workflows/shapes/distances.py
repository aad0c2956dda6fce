"""A few shapes side by side, and the distances between them."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.shapes.shape import Bars, Shape
from workbench.analyses.worker import find_distances
from workbench.core.charts import Axis, Chart, Grid, Scale

MAX_COMPARED = 6


class Distances(NamedTuple):
    """Square tables, between the shapes' loops."""

    bottleneck: NDArray[np.float64]
    wasserstein: NDArray[np.float64]


def distances_between(
    shapes: Sequence[Shape],
    *,
    keep_loudness: bool = False,
    measure: Callable[[Bars, Bars], tuple[float, float]] = find_distances,
) -> Distances:
    """Bars are in units of their cloud's radius, unless loudness is to count. `measure` may use a worker."""
    loops = [shape.h1 if keep_loudness else shape.h1 / (shape.radius or 1) for shape in shapes]
    tables = np.zeros((2, len(shapes), len(shapes)))
    for first, second in combinations(range(len(shapes)), 2):
        tables[:, first, second] = tables[:, second, first] = measure(loops[first], loops[second])
    return Distances(*tables)


def distance_charts(distances: Distances, names: Sequence[str]) -> list[Chart]:
    return [
        Chart(
            f"{kind.capitalize()} distance",
            [
                Grid(
                    table, scale=Scale("distance", bar=False), texts=[f"{each:.3f}" for each in table.ravel()]
                )
            ],
            Axis("to", categories=names),
            Axis("from", categories=names, reversed=True),
        )
        for kind, table in distances._asdict().items()
    ]
