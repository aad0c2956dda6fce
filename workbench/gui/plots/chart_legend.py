"""The legend and the colour bar, beside a chart."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from workbench.core.charts.drawings import ColourBar, Dots, Key, Layer, Stroke
from workbench.gui.plots.chart_painting import paint_layer
from workbench.gui.plots.chart_plot import ChartPlot
from workbench.gui.widgets.colours import colours

_WIDEST_NAME, _SAMPLE, _TOP = 150, 26, 10


def _sample(key: Key, y: float) -> Layer:
    if key.shape is None:
        return Stroke(np.array([[3, y], [21, y]]), key.colour, 10 if key.wide else 2, key.dashed)
    return Dots(np.array([[12, y]]), key.colour[None], np.array([key.shape]), np.array([9.0]), key.hollow)


class ChartLegend(QWidget):
    def __init__(self, plot: ChartPlot) -> None:
        super().__init__()
        self._plot = plot

    def refresh(self) -> None:
        keys, bar = self._plot.drawing.keys, self._plot.drawing.colour_bar
        widths = [
            min(self.fontMetrics().horizontalAdvance(key.name), _WIDEST_NAME) + _SAMPLE + 8 for key in keys
        ]
        self.setFixedWidth(max([*widths, 88 if bar else 0]))
        self.setAccessibleName("Legend: " + ", ".join(key.name for key in keys))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        drawing, metrics = self._plot.drawing, self.fontMetrics()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours().base))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            y = _TOP
            for key in drawing.keys:
                paint_layer(painter, _sample(key, y + metrics.height() / 2), lambda places: places)
                painter.setPen(QColor(colours().text))
                name = metrics.elidedText(key.name, Qt.TextElideMode.ElideMiddle, _WIDEST_NAME + 2)
                painter.drawText(_SAMPLE, y + metrics.ascent(), name)
                y += metrics.height()
            if drawing.colour_bar:
                self._paint_bar(painter, drawing.colour_bar, y + 6)

    def _paint_bar(self, painter: QPainter, bar: ColourBar, top: int) -> None:
        box = QRectF(24, top, 12, min(max(self._plot.frame().bottom() - top - 6, 20), 300))
        ramp = QLinearGradient(box.bottomLeft(), box.topLeft())
        for number, stop in enumerate(bar.stops):
            ramp.setColorAt(number / (len(bar.stops) - 1), QColor(stop))
        painter.fillRect(box, ramp)
        painter.setPen(QColor(colours().faint_text))
        signs = "≤" * bar.exceeded[0], "", "≥" * bar.exceeded[1]
        for sign, value, y in zip(
            signs, np.linspace(*bar.limits, 3), np.linspace(box.bottom(), top, 3), strict=True
        ):
            text = f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
            painter.drawText(QPointF(box.right() + 4, y + 4), sign + text)
        painter.translate(17, box.center().y())
        painter.rotate(-90)
        title = self.fontMetrics().elidedText(bar.title, Qt.TextElideMode.ElideRight, int(box.height()) + 30)
        painter.drawText(-self.fontMetrics().horizontalAdvance(title) // 2, 0, title)
