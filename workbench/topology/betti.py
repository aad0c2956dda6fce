"""Which familiar shape a cloud has, by its Betti numbers over two fields."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.spatial.distance import cdist

from workbench.topology.barcode import Bars
from workbench.topology.landmarks import (
    Points,
    as_points,
    furthest_landmarks,
    group_means,
    nearest,
    some_rows,
)

FIELDS = (2, 3)
"""Over Z/2 a Klein bottle has the Betti numbers of a torus. Over Z/3 its twist takes a loop and the void."""

_SHAPES: dict[tuple[tuple[int, ...], ...], str] = {
    ((1, 1, 0), (1, 1, 0)): "circle",
    ((1, 5, 0), (1, 5, 0)): "three circles",
    ((1, 0, 1), (1, 0, 1)): "sphere",
    ((1, 2, 1), (1, 2, 1)): "torus",
    ((1, 2, 1), (1, 1, 0)): "Klein bottle",
    ((1, 1, 1), (1, 0, 0)): "projective plane",
}
_SAMPLE = 10_000
_SETTLING_ROUNDS = 4
_STRAY = 0.2
"""Of the usual number of points that a landmark stands for."""
_MAX_PIECES = 8
_LASTING = 0.2
"""Of the cloud's radius. The loops and voids of white noise stay shorter."""


@dataclass(frozen=True, eq=False)
class Homology:
    """A cloud's bars, and the Betti numbers that last.

    Attributes:
        bars: For each of `FIELDS`, the bars in dimensions 0, 1 and 2.
        betti: For each of them, the numbers of pieces, loops and voids at `scales`, without short bars.
        scales: The widest range over which no number changes, or None if nothing lasts but one solid piece.
    """

    bars: dict[int, list[Bars]]
    betti: dict[int, tuple[int, ...]]
    scales: tuple[float, float] | None

    @property
    def shape(self) -> str:
        """The name of the familiar shape with these Betti numbers, or nothing."""
        return _SHAPES.get(tuple(self.betti.values()), "")


def homology(points: ArrayLike, landmarks: int = 150) -> Homology:
    """Return the Rips persistence of at most `landmarks` local means of a cloud, and what lasts in it.

    Means lie on the shape even where noise has moved every point off it. Time grows with the fourth power
    of their number, and hardly with that of the points.
    """
    cloud = as_points(points)
    if len(cloud) == 0:
        return Homology({f: [np.empty((0, 2))] * 3 for f in FIELDS}, dict.fromkeys(FIELDS, (0, 0, 0)), None)
    from ripser import ripser

    means = _local_means(cloud[some_rows(len(cloud), _SAMPLE)], landmarks)
    distances = cdist(means, means)
    bars = {field: ripser(distances, 2, coeff=field, distance_matrix=True)["dgms"] for field in FIELDS}
    radius = float(np.sqrt(means.var(axis=0).sum()))
    # Short bars are only the gaps between landmarks.
    long = {f: [each[np.diff(each)[:, 0] > _LASTING * radius] for each in own] for f, own in bars.items()}
    scales = _widest_steady_range([each for own in long.values() for each in own], radius)
    scale = np.array([scales[0] if scales else np.finfo(float).max])
    betti = {field: tuple(_alive(own, scale)[:, 0].tolist()) for field, own in long.items()}
    return Homology(bars, betti, scales)


def _local_means(cloud: Points, count: int) -> Points:
    # The furthest points are the strays, if any are left, and one would bridge a hole in the shape.
    groups = nearest(cloud, cloud[furthest_landmarks(cloud, count)[0]])
    sizes = np.bincount(groups)
    cloud = cloud[sizes[groups] >= _STRAY * sizes.mean()]
    means = cloud[furthest_landmarks(cloud, count)[0]]
    for _ in range(_SETTLING_ROUNDS):
        means = group_means(cloud, nearest(cloud, means))
    return means


def _alive(barcodes: Sequence[Bars], scales: NDArray[np.float64]) -> NDArray[np.int64]:
    return np.array([((bars[:, :1] <= scales) & (scales < bars[:, 1:])).sum(axis=0) for bars in barcodes])


def _widest_steady_range(barcodes: Sequence[Bars], radius: float) -> tuple[float, float] | None:
    """Beyond the radius, edges cut across the whole shape and make voids of their own."""
    ends = np.unique(np.concatenate(barcodes).clip(max=radius))
    alive = _alive(barcodes, ends[:-1])
    # At first every landmark is a piece of its own, and at last all are one solid piece.
    widths = np.diff(ends) * (alive[0] <= _MAX_PIECES) * (alive.sum(axis=0) > len(FIELDS))
    if widths.max(initial=0) <= _LASTING * radius:
        return None
    return float(ends[widths.argmax()]), float(ends[widths.argmax() + 1])
