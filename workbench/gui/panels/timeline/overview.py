"""The whole recording in a strip, which also serves as the scroll bar."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter

from workbench.core.tokens import Span
from workbench.core.wording import clock
from workbench.gui.panels.timeline.drawing import draw_envelope
from workbench.gui.panels.timeline.lane import Lane
from workbench.gui.widgets.colours import colours

_NARROWEST_FRAME = 4


class OverviewLane(Lane):
    _grip_s = 0.0
    """From the start of the view to where it is held."""

    @property
    def span(self) -> Span:
        return self.view.extent

    def paint_gutters(self, painter: QPainter) -> None:
        self.write_right(painter, self.height() / 2, clock(self.span[1]))

    def paint_area(self, painter: QPainter) -> None:
        area = self.area
        painter.fillRect(area, QColor(colours().base))
        if envelope := self.workspace.pictures.overview:
            lows, highs = envelope.columns(*self.span, round(area.width() * self.devicePixelRatio()))
            peak = max(-lows.min(), highs.max()) or 1
            draw_envelope(
                painter,
                area,
                np.min(lows, 0) / peak,
                np.max(highs, 0) / peak,
                colours().faint_text,
                colours().base,
            )
        frame = self.rectangle_of(self.view.visible, 0, area.height() - 1)
        frame.setWidth(max(frame.width() - 1, _NARROWEST_FRAME))
        painter.setPen(QColor(colours().accent))
        painter.setBrush(QColor(colours().selection))
        painter.drawRect(frame)
        painter.setBrush(Qt.BrushStyle.NoBrush)

    def press(self, event: QMouseEvent) -> None:
        from_start_s = self.time_at(event.position().x()) - self.view.visible[0]
        self._grip_s = from_start_s if 0 <= from_start_s <= self.view.width_s else self.view.width_s / 2
        self.drag(event)

    def drag(self, event: QMouseEvent) -> None:
        start = self.time_at(event.position().x()) - self._grip_s
        self.view.show(start, start + self.view.width_s)
