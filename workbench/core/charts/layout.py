"""From a chart's marks to layers, with colours, legend and limits settled."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from workbench.core.charts import (
    Bars,
    Chart,
    Colour,
    Ellipses,
    Grid,
    Groups,
    Ink,
    Line,
    Mark,
    Numbers,
    Points,
    Scale,
    Segments,
    Texts,
)
from workbench.core.charts.drawings import (
    DENSE,
    Areas,
    ColourBar,
    Dots,
    Drawing,
    Key,
    Layer,
    Picture,
    Places,
    Rgba,
    Rods,
    Stroke,
    Theme,
    Words,
    fitted_limits,
)
from workbench.core.charts.name_placing import spread_out
from workbench.core.charts.palette import DIVERGING, PALETTE, SEQUENTIAL, rgba, shades, shape_of

MOST_KEYS = 14
_BARS_WIDTH = 0.76
_USUAL_SIZE_PX = (480, 380)


def places(x: Numbers, y: Numbers) -> Places:
    return np.column_stack([np.asarray(x, float), np.asarray(y, float)])


def grid_edges(grid: Grid) -> tuple[tuple[float, float], tuple[float, float]]:
    rows, columns = grid.values.shape
    return grid.x or (-0.5, columns - 0.5), grid.y or (-0.5, rows - 0.5)


def cell_centres(grid: Grid) -> Places:
    x, y = (
        low + (np.arange(count) + 0.5) * (high - low) / max(count, 1)
        for (low, high), count in zip(grid_edges(grid), grid.values.shape[::-1], strict=True)
    )
    return places(np.tile(x, len(y)), np.repeat(y, len(x)))


def bar_corners(chart: Chart, bars: Bars) -> NDArray[np.float64]:
    """Four corners for each bar, from its foot and round."""
    neighbours = [mark for mark in chart.marks if isinstance(mark, Bars)]
    width, values = _BARS_WIDTH / len(neighbours), np.asarray(bars.values, float)
    left = np.arange(len(values)) - _BARS_WIDTH / 2 + neighbours.index(bars) * width
    across, along = left[:, None] + width * np.array([0, 0, 1, 1]), values[:, None] * [0, 1, 1, 0]
    return np.stack([along, across] if bars.horizontal else [across, along], axis=2)


def panel_columns(charts: Sequence[Chart]) -> int:
    """How many charts stand side by side. Those much wider than high go one above the other."""
    if any(len(chart.x.categories) > max(20, 2 * len(chart.y.categories)) for chart in charts):
        return 1
    return max(len(charts), 1) if len(charts) <= 3 else int(np.ceil(np.sqrt(len(charts))))


def lay_out(chart: Chart, theme: Theme) -> Drawing:
    layout = _Layout(chart, theme)
    for mark in chart.marks:
        layout.add(mark)
    reach = np.concatenate([np.empty((0, 2)), *map(_reach, layout.layers)])
    flush = np.concatenate([np.empty((0, 2)), *layout.flush])
    x, y = (
        fitted_limits(axis, reach[:, side], flush[:, side].tolist())
        for side, axis in enumerate((chart.x, chart.y))
    )
    pixels_per_unit = np.divide(_USUAL_SIZE_PX, np.ptp([x, y], axis=1))
    layers = layout.layers + [
        replace(
            names,
            places=spread_out(names.places * pixels_per_unit, names.texts, names.size) / pixels_per_unit,
        )
        for names in layout.names_on_top
    ]
    return Drawing(layers, list(layout.keys.values()) if chart.legend else [], layout.colour_bar, x, y)


def _reach(layer: Layer) -> Places:
    match layer:
        case Rods():
            return np.concatenate([layer.starts, layer.ends])
        case Areas():
            return np.concatenate([np.empty((0, 2)), *layer.outlines])
        case Picture():
            return places(layer.x, layer.y)
    return layer.places


class _Layout:
    def __init__(self, chart: Chart, theme: Theme) -> None:
        self._chart, self._theme = chart, theme
        self._palette_places: dict[str, int] = {}
        self.layers: list[Layer] = []
        self.names_on_top: list[Words] = []
        self.flush: list[Places] = []
        self.keys: dict[str, Key] = {}
        self.colour_bar: ColourBar | None = None

    def add(self, mark: Mark) -> None:
        match mark:
            case Points():
                self._add_points(mark)
            case Line():
                self._add_line(mark)
            case Segments():
                self._add_segments(mark)
            case Bars():
                self._add_bars(mark)
            case Grid():
                self._add_grid(mark)
            case Ellipses():
                self._add_ellipses(mark)
            case Texts():
                colours = np.tile(self._rgba(_chosen(mark.colour, Ink.STRONG)), (len(mark.texts), 1))
                self.layers.append(Words(places(mark.x, mark.y), mark.texts, colours, mark.size))

    def _place(self, name: str) -> int:
        return self._palette_places.setdefault(name, len(self._palette_places)) if name else 0

    def _colour(self, mark: Mark) -> Colour:
        return self._place(mark.name) if mark.colour is None else mark.colour

    def _rgba(self, colour: Colour, opacity: float = 1.0) -> Rgba:
        if isinstance(colour, Ink):
            return rgba(self._theme.strong if colour is Ink.STRONG else self._theme.faint, opacity)
        return rgba(PALETTE[colour % len(PALETTE)], opacity)

    def _named_colours(self, names: Sequence[str], opacity: float = 1.0) -> Rgba:
        return np.array([self._rgba(self._place(name), opacity) for name in names], np.uint8).reshape(-1, 4)

    def _shaded(self, values: NDArray[np.float64], scale: Scale) -> Rgba:
        finite = values[np.isfinite(values)]
        low, high = scale.limits or ((finite.min(), finite.max()) if len(finite) else (0, 1))
        if scale.diverging and not scale.limits:
            high = max(-low, high) or 1
            low = -high
        high = high if high > low else low + 1
        stops = DIVERGING if scale.diverging else SEQUENTIAL
        if scale.bar:
            exceeded = bool((finite < low).any()), bool((finite > high).any())
            self.colour_bar = ColourBar(scale.title, stops, (float(low), float(high)), exceeded)
        return shades(stops, (values - low) / (high - low))

    def _list(self, key: Key) -> None:
        if key.name:
            self.keys[key.name] = key

    def _add_points(self, mark: Points) -> None:
        at, count = places(mark.x, mark.y), len(mark.x)
        crowding = np.log10(max(count, 1))
        size = np.interp(crowding, (1.5, 3, 5), (8, 5.5, 2.5)) if mark.sizes is None else mark.sizes
        shapes = np.zeros(count, np.intp)
        if mark.values is not None:
            colours = self._shaded(np.asarray(mark.values, float), mark.scale)
        elif groups := mark.groups:
            colours = self._named_colours(groups.names)[groups.codes]
            shaped = [shape_of(self._place(name)) * (mark.shaped and count <= DENSE) for name in groups.names]
            shapes = np.array(shaped, np.intp)[groups.codes]
            self._name_groups(groups, at, shaped)
        else:
            colour = self._colour(mark)
            colours = np.tile(self._rgba(colour), (count, 1))
            shapes[:] = shape = (
                shape_of(colour) if mark.name and isinstance(colour, int) and count <= DENSE else 0
            )
            self._list(Key(mark.name, self._rgba(colour), shape, hollow=mark.hollow))
        if mark.pale:
            colours[:, :3] = colours[:, :3] // 2 + rgba(self._theme.background)[:3] // 2
        colours[:, 3] = colours[:, 3] * mark.opacity * np.interp(crowding, (2, 3, 5), (1, 0.7, 0.45))
        sizes = np.broadcast_to(np.asarray(size, float), count)
        self.layers.append(Dots(at, colours, shapes, sizes, mark.hollow))

    def _name_groups(self, groups: Groups, at: Places, shapes: Sequence[int]) -> None:
        drawn = np.isfinite(at).all(axis=1)
        codes, at = groups.codes[drawn], at[drawn]
        present, counts = np.unique(codes, return_counts=True)
        names = [groups.names[code] for code in present]
        looks = {(self._place(groups.names[code]) % len(PALETTE), shapes[code]) for code in present}
        if len(present) == len(looks) <= MOST_KEYS:
            for name, code in zip(names, present, strict=True):
                self._list(Key(name, self._rgba(self._place(name)), shapes[code]))
        elif self._chart.legend:
            members = np.split(at[np.argsort(codes, kind="stable")], counts.cumsum()[:-1])
            largest = np.argsort(-counts, kind="stable")[: 5 * MOST_KEYS]
            middles = np.array([np.median(members[each], axis=0) for each in largest])
            colours = np.tile(self._rgba(Ink.STRONG), (len(largest), 1))
            self.names_on_top.append(Words(middles, [names[each] for each in largest], colours, 15))

    def _add_line(self, mark: Line) -> None:
        colour, at = self._colour(mark), places(mark.x, mark.y)
        if mark.low is not None and mark.high is not None:
            low, high = places(mark.x, mark.low), places(mark.x, mark.high)
            known = np.isfinite(low + high).all(axis=1)
            runs = np.flatnonzero(np.diff(known, prepend=False, append=False)).reshape(-1, 2)
            bands = [np.concatenate([low[start:end], high[start:end][::-1]]) for start, end in runs]
            self.layers.append(Areas(bands, self._rgba(colour, 0.2)))
        dashed = mark.dashed or (isinstance(colour, int) and colour >= len(PALETTE))
        self.layers.append(Stroke(at, self._rgba(colour), mark.width, dashed))
        if mark.markers:
            self._add_points(Points(mark.x, mark.y, sizes=7, name=mark.name, colour=colour))
        else:
            self._list(Key(mark.name, self._rgba(colour), dashed=dashed))

    def _add_segments(self, mark: Segments) -> None:
        colour = self._rgba(self._colour(mark))
        widths = np.broadcast_to(np.asarray(mark.widths, float), len(mark.x0))
        clearances = np.broadcast_to(np.asarray(mark.clearances, float), len(widths)) if mark.arrows else None
        self.layers.append(
            Rods(places(mark.x0, mark.y0), places(mark.x1, mark.y1), colour, widths, clearances)
        )
        self._list(Key(mark.name, colour))

    def _add_bars(self, mark: Bars) -> None:
        colour, corners = self._rgba(self._colour(mark)), bar_corners(self._chart, mark)
        self.layers.append(Areas(list(corners[np.isfinite(corners).all(axis=(1, 2))]), colour))
        self.flush.append(np.array([[0, np.nan] if mark.horizontal else [np.nan, 0]]))
        if mark.low is not None and mark.high is not None:
            middles = corners[:, :, int(mark.horizontal)].mean(axis=1)
            low, high = (
                places(end, middles) if mark.horizontal else places(middles, end)
                for end in (mark.low, mark.high)
            )
            self.layers.append(Rods(low, high, self._rgba(Ink.STRONG), np.full(len(low), 1.5)))
        self._list(Key(mark.name, colour, wide=True))

    def _add_grid(self, mark: Grid) -> None:
        if not mark.values.size:
            return
        if mark.classes:
            pixels = self._named_colours(mark.classes, 0.2)[mark.values.astype(np.intp)]
            for name, colour in zip(mark.classes, self._named_colours(mark.classes, 0.4), strict=True):
                self.keys.setdefault(name, Key(name, colour, wide=True))
        else:
            pixels = self._shaded(np.asarray(mark.values, float), mark.scale)
            if mark.scale.diverging:  # On paper, a blank would look like zero.
                pixels[np.isnan(mark.values)] = self._rgba(Ink.FAINT, 0.45)
        self.layers.append(Picture(pixels, *grid_edges(mark)))
        self.flush.append(places(*grid_edges(mark)))
        if mark.texts:
            cells = pixels.reshape(-1, 4)
            colours = np.where((cells[:, :3] @ [0.3, 0.59, 0.11] > 130)[:, None], rgba("#000000"), 255)
            colours[cells[:, 3] < 128] = self._rgba(Ink.STRONG)
            self.layers.append(Words(cell_centres(mark), mark.texts, colours, 11, halo=False))

    def _add_ellipses(self, mark: Ellipses) -> None:
        turn = np.linspace(0, 2 * np.pi, 65)
        for index, (x, y) in enumerate(places(mark.x, mark.y)):
            flat = mark.first_radii[index] * np.cos(turn) + 1j * mark.second_radii[index] * np.sin(turn)
            outline = complex(x, y) + flat * np.exp(1j * mark.angles[index])
            groups = mark.groups
            colour = self._place(groups.names[groups.codes[index]]) if groups else self._colour(mark)
            self.layers.append(Stroke(places(outline.real, outline.imag), self._rgba(colour), 1.6))


def _chosen(colour: Colour | None, default: Colour) -> Colour:
    return default if colour is None else colour
