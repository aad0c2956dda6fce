"""Drawing charts with Matplotlib, without pyplot and so without a window."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.patches import FancyArrowPatch
from matplotlib.patheffects import withStroke

from workbench.core.charts import Axis, Chart
from workbench.core.charts.drawings import (
    DENSE,
    Areas,
    Dots,
    Drawing,
    Key,
    Layer,
    Picture,
    Rods,
    Stroke,
    Theme,
    Words,
    arrow_head_length,
    log_ticks,
)
from workbench.core.charts.layout import lay_out, panel_columns
from workbench.core.resources import resource

_PAPER = Theme(background="#ffffff", strong="#000000", faint="#808080")
_POINTS_PER_PIXEL = 0.62
_MARKERS = "o^sD"
_EQUAL_AREA_SCALES = np.array([1, 1.2, 0.88, 0.88])


@cache
def paper_style() -> dict[str, Any]:
    for file in resource("fonts").glob("*.ttf"):
        fontManager.addfont(file)
    return {
        "font.family": ["Noto Sans", "DejaVu Sans"],
        "font.size": 8,
        "axes.titlesize": 9,
        "axes.titleweight": "bold",
        "axes.linewidth": 0.6,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.formatter.useoffset": False,
        "legend.frameon": False,
        "text.parse_math": False,
        "pdf.fonttype": 42,  # Publishers refuse the default, Type 3.
        "svg.hashsalt": "phonotope",
        "agg.path.chunksize": 10_000,
    }


def draw_figure(charts: Sequence[Chart], size_inches: tuple[float, float] | None) -> Figure:
    columns = panel_columns(charts)
    rows = -(-len(charts) // columns)
    width = max(5.2 if columns == 1 else 4.2, *(2 + 0.16 * len(chart.x.categories) for chart in charts))
    height = max(3.9, *(1.2 + 0.15 * len(chart.y.categories) for chart in charts))
    if any(chart.x.hidden and chart.y.hidden for chart in charts):  # The nodes of a graph need room.
        width, height = 5.6, 4.8
    size = size_inches or (min(width * columns, 24), min(height * rows, 24))
    figure = Figure(figsize=size, layout="compressed")
    drawings = [lay_out(chart, _PAPER) for chart in charts]
    for number, (chart, drawing) in enumerate(zip(charts, drawings, strict=True), start=1):
        if number % columns and number < len(charts) and _legend_of(drawing) == _legend_of(drawings[number]):
            drawing = replace(drawing, keys=[])  # Its neighbour's legend serves both.
        _draw_chart(figure, figure.add_subplot(rows, columns, number), chart, drawing)
    return figure


def _legend_of(drawing: Drawing) -> list[object]:
    return [(key.name, key.colour.tolist(), key.shape, key.dashed) for key in drawing.keys]


def _draw_chart(figure: Figure, axes: Axes, chart: Chart, drawing: Drawing) -> None:
    for order, layer in enumerate(drawing.layers):
        for artist in _draw_layer(axes, layer):
            artist.set(zorder=1 + order / len(drawing.layers), in_layout=False, clip_on=True)
    axes.set_title(chart.title, wrap=True)
    _draw_axis(axes, "x", chart.x, drawing.x_limits)
    _draw_axis(axes, "y", chart.y, drawing.y_limits)
    axes.set_aspect("equal" if chart.equal_aspect else "auto")
    if sum(map(len, chart.x.categories)) > 50 and max(map(len, chart.x.categories)) > 3:
        axes.set_xticks(
            axes.get_xticks(), chart.x.categories, rotation=40, ha="right", rotation_mode="anchor"
        )
    if bar := drawing.colour_bar:
        colours = ScalarMappable(Normalize(*bar.limits), LinearSegmentedColormap.from_list("", bar.stops))
        extend = ("neither", "min", "max", "both")[bar.exceeded[0] + 2 * bar.exceeded[1]]
        figure.colorbar(colours, ax=axes, label=bar.title, extend=extend, aspect=28, pad=0.03)
    if keys := drawing.keys:
        place: dict[str, Any] = (
            {"loc": "best"} if drawing.colour_bar else {"loc": "upper left", "bbox_to_anchor": (1, 1)}
        )
        axes.legend(list(map(_sample, keys)), [key.name for key in keys], handlelength=1.5, **place)


def _draw_axis(axes: Axes, side: str, axis: Axis, limits: tuple[float, float]) -> None:
    ruler = axes.xaxis if side == "x" else axes.yaxis
    if axis.log:
        axes.set(**{f"{side}scale": "log"})
        ruler.set_ticks(ticks := log_ticks(limits), [f"{tick:g}" for tick in ticks])
        ruler.set_ticks([], minor=True)
    if axis.categories:
        ruler.set_ticks(range(len(axis.categories)), axis.categories)
    if axis.ticks:
        ruler.set_ticks([place for place, _ in axis.ticks], [name for _, name in axis.ticks])
    axes.set(**{f"{side}lim": limits[::-1] if axis.reversed else limits, f"{side}label": axis.title})
    ruler.set_visible(not axis.hidden)
    axes.spines["bottom" if side == "x" else "left"].set_visible(not axis.hidden)


def _sample(key: Key) -> Line2D:
    colour = tuple(key.colour / 255)
    if key.shape is None:
        style = "--" if key.dashed else "-"
        return Line2D([], [], color=colour, lw=6 if key.wide else 1.4, ls=style, solid_capstyle="butt")
    face = "none" if key.hollow else colour
    return Line2D([], [], color=colour, ls="", marker=_MARKERS[key.shape], markersize=4.5, mfc=face)


def _draw_layer(axes: Axes, layer: Layer) -> Sequence[Artist]:
    match layer:
        case Dots():
            return [_draw_dots(axes, layer)]
        case Stroke():
            width, style = layer.width * _POINTS_PER_PIXEL, "--" if layer.dashed else "-"
            return axes.plot(*layer.places.T, color=layer.colour / 255, lw=width, ls=style)
        case Rods():
            return _draw_rods(axes, layer)
        case Areas():
            return [axes.add_collection(PolyCollection(layer.outlines, fc=layer.colour / 255, lw=0))]
        case Picture():
            return [
                axes.imshow(
                    layer.pixels, origin="lower", extent=(*layer.x, *layer.y), interpolation="nearest"
                )
            ]
        case Words():
            halo = [withStroke(linewidth=2, foreground=_PAPER.background)] if layer.halo else []
            size = layer.size * _POINTS_PER_PIXEL
            return [
                axes.text(
                    x, y, text, color=colour / 255, size=size, ha="center", va="center", path_effects=halo
                )
                for (x, y), text, colour in zip(layer.places, layer.texts, layer.colours, strict=True)
                if np.isfinite(x + y)
            ]


def _draw_dots(axes: Axes, dots: Dots) -> Artist:
    known = np.isfinite(dots.places).all(axis=1)
    colours = dots.colours[known] / 255
    drawn = axes.scatter(
        dots.places[known, 0],
        dots.places[known, 1],
        s=(dots.sizes * _EQUAL_AREA_SCALES[dots.shapes] * _POINTS_PER_PIXEL)[known] ** 2,
        facecolors="none" if dots.hollow else colours,
        edgecolors=colours.tolist() if dots.hollow else "none",
        linewidths=1 if dots.hollow else 0,
        rasterized=len(colours) > DENSE,
    )
    # One collection keeps the order of the points, so that no group covers all the others.
    outlines = [style.get_path().transformed(style.get_transform()) for style in map(MarkerStyle, _MARKERS)]
    drawn.set_paths([outlines[shape] for shape in dots.shapes[known]] or outlines)
    return drawn


def _draw_rods(axes: Axes, rods: Rods) -> Sequence[Artist]:
    colour, widths = tuple(rods.colour / 255), rods.widths * _POINTS_PER_PIXEL
    if rods.clearances is None:
        pairs = list(np.stack([rods.starts, rods.ends], axis=1))
        lines = LineCollection(pairs, colors=[colour], linewidths=widths, rasterized=len(pairs) > DENSE)
        return [axes.add_collection(lines)]
    heads = arrow_head_length(rods.widths) * _POINTS_PER_PIXEL
    return [
        axes.add_patch(
            FancyArrowPatch(
                tuple(start),
                tuple(end),
                arrowstyle=f"simple,head_length={head},head_width={0.8 * head},tail_width={width}",
                fc=colour,
                lw=0,
                shrinkA=0,
                shrinkB=clearance * _POINTS_PER_PIXEL,
            )
        )
        for start, end, width, head, clearance in zip(
            rods.starts, rods.ends, widths, heads, rods.clearances, strict=True
        )
    ]
