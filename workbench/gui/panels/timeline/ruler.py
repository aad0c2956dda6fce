"""The time axis."""

import math

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter

from workbench.gui.panels.timeline.drawing import round_step
from workbench.gui.panels.timeline.lane import Lane

_TICK_SPACING = 85


class RulerLane(Lane):
    def paint_gutters(self, painter: QPainter) -> None:
        self.write_right(painter, self.height() / 2, "Time (s)")

    def paint_area(self, painter: QPainter) -> None:
        step = round_step(_TICK_SPACING * self.seconds_per_pixel)
        decimals = max(-math.floor(math.log10(step)), 0)
        for number in range(math.ceil(self.span[0] / step), math.floor(self.span[1] / step) + 1):
            x, text = self.x_of(number * step), f"{number * step:.{decimals}f}"
            painter.drawLine(QLineF(x, self.height() - 8, x, self.height()))
            if x + 4 + painter.fontMetrics().horizontalAdvance(text) < self.area.right():
                painter.drawText(QRectF(x + 4, 0, 200, self.height()), Qt.AlignmentFlag.AlignVCenter, text)
