"""What a plot shows, said once and without Qt: the window draws it, and `workflows.writing` writes it.

Marks are painted in order. Everything with the same name or group name has the same colour and one entry in
the legend. Sizes and widths are in pixels on screen, and in proportion on paper.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[Any] | Sequence[float]


class Ink(Enum):
    """Colours that follow the theme, for what is not data: a diagonal, a chance level, a chosen cell."""

    STRONG = auto()
    FAINT = auto()


Colour = int | Ink
"""A number is a place in the palette: 0 is blue, 1 vermilion, 2 green."""


@dataclass(frozen=True)
class Axis:
    title: str = ""
    limits: tuple[float, float] | None = None
    """Least and greatest, even if reversed. Without them the axis fits the marks."""
    reversed: bool = False
    log: bool = False
    categories: Sequence[str] = ()
    """The names of the positions 0, 1, 2 and so on."""
    hidden: bool = False
    ticks: Sequence[tuple[float, str]] = ()
    """Places and their names, for a scale that is not even."""


@dataclass(frozen=True, eq=False)
class Groups:
    """Which group each item is in, as an index into `names`."""

    names: Sequence[str]
    codes: NDArray[np.integer[Any]]
    title: str = "group"

    @classmethod
    def of(cls, labels: Iterable[str], title: str = "group") -> Self:
        names, codes = np.unique(np.array(list(labels), dtype=object), return_inverse=True)
        return cls(names.tolist(), codes, title)


@dataclass(frozen=True)
class Scale:
    """How values become colours, shown by a colour bar."""

    title: str = "value"
    limits: tuple[float, float] | None = None
    diverging: bool = False
    """Blue below zero and red above."""
    bar: bool = True


@dataclass(frozen=True, eq=False)
class _Mark:
    _: KW_ONLY
    name: str = ""
    """For the legend and the table of data."""
    colour: Colour | None = None
    labels: Sequence[str] = ()
    """What each item is, shown under the mouse and written to the table of data."""
    columns: Callable[[], Mapping[str, Sequence[str | float]]] | None = None
    """Gives the table of data more to say about each item, in place of `labels`."""


@dataclass(frozen=True, eq=False)
class Points(_Mark):
    x: Numbers
    y: Numbers
    groups: Groups | None = None
    values: Numbers | None = None
    scale: Scale = Scale()
    sizes: Numbers | float | None = None
    """Diameters. By default, the more points the smaller."""
    hollow: bool = False
    opacity: float = 1.0
    pale: bool = False
    """Half way to the background's colour, for nodes with text on them."""
    shaped: bool = True
    """Whether groups differ in shape as well as colour, which points that bear their names need not."""


@dataclass(frozen=True, eq=False)
class Line(_Mark):
    """NaN breaks the line. `low` and `high` are the edges of a band around it."""

    x: Numbers
    y: Numbers
    low: Numbers | None = None
    high: Numbers | None = None
    width: float = 2.0
    dashed: bool = False
    markers: bool = False


@dataclass(frozen=True, eq=False)
class Segments(_Mark):
    """The bars of a barcode, or the edges of a graph."""

    x0: Numbers
    y0: Numbers
    x1: Numbers
    y1: Numbers
    widths: Numbers | float = 1.5
    arrows: bool = False
    clearances: Numbers | float = 0.0
    """How many pixels short of its end each arrow stops, to stay clear of the node there."""


@dataclass(frozen=True, eq=False)
class Bars(_Mark):
    """One bar for each category of the axis, with error bars from `low` to `high`.

    Several marks of this kind in one chart stand side by side.
    """

    values: Numbers
    low: Numbers | None = None
    high: Numbers | None = None
    horizontal: bool = False


@dataclass(frozen=True, eq=False)
class Grid(_Mark):
    """A heat map of `values[row, column]`, with row 0 at the least y. NaN is left blank.

    Its items, for `labels` and for clicks, are counted row by row.
    """

    values: NDArray[Any]
    x: tuple[float, float] | None = None
    """The outer edges. By default, column i is centred on i."""
    y: tuple[float, float] | None = None
    scale: Scale = Scale()
    classes: Sequence[str] = ()
    """For decision regions: the values index these names, and cells are pale shades of their colours."""
    texts: Sequence[str] = ()
    """Written in the cells, row by row."""


@dataclass(frozen=True, eq=False)
class Ellipses(_Mark):
    """The first radius points `angles` radians from the x axis towards the y axis."""

    x: Numbers
    y: Numbers
    first_radii: Numbers
    second_radii: Numbers
    angles: Numbers
    groups: Groups | None = None


@dataclass(frozen=True, eq=False)
class Texts(_Mark):
    """Centred on their places, with a halo that keeps them legible over other marks."""

    x: Numbers
    y: Numbers
    texts: Sequence[str]
    size: float = 13.0


Mark = Points | Line | Segments | Bars | Grid | Ellipses | Texts


@dataclass(frozen=True, eq=False)
class Chart:
    title: str
    marks: Sequence[Mark]
    x: Axis = Axis()
    y: Axis = Axis()
    equal_aspect: bool = False
    legend: bool = True
    """With more groups than a legend can tell apart, their names are written on the points instead."""
