"""The axes of a chart, with its marks painted between them."""

import html
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from workbench.core.charts import Axis, Chart
from workbench.core.charts.drawings import DENSE, Dots, Layer, Places, Stroke, Theme, log_ticks
from workbench.core.charts.layout import lay_out
from workbench.core.charts.palette import rgba
from workbench.gui.plots.chart_painting import paint_layer
from workbench.gui.plots.paths import polygon
from workbench.gui.plots.themed import ThemedPlot
from workbench.gui.widgets.colours import colours

_NOWHERE = np.empty((0, 2))
_MOST_RINGS = 50


def _theme() -> Theme:
    return Theme(colours().base, colours().text, colours().faint_text)


class ChartPlot(ThemedPlot):
    """The marks are painted once for each view, so a lasso or a highlight over them costs little."""

    def __init__(self) -> None:
        self.chart = Chart("", [])
        self.drawing = lay_out(self.chart, _theme())
        self.highlighted, self.pointed_at, self.lasso = _NOWHERE, _NOWHERE, _NOWHERE
        self._marks, self._marks_view = QImage(), b""
        self._shown: QImage | None = None
        self._cell: Places | None = None
        super().__init__()
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)
        self.getViewBox().sigTransformChanged.connect(self.repaint_soon)
        for signal in (self.getViewBox().sigRangeChanged, self.getViewBox().sigResized):
            signal.connect(self._fit_categories)

    def repaint_soon(self) -> None:
        self.viewport().update()

    def show_chart(self, chart: Chart, keep_view: bool = False) -> None:
        self.chart = chart
        self.highlighted = self.pointed_at = _NOWHERE
        self.redraw()
        # An axis may have ticks and no title, which to a themed plot is a blank one.
        self.title_axes(
            *("" if axis.hidden else html.escape(axis.title) or " " for axis in (chart.x, chart.y))
        )
        self._dress_axis("bottom", chart.x, self.drawing.x_limits)
        self._dress_axis("left", chart.y, self.drawing.y_limits)
        box = self.getViewBox()
        box.invertX(chart.x.reversed)
        box.invertY(chart.y.reversed)
        box.setAspectLocked(chart.equal_aspect)
        if not keep_view:
            self.show_all()
        self._fit_categories()

    def _fit_categories(self) -> None:
        """Crowded names take turns on two lines, and shrink until they fit."""
        box, metrics = self.getViewBox(), self.fontMetrics()
        across, up = np.divide((box.width(), box.height()), np.ptp(box.viewRange(), axis=1))
        if names := self.chart.x.categories:
            widths = np.array([metrics.horizontalAdvance(name) + 3 for name in (*names, "", "")])
            lines = 1 if (widths[1:] + widths[:-1]).max() / 2 <= across else 2
            self._set_names("bottom", [("\n" * (place % lines) + name) for place, name in enumerate(names)])
            self._shrink("bottom", lines * across / ((widths[lines:] + widths[:-lines]).max() / 2))
            self.getAxis("bottom").setHeight((lines + 1) * metrics.height() + 8)
        if self.chart.y.categories:
            self._shrink("left", up / metrics.ascent())

    def _set_names(self, side: str, names: Sequence[str]) -> None:
        self.getAxis(side).setTicks([list(enumerate(names)), []])

    def _shrink(self, side: str, share: float) -> None:
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * float(np.clip(share, 0.65, 1)))
        self.getAxis(side).setTickFont(font)

    def _dress_axis(self, side: str, axis: Axis, limits: tuple[float, float]) -> None:
        self.showAxis(side, not axis.hidden)
        ruler = self.getAxis(side)
        self._shrink(side, 1)
        if axis.categories:
            self._set_names(side, axis.categories)
        else:
            ticks = [(np.log10(tick), f"{tick:g}") for tick in log_ticks(limits)] if axis.log else []
            ticks = [(np.log10(at) if axis.log else at, name) for at, name in axis.ticks] or ticks
            ruler.setTicks([ticks, []] if ticks else None)
        if side == "bottom" and not axis.hidden:
            ruler.setHeight(None)
        ruler.setStyle(hideOverlappingLabels=not axis.categories)
        if side == "left" and not axis.hidden:
            # Left to itself, the axis drops the names that are wider than the numbers it last held.
            widths = [self.fontMetrics().horizontalAdvance(name) for name in axis.categories]
            ruler.setWidth(min(max(widths), 220) + 34 if widths else None)

    def show_all(self) -> None:
        x, y = self._unlogged(np.array([self.drawing.x_limits, self.drawing.y_limits], float).T).T
        if np.isfinite([x, y]).all():
            self.setRange(xRange=x.tolist(), yRange=y.tolist(), padding=0)

    def redraw(self) -> None:
        self.drawing, self._marks_view = lay_out(self.chart, _theme()), b""
        self.repaint_soon()

    def _unlogged(self, places: Places) -> Places:
        if not (self.chart.x.log or self.chart.y.log):
            return places
        logarithms = np.log10(np.where(places > 0, places, np.nan))
        return np.where([self.chart.x.log, self.chart.y.log], logarithms, places)

    def stretch_and_shift(self) -> Places:
        box = self.getViewBox()
        box.updateMatrix()
        transform = box.childGroup.sceneTransform() * self.viewportTransform()
        return np.array([[transform.m11(), transform.m22()], [transform.dx(), transform.dy()]])

    def to_pixels(self, places: Places) -> Places:
        stretch, shift = self.stretch_and_shift()
        return self._unlogged(places) * stretch + shift

    def frame(self) -> QRectF:
        """The part between the axes, in pixels."""
        return self.viewportTransform().mapRect(self.getViewBox().sceneBoundingRect())

    def highlight(self, places: Places, cell: Places | None = None) -> None:
        """Given the width and height of a cell, each place is framed and not ringed."""
        self.highlighted, self._cell, self._shown = places, cell, None
        self.repaint_soon()

    def _painted(self, layers: Sequence[Layer]) -> QImage:
        ratio = self.devicePixelRatioF()
        picture = QImage(self.viewport().size() * ratio, QImage.Format.Format_ARGB32_Premultiplied)
        picture.setDevicePixelRatio(ratio)
        picture.fill(0)
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for layer in layers:
                paint_layer(painter, layer, self.to_pixels)
        return picture

    def _picture(self) -> QImage:
        sizes = self.width(), self.height(), self.devicePixelRatioF()
        if (view := np.append(self.stretch_and_shift(), sizes).tobytes()) != self._marks_view:
            self._marks, self._marks_view, self._shown = self._painted(self.drawing.layers), view, None
        if self._shown is None:
            self._shown = self._with_highlight(self._marks) if len(self.highlighted) else self._marks
        return self._shown

    def _with_highlight(self, marks: QImage) -> QImage:
        """A few items get rings. Many keep their colours, while all others fade."""
        count, mode = len(self.highlighted), QPainter.CompositionMode
        is_crowd = count > _MOST_RINGS
        size = 11 if not is_crowd else 4 if count > DENSE else 7
        discs = _discs(self.highlighted, colours().text, size, hollow=not is_crowd)
        picture = self._painted(
            [discs] if is_crowd or self._cell is None else _frames(self.highlighted, self._cell)
        )
        with QPainter(picture) as painter:
            if is_crowd:
                painter.setCompositionMode(mode.CompositionMode_SourceIn)
                painter.drawImage(QPointF(), marks)
                painter.setOpacity(0.2)
            painter.setCompositionMode(mode.CompositionMode_DestinationOver)
            painter.drawImage(QPointF(), marks)
        return picture

    def drawForeground(self, painter: QPainter, _: QRectF) -> None:
        painter.save()
        painter.resetTransform()
        painter.setClipRect(self.frame())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.drawImage(QPointF(), self._picture())
        paint_layer(painter, _discs(self.pointed_at, colours().cursor, 15, hollow=True), self.to_pixels)
        painter.setPen(QPen(QColor(colours().accent), 1))
        painter.setBrush(QColor(colours().selection))
        painter.drawPolygon(polygon(self.lasso), Qt.FillRule.OddEvenFill)
        painter.restore()


def _frames(places: Places, cell: Places) -> list[Layer]:
    """Black in white, which shows on every colour."""
    around = np.array([[0, -1], [1, -1], [1, 1], [-1, 1], [-1, -1], [0, -1]]) * cell / 2
    return [
        Stroke(place + around, rgba(colour), width, False)
        for colour, width in (("#ffffff", 5), ("#000000", 2))
        for place in places
    ]


def _discs(places: Places, colour: str, size: float, hollow: bool) -> Dots:
    count = len(places)
    return Dots(
        places,
        np.tile(rgba(colour), (count, 1)),
        np.zeros(count, np.intp),
        np.full(count, size, float),
        hollow,
    )
