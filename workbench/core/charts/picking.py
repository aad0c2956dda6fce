"""Finding the items of a chart that are under the mouse or inside a lasso, and saying what they are."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from workbench.core.charts import Axis, Bars, Chart, Grid, Line, Mark, Points, Segments, Texts
from workbench.core.charts.drawings import Places
from workbench.core.charts.layout import bar_corners, cell_centres, grid_edges, places

_REACH_PX = 7


def anchors(chart: Chart, mark: Mark) -> Places:
    """One place for each item of a mark."""
    match mark:
        case Segments():
            return (places(mark.x0, mark.y0) + places(mark.x1, mark.y1)) / 2
        case Bars():
            return bar_corners(chart, mark).mean(axis=1)
        case Grid():
            return cell_centres(mark)
    return places(mark.x, mark.y)


def is_pickable(mark: Mark) -> bool:
    """Names and outlines let the mouse through to the points under them, unless they have labels."""
    return isinstance(mark, Points | Line | Segments | Bars | Grid) or len(mark.labels) > 0


def item_at(chart: Chart, pixel: Places, to_pixels: Callable[[Places], Places]) -> tuple[int, int] | None:
    """The number of the topmost mark that is at a pixel, and that of its nearest item."""
    for number, mark in reversed(list(enumerate(chart.marks))):
        if is_pickable(mark):
            gaps = np.nan_to_num(_gaps(chart, mark, pixel, to_pixels), nan=np.inf)
            if len(gaps) and gaps.min() <= _REACH_PX:
                return number, int(gaps.argmin())
    return None


def _gaps(chart: Chart, mark: Mark, pixel: Places, to_pixels: Callable[[Places], Places]) -> Places:
    if isinstance(mark, Segments):
        start = to_pixels(places(mark.x0, mark.y0))
        along = to_pixels(places(mark.x1, mark.y1)) - start
        share = ((pixel - start) * along).sum(axis=1) / np.maximum((along**2).sum(axis=1), 1e-9)
        return np.hypot(*(start + share.clip(0, 1)[:, None] * along - pixel).T)
    if isinstance(mark, Bars):
        corners = bar_corners(chart, mark)
        return _gaps_to_boxes(to_pixels(corners[:, 0]), to_pixels(corners[:, 2]), pixel)
    offsets = to_pixels(anchors(chart, mark)) - pixel
    gaps = np.sqrt(np.einsum("ij,ij->i", offsets, offsets))
    if isinstance(mark, Grid) and len(gaps):
        edges = to_pixels(places(*grid_edges(mark)))
        gaps[gaps.argmin()] = _gaps_to_boxes(edges[:1], edges[1:], pixel)[0]
    elif isinstance(mark, Points) and mark.sizes is not None:
        gaps -= np.asarray(mark.sizes) / 2
    return gaps


def _gaps_to_boxes(corners: Places, opposites: Places, pixel: Places) -> Places:
    return np.hypot(*(pixel.clip(np.minimum(corners, opposites), np.maximum(corners, opposites)) - pixel).T)


def inside(points: Places, outline: Places) -> NDArray[np.intp]:
    """The points that an outline encloses, by the even-odd rule."""
    # Sorted by height, the points level with each edge are one slice.
    order = np.argsort(points[:, 1])
    x, y = points[order].T
    is_inside = np.zeros(len(points), bool)
    for (x0, y0), (x1, y1) in zip(outline, np.roll(outline, 1, axis=0), strict=True):
        if y0 != y1:
            level = slice(*np.searchsorted(y, sorted((y0, y1))))
            is_inside[level] ^= x[level] < x0 + (y[level] - y0) * (x1 - x0) / (y1 - y0)
    return np.sort(order[is_inside])


def next_towards(points: Places, start: Places, direction: tuple[int, int]) -> int | None:
    """The nearest point that lies in a direction, for the arrow keys."""
    ahead, aside = ((points - start) @ axis for axis in (direction, direction[::-1]))
    candidates = np.flatnonzero(ahead > 0.5)
    return int(candidates[(ahead + 2 * np.abs(aside))[candidates].argmin()]) if len(candidates) else None


def describe(chart: Chart, number: int, item: int) -> str:
    mark = chart.marks[number]
    if len(mark.labels):
        return mark.labels[item]
    x, y = anchors(chart, mark)[item]
    lines = [mark.name]
    match mark:
        case Segments():
            lines.append((start := _said(chart.x, mark.x0[item])) and f"{start} to {mark.x1[item]:.4g}")
        case Bars():
            lines.append(_said(chart.y if mark.horizontal else chart.x, item))
            lines.append(_said(chart.x if mark.horizontal else chart.y, mark.values[item]))
        case Texts():
            lines.append(mark.texts[item])
        case _:
            lines += [_said(chart.x, x), _said(chart.y, y)]
    if isinstance(mark, Grid):
        title = "" if mark.classes else mark.scale.title
        lines.append(_said(Axis(title, categories=mark.classes), mark.values.flat[item]))
    if isinstance(mark, Points) and mark.groups:
        lines.insert(0, mark.groups.names[mark.groups.codes[item]])
    if isinstance(mark, Points) and mark.values is not None:
        lines.append(_said(Axis(mark.scale.title), mark.values[item]))
    return "\n".join(filter(None, lines))


def _said(axis: Axis, value: float) -> str:
    is_named = np.isfinite(value) and 0 <= round(value) < len(axis.categories)
    text = axis.categories[round(value)] if is_named else f"{value:.4g}"
    return "" if axis.hidden else f"{axis.title}: {text}" if axis.title else text
