"""What the engine leaves to ripser: H2, and fields other than Z/2.

Ripser cannot be cancelled, and takes half a minute over 800 points of a torus. So it only ever gets a few.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.topology.barcode import Bars
from workbench.topology.rips import rips_persistence

MAX_POINTS_BY_DEGREE = {1: 250, 2: 150}


class Sampled(NamedTuple):
    bars: Bars
    points: NDArray[np.int64]
    """Those of the cloud that were used, each chosen as the furthest from the ones before it."""


def sampled_bars(distances: NDArray[np.float64], degree: int, field: int) -> Sampled:
    """Return the bars of H1 or H2 over Z/field, for a prime `field`."""
    from ripser import ripser

    most = min(len(distances), MAX_POINTS_BY_DEGREE[degree])
    found = ripser(distances, maxdim=degree, coeff=field, distance_matrix=True, n_perm=most)
    return Sampled(found["dgms"][degree], found["idx_perm"])


def loops_over(distances: NDArray[np.float64], field: int) -> Bars:
    """Return the bars of H1 by the engine if it can, and else by ripser."""
    return rips_persistence(distances)[1] if field == 2 else sampled_bars(distances, 1, field).bars
