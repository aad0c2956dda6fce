"""The time axis."""

import math

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from workbench.gui.panels.timeline.lane import Lane
from workbench.gui.plots.ticks import round_step
from workbench.gui.widgets.colours import colours

_TICK_SPACING = 85


class RulerLane(Lane):
    def paint_gutters(self, painter: QPainter) -> None:
        if not any(box.right() > self.area.right() for box, _ in self._selection_times(painter)):
            self.write_right(painter, self.height() / 2, "Time (s)")

    def paint_area(self, painter: QPainter) -> None:
        selected = self._selection_times(painter)
        step = round_step(_TICK_SPACING * self.seconds_per_pixel)
        decimals = max(-math.floor(math.log10(step)), 0)
        for number in range(math.ceil(self.span[0] / step), math.floor(self.span[1] / step) + 1):
            x, text = self.x_of(number * step), f"{number * step:.{decimals}f}"
            box = self._box(painter, text, x)
            if box.right() < self.area.right() and not any(box.intersects(other) for other, _ in selected):
                painter.drawLine(QLineF(x, self.height() - 8, x, self.height()))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
        painter.setPen(QColor(colours().cursor))
        painter.setClipping(False)
        for box, text in selected:
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    def _box(self, painter: QPainter, text: str, left: float) -> QRectF:
        return QRectF(left, 0, painter.fontMetrics().horizontalAdvance(text) + 8, self.height())

    def _selection_times(self, painter: QPainter) -> list[tuple[QRectF, str]]:
        """As in Praat, the start stands before the selection and the end after it."""
        found = []
        for edge_s in {edge for edge in self.view.selection if self.span[0] <= edge <= self.span[1]}:
            box = self._box(painter, text := f"{edge_s:.4f}", self.x_of(edge_s))
            box.moveLeft(max(box.left() - box.width(), 0) if edge_s < self.view.selection[1] else box.left())
            found.append((box, text))
        return found
