"""Showing the shape of a cloud of patches, be they details of a spectrogram or a network's filters."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from workbench.core.charts import Axis, Chart, Ink, Line, Mark, Segments
from workbench.core.wording import counted

Limits = tuple[float, float]

EDGE_PLANE = Axis("Rise over time", (-1.5, 1.5)), Axis("Rise over frequency", (-1.5, 1.5))

_SECTORS = 8
_BARS_SHOWN = 8
_HOLES = ("piece", "loop", "void")
_MEANINGS = {
    "circle": "a circle: details that shade into each other and come round again",
    "three circles": "three circles: edges in every direction, and ridges in two",
    "Klein bottle": "a Klein bottle: edges, ridges and valleys in every direction",
}


def sectors(places: NDArray[np.floating]) -> Iterator[tuple[NDArray[np.intp], Limits, Limits]]:
    """The rows in each direction that has any, and where their picture goes, outside the unit circle."""
    numbers = np.round(np.angle(places @ [1, 1j]) * _SECTORS / (2 * np.pi)) % _SECTORS
    for number in np.unique(numbers):
        centre = 1.27 * np.exp(2j * np.pi * number / _SECTORS)
        x, y = ((middle - 0.14, middle + 0.14) for middle in (centre.real, centre.imag))
        yield np.flatnonzero(numbers == number), x, y


def holes_chart(
    title: str, barcode: Sequence[NDArray[np.float64]], scales: Limits | None
) -> tuple[Chart, list[int]]:
    """The longest bars, with their number in each dimension."""
    marks: list[Mark] = []
    counts: list[int] = []
    for degree, bars in enumerate(barcode):
        # Patches have length 1, so none are further apart than 2.
        births, deaths = bars[np.argsort(bars[:, 0] - bars[:, 1])[:_BARS_SHOWN]].clip(max=2).T
        places = -(sum(counts) + degree + np.arange(len(births)))
        name = f"{_HOLES[degree]}s (H{degree})"
        labels = [
            f"A {_HOLES[degree]} from {low:.2f} to {high:.2f}"
            for low, high in zip(births, deaths, strict=True)
        ]
        marks.append(Segments(births, places, deaths, places, 4, name=name, colour=degree, labels=labels))
        counts.append(len(births))
    if scales:
        middle, ends = [float(np.mean(scales))] * 2, [1, -sum(counts) - 2]
        marks.append(Line(middle, ends, width=1, dashed=True, colour=Ink.FAINT, name="counted here"))
    return Chart(title, marks, Axis("Scale", (0, 2)), Axis("bar", hidden=True)), counts


def verdict(betti: Mapping[int, tuple[int, ...]], scales: Limits | None, shape: str) -> str:
    if not scales:
        return "No gap or hole lasts long enough to count. Try keeping fewer of the densest, or more."
    over_two, over_three = (
        ", ".join(counted(number, hole) for number, hole in zip(own, _HOLES, strict=True) if number)
        for own in betti.values()
    )
    numbers = over_two if over_two == over_three else f"{over_two} over Z/2, but {over_three} over Z/3"
    meaning = f" That is {_MEANINGS.get(shape, f'a {shape}')}." if shape else ""
    return f"The bars that last show {numbers}.{meaning}"
