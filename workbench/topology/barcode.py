"""The values that the engine returns."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Bars = NDArray[np.float64]
"""Rows of [birth, death], none of zero length."""


class _ArrayValue:
    """Gives a dataclass that holds arrays equality by value."""

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and all(
            map(np.array_equal, vars(self).values(), vars(other).values())
        )


@dataclass(frozen=True, eq=False)
class Barcode(_ArrayValue):
    """Rips persistence of one cloud, over Z/2.

    Attributes:
        h0: The components, by increasing death. The last never dies.
        h1: The loops, by increasing death.
        points: How many points the bars were computed from.
        total_points: How many the cloud has: more than `points` if it was subsampled.
        error_bound: A bound on the bottleneck distance to the whole cloud's bars; 0 if exact.
    """

    h0: Bars
    h1: Bars
    points: int
    total_points: int
    error_bound: float


@dataclass(frozen=True, eq=False)
class WindowBars(_ArrayValue):
    """Rips persistence of B equally long windows, each cloud centred and scaled.

    Attributes:
        scale: (B,) the RMS that was divided out of each cloud; 0 for silence.
        h0: (B, points - 1) the deaths of components in increasing order, zeros included.
        h1: The loops of all windows, one window after another.
        offsets: (B + 1,) window b owns `h1[offsets[b]:offsets[b + 1]]`.
    """

    scale: NDArray[np.float64]
    h0: NDArray[np.float64]
    h1: Bars
    offsets: NDArray[np.int64]
