"""The numbers behind charts, as one table with a row for each item of each mark."""

from collections.abc import Iterator, Sequence
from itertools import repeat

import numpy as np

from workbench.core.charts import (
    Axis,
    Bars,
    Chart,
    Ellipses,
    Grid,
    Groups,
    Line,
    Mark,
    Numbers,
    Points,
    Segments,
)
from workbench.core.charts.layout import cell_centres
from workbench.formats.tables.cells import byte_order_mark, text_cell

_Columns = list[tuple[str, list[str]]]


def chart_table(charts: Sequence[Chart]) -> bytes:
    """Columns are named by the axes. A mark leaves empty those that only other marks have."""
    blocks = [
        dict(_distinct(_columns(chart, mark, named=len(charts) > 1)))
        for chart in charts
        for mark in chart.marks
    ]
    titles = list(dict.fromkeys(title for block in blocks for title in block))
    lines = [",".join(map(text_cell, titles))]
    for block in blocks:
        lines += map(",".join, zip(*(block.get(title, repeat("")) for title in titles), strict=False))
    text = "\n".join(lines) + "\n"
    return byte_order_mark([text]) + text.encode()


def _distinct(columns: _Columns) -> Iterator[tuple[str, list[str]]]:
    seen = set()
    for title, cells in columns:
        while title in seen:
            title += "_"
        seen.add(title)
        yield title, cells


def _columns(chart: Chart, mark: Mark, named: bool) -> _Columns:
    columns = _own_columns(chart, mark)
    count = len(columns[0][1])
    return [
        *([("chart", [text_cell(chart.title)] * count)] if named else []),
        ("mark", [type(mark).__name__.lower()] * count),
        *([("series", [text_cell(mark.name)] * count)] if mark.name else []),
        *columns,
        *_descriptions(mark),
    ]


def _descriptions(mark: Mark) -> _Columns:
    if not mark.columns:
        return [("label", _texts(mark.labels))] if len(mark.labels) else []
    return [
        (title, [text_cell(cell) if isinstance(cell, str) else _number(cell) for cell in cells])
        for title, cells in mark.columns().items()
    ]


def _number(value: float) -> str:
    return f"{value:.9g}" if value == value else ""


def _own_columns(chart: Chart, mark: Mark) -> _Columns:
    def placed(x: Numbers, y: Numbers, suffix: str = "") -> _Columns:
        return [
            (_title(chart.x, "x") + suffix, _along(chart.x, x)),
            (_title(chart.y, "y") + suffix, _along(chart.y, y)),
        ]

    match mark:
        case Points():
            sizes = mark.sizes if isinstance(mark.sizes, np.ndarray | Sequence) else None
            values = _optional(**{mark.scale.title: mark.values}, **{"marker size": sizes})
            return [*placed(mark.x, mark.y), *_grouped(mark.groups), *values]
        case Line():
            return [*placed(mark.x, mark.y), *_optional(low=mark.low, high=mark.high)]
        case Segments():
            widths = np.broadcast_to(mark.widths, len(mark.x0))
            return [*placed(mark.x0, mark.y0), *placed(mark.x1, mark.y1, " at end"), *_optional(width=widths)]
        case Bars():
            order = np.arange(len(mark.values))
            ends = placed(mark.values, order) if mark.horizontal else placed(order, mark.values)
            return [*ends, *_optional(low=mark.low, high=mark.high)]
        case Grid():
            cells = _along(Axis(categories=mark.classes), mark.values.ravel())
            return [*placed(*cell_centres(mark).T), ("class" if mark.classes else mark.scale.title, cells)]
        case Ellipses():
            radii = _optional(first_radius=mark.first_radii, second_radius=mark.second_radii)
            return [*placed(mark.x, mark.y), *_grouped(mark.groups), *radii, *_optional(radians=mark.angles)]
    return [*placed(mark.x, mark.y), ("text", _texts(mark.texts))]


def _title(axis: Axis, side: str) -> str:
    """With ticks of its own, an axis's title is about their names and not about the places."""
    return axis.title if axis.title and not axis.ticks else side


def _texts(texts: Sequence[str]) -> list[str]:
    return list(map(text_cell, texts))


def _grouped(groups: Groups | None) -> _Columns:
    return [(groups.title, _along(Axis(categories=groups.names), groups.codes))] if groups else []


def _optional(**columns: Numbers | None) -> _Columns:
    return [(title, _along(Axis(), values)) for title, values in columns.items() if values is not None]


def _along(axis: Axis, values: Numbers) -> list[str]:
    names: dict[float, str] = dict(enumerate(_texts(axis.categories)))
    return [names.get(value) or _number(value) for value in np.asarray(values, float).tolist()]
