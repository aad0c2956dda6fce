"""Praat's three bars, which show durations and play when clicked."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter

from workbench.core.tokens import Span
from workbench.gui.panels.timeline.lane import Lane
from workbench.gui.widgets.colours import colours


class PlayBars(Lane):
    @property
    def bar_height(self) -> int:
        return self.fontMetrics().height() + 1

    def _bars(self) -> Iterator[tuple[QRectF, Span, str]]:
        (start, end), area, height = self.span, self.area, self.bar_height
        cuts = sorted({start, end, *(edge for edge in self.view.selection if start < edge < end)})
        for part in pairwise(cuts):
            yield self.rectangle_of(part, 0, height), part, f"{part[1] - part[0]:.4f}"
        for row, (name, span) in enumerate(
            (("Visible part", self.span), ("Total duration", self.view.extent)), 1
        ):
            yield (
                QRectF(area.x(), row * height, area.width(), height),
                span,
                f"▸ {name} {span[1] - span[0]:.3f} s, from {span[0]:.3f} to {span[1]:.3f}",
            )

    def paint_area(self, painter: QPainter) -> None:
        for box, span, text in self._bars():
            is_selection = span == self.view.selection and not box.top()
            painter.fillRect(
                box.adjusted(0, 1, -1, 0), QColor(colours().selection if is_selection else colours().base)
            )
            painter.setPen(QColor(colours().text if is_selection else colours().faint_text))
            if painter.fontMetrics().horizontalAdvance(text) < box.width():
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    def press(self, event: QMouseEvent) -> None:
        for box, span, _ in self._bars():
            if box.contains(event.position()):
                self.player.play(span)
                return
