"""The few kinds of layer that a chart comes down to, so that screen and paper need draw nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from workbench.core.charts import Axis

Places = NDArray[np.float64]
"""Rows of x and y."""
Rgba = NDArray[np.uint8]

DENSE = 5000
"""More items than this are too small to have shapes, and too many to be drawn one by one."""


@dataclass(frozen=True)
class Theme:
    background: str
    strong: str
    faint: str


@dataclass(frozen=True, eq=False)
class Dots:
    places: Places
    colours: Rgba
    shapes: NDArray[np.intp]
    sizes: NDArray[np.float64]
    hollow: bool = False


@dataclass(frozen=True, eq=False)
class Stroke:
    """A line, broken at NaN."""

    places: Places
    colour: Rgba
    width: float
    dashed: bool = False


@dataclass(frozen=True, eq=False)
class Rods:
    starts: Places
    ends: Places
    colour: Rgba
    widths: NDArray[np.float64]
    clearances: NDArray[np.float64] | None = None
    """For arrows, how many pixels short of its end each stops."""


@dataclass(frozen=True, eq=False)
class Areas:
    outlines: Sequence[Places]
    colour: Rgba


@dataclass(frozen=True, eq=False)
class Picture:
    pixels: Rgba
    x: tuple[float, float]
    y: tuple[float, float]


@dataclass(frozen=True, eq=False)
class Words:
    places: Places
    texts: Sequence[str]
    colours: Rgba
    size: float
    halo: bool = True


Layer = Dots | Stroke | Rods | Areas | Picture | Words


@dataclass(frozen=True, eq=False)
class Key:
    """An entry of the legend: a marker if it has a shape, else a line or, if wide, a block."""

    name: str
    colour: Rgba
    shape: int | None = None
    dashed: bool = False
    wide: bool = False
    hollow: bool = False


@dataclass(frozen=True)
class ColourBar:
    title: str
    stops: tuple[str, ...]
    limits: tuple[float, float]
    exceeded: tuple[bool, bool]
    """Whether there are values below it and above it, which take the colours of its ends."""


@dataclass(frozen=True)
class Drawing:
    layers: Sequence[Layer]
    keys: Sequence[Key]
    colour_bar: ColourBar | None
    x_limits: tuple[float, float]
    y_limits: tuple[float, float]


def arrow_head_length(width: NDArray[np.float64]) -> NDArray[np.float64]:
    return 6 + 1.8 * width


def log_ticks(limits: tuple[float, float]) -> list[float]:
    """Round numbers, fewer to a decade the more decades there are."""
    low, high = np.log10(np.maximum(limits, 1e-300))
    steps = (1,) if high - low > 3 else (1, 2, 5) if high - low > 1 else (1, 1.5, 2, 3, 4, 5, 7)
    powers = range(int(np.floor(low)), int(np.ceil(high)) + 1, int(high - low) // 8 + 1)
    return [step * 10.0**power for power in powers for step in steps]


def fitted_limits(
    axis: Axis, values: NDArray[np.float64], flush: Sequence[float] = ()
) -> tuple[float, float]:
    """Limits with a margin, except at the `flush` values: the edge of a picture or the foot of a bar."""
    if axis.limits and axis.limits[0] < axis.limits[1]:
        return axis.limits
    if axis.categories:
        return -0.5, len(axis.categories) - 0.5
    values = np.log10(values[values > 0]) if axis.log else values
    values = values[np.isfinite(values)]
    low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 1.0)
    margin = (0.09 if axis.hidden else 0.05) * (high - low) or 0.05 * abs(high) or 0.5
    if axis.log:
        return 10 ** (low - margin), 10 ** (high + margin)
    return low - margin * (low not in flush), high + margin * (high not in flush or high == low)
