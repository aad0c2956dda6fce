"""The axes of a chart, with its marks painted between them."""

import html
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from workbench.core.chart_layout import lay_out
from workbench.core.charts import Axis, Chart
from workbench.core.drawings import DENSE, Dots, Places, Theme, log_ticks
from workbench.core.palette import rgba
from workbench.gui.plots.chart_painting import paint_layer, polygon
from workbench.gui.plots.themed import ThemedPlot
from workbench.gui.widgets.colours import colours

_NOWHERE = np.empty((0, 2))


def _theme() -> Theme:
    return Theme(colours().base, colours().text, colours().faint_text)


class ChartPlot(ThemedPlot):
    """The marks are painted once for each view, so a lasso or a highlight over them costs little."""

    def __init__(self) -> None:
        self.chart = Chart("", [])
        self.drawing = lay_out(self.chart, _theme())
        self.highlighted, self.pointed_at, self.lasso = _NOWHERE, _NOWHERE, _NOWHERE
        self._picture, self._picture_of = QImage(), b""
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
        self.drawing, self._picture_of = lay_out(self.chart, _theme()), b""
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

    def _marks(self) -> QImage:
        ratio = self.devicePixelRatioF()
        view = np.append(self.stretch_and_shift(), [self.width(), self.height(), ratio]).tobytes()
        if view != self._picture_of:
            self._picture = QImage(self.viewport().size() * ratio, QImage.Format.Format_ARGB32_Premultiplied)
            self._picture.setDevicePixelRatio(ratio)
            self._picture.fill(0)
            self._picture_of = view
            with QPainter(self._picture) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                for layer in self.drawing.layers:
                    paint_layer(painter, layer, self.to_pixels)
        return self._picture

    def drawForeground(self, painter: QPainter, _: QRectF) -> None:
        painter.save()
        painter.resetTransform()
        painter.setClipRect(self.frame())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        is_crowd = len(self.highlighted) > 200
        painter.setOpacity(0.25 if is_crowd else 1)
        painter.drawImage(QPointF(), self._marks())
        painter.setOpacity(1)
        self._paint_rings(painter, self.highlighted, colours().text, 3 if is_crowd else 11)
        self._paint_rings(painter, self.pointed_at, colours().cursor, 15)
        painter.setPen(QPen(QColor(colours().accent), 1))
        painter.setBrush(QColor(colours().selection))
        painter.drawPolygon(polygon(self.lasso), Qt.FillRule.OddEvenFill)
        painter.restore()

    def _paint_rings(self, painter: QPainter, places: Places, colour: str, size: float) -> None:
        places = places[:: len(places) // DENSE + 1]
        count = len(places)
        inks = np.tile(rgba(colour), (count, 1))
        rings = Dots(places, inks, np.zeros(count, np.intp), np.full(count, float(size)), hollow=size > 3)
        paint_layer(painter, rings, self.to_pixels)
