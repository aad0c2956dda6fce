"""One delay cloud, from its signal to its barcode, on the CPU."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from workbench.topology.barcode import Barcode, Bars
from workbench.topology.distances import cloud_squared_distances, delay_squared_distances
from workbench.topology.embedding import Embedding, as_signal, normalise
from workbench.topology.persistence import as_bars, persistence
from workbench.topology.subsampling import furthest_points

MAX_POINTS = 4000
"""Larger clouds are subsampled to this many points."""


class DelayCloud(NamedTuple):
    """A cloud that is not built: its points are read from `signal`, whose samples are in units of `unit`."""

    signal: NDArray[np.float64]
    unit: float
    embedding: Embedding
    points: int

    @property
    def pairs(self) -> int:
        return self.points * (self.points - 1) // 2


def delay_cloud(samples: ArrayLike, embedding: Embedding) -> DelayCloud:
    signal, unit = normalise(as_signal(samples))
    return DelayCloud(signal, float(unit), embedding, embedding.point_count(len(signal)))


def cpu_barcode(cloud: DelayCloud) -> Barcode:
    if cloud.points == 0:
        return Barcode(np.empty((0, 2)), np.empty((0, 2)), 0, 0, 0.0)
    if cloud.points <= MAX_POINTS:
        return barcode_from_squares(
            cloud, *persistence(delay_squared_distances(cloud.signal, cloud.embedding))
        )
    sample, hausdorff = furthest_points(cloud.signal, cloud.embedding, MAX_POINTS)
    return barcode_from_squares(cloud, *persistence(cloud_squared_distances(sample)), hausdorff)


def barcode_from_squares(
    cloud: DelayCloud, deaths: NDArray[np.float64], loops: Bars, hausdorff: float = 0.0
) -> Barcode:
    """Return the barcode for a sweep over squared lengths, so that only the bars need a root."""
    h0, h1 = as_bars(np.sqrt(deaths) * cloud.unit, np.sqrt(loops) * cloud.unit)
    # Moving each point by at most ε changes each length, and so each bar's ends, by at most 2ε.
    return Barcode(h0, h1, len(deaths) + 1, cloud.points, 2 * hausdorff * cloud.unit)
