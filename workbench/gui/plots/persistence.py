"""A barcode whose bars can be chosen. It paints itself, as it must keep up with a drag and with playback."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from workbench.analyses.shapes.charts import Ruler
from workbench.analyses.shapes.shape import DEGREE_NAMES, LOOPS, Bar, Shape
from workbench.gui.plots.ticks import round_step
from workbench.gui.widgets.colours import colours

MARGIN = 8
"""Half a slider's handle, so that one under the plot lines up with its axis."""

_ROW = 9
_SHORTEST_BAR = 2
_KEY_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class _Group(NamedTuple):
    degree: int
    top: float
    """Of the first bar, under the heading."""
    rows: int


def _ticks(reach: float) -> list[float]:
    step = round_step(reach / 5)
    return [step * number for number in range(int(reach / step) + 1)]


class BarcodePlot(QWidget):
    chosen = Signal(object)
    """A `Bar`, or None."""

    def __init__(self, *, only_loops: bool = False) -> None:
        super().__init__()
        self.shape: Shape | None = None
        self.bar: Bar | None = None
        self.scale = 0.0
        self.ruler = Ruler(1)
        self._only_loops = only_loops
        self.setMinimumSize(120, 50)
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # After a click, Tab should still play.
        self.setAccessibleName("Barcode. Up and Down choose a bar.")

    def show_shape(
        self, shape: Shape, bar: Bar | None = None, scale: float = 0, ruler: Ruler | None = None
    ) -> None:
        self.shape, self.bar, self.scale, self.ruler = shape, bar, scale, ruler or Ruler(shape.reach)
        self.update()

    def _groups(self) -> list[_Group]:
        """As many of the longest bars as fit. Loops get twice the room of the others."""
        if not self.shape:
            return []
        line, top, groups = self.fontMetrics().height(), 2.0, []
        if self._only_loops:
            return [_Group(LOOPS, top, min((self.height() - line - 6) // _ROW, len(self.shape.h1)))]
        degrees = self.shape.degrees_from_the_top
        share = (self.height() - (len(degrees) + 1) * line - 6) / (len(degrees) + 1)
        for degree in degrees:
            height = max(share * (2 if degree == LOOPS else 1), _ROW)
            groups.append(_Group(degree, top + line, min(int(height / _ROW), len(self.shape.bars[degree]))))
            top += line + height
        return groups

    def _x_of(self, scale: float) -> float:
        return MARGIN + min(scale / self.ruler.unit / self.ruler.reach, 1) * (self.width() - 2 * MARGIN)

    def boxes(self) -> dict[Bar, QRectF]:
        """The bars that are drawn, from the top."""
        boxes = {}
        for degree, top, rows in self._groups():
            assert self.shape
            for rank, (birth, death) in enumerate(self.shape.bars[degree][:rows].tolist()):
                width = max(self._x_of(death) - self._x_of(birth), _SHORTEST_BAR)
                boxes[Bar(degree, rank)] = QRectF(self._x_of(birth), top + rank * _ROW + 1, width, _ROW - 3)
        return boxes

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours().base))
            if self.shape:
                self._draw_axis(painter)
                self._draw_bars(painter, self.shape)
            if self.hasFocus():
                painter.setPen(QColor(colours().accent))
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

    def _draw_axis(self, painter: QPainter) -> None:
        metrics = self.fontMetrics()
        floor = self.height() - metrics.height() - 1
        for tick in _ticks(self.ruler.reach):
            x, text = self._x_of(tick * self.ruler.unit), f"{tick:g}" if tick or self._only_loops else "Scale"
            painter.setPen(QColor(colours().line))
            painter.drawLine(QLineF(x, floor - 3, x, floor))
            painter.setPen(QColor(colours().faint_text))
            width = metrics.horizontalAdvance(text)
            painter.drawText(
                QPointF(min(max(x - width / 2, 3), self.width() - width - 2), floor + metrics.ascent()), text
            )
        painter.setPen(QColor(colours().line))
        painter.drawLine(QLineF(MARGIN, floor, self.width() - MARGIN, floor))
        if self.scale:
            painter.setPen(QPen(QColor(colours().accent), 1.5))
            painter.drawLine(QLineF(self._x_of(self.scale), 0, self._x_of(self.scale), floor))

    def _draw_bars(self, painter: QPainter, shape: Shape) -> None:
        inks, alive = (colours().pieces, colours().loops, colours().intensity), shape.alive_at(self.scale)
        for degree, top, rows in () if self._only_loops else self._groups():
            line = QRectF(MARGIN, top, self.width() - 2 * MARGIN, -self.fontMetrics().height()).normalized()
            painter.setPen(QColor(inks[degree]))
            painter.drawText(line, DEGREE_NAMES[degree])
            painter.setPen(QColor(colours().faint_text))
            painter.drawText(line, Qt.AlignmentFlag.AlignRight, self._count(alive[degree], rows))
        for bar, box in self.boxes().items():
            if bar == self.bar:
                painter.fillRect(
                    QRectF(0, box.top() - 2, self.width(), box.height() + 4), QColor(colours().chosen_item)
                )
            ink = QColor(inks[bar.degree])
            ink.setAlphaF(0.28 if self.scale and not alive[bar.degree][bar.rank] else 1)
            painter.fillRect(box, ink)

    def _count(self, alive: NDArray[np.bool_], rows: int) -> str:
        if self.scale:
            return f"{alive.sum():,} alive"
        return f"{rows} longest of {len(alive):,}" if rows < len(alive) else "" if rows else "none"

    def _bar_at(self, event: QMouseEvent) -> Bar | None:
        """Anywhere in its row, as the short bars are too small to hit."""
        y = event.position().y()
        return next((bar for bar, box in self.boxes().items() if abs(box.center().y() - y) <= _ROW / 2), None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.setCursor(
            Qt.CursorShape.PointingHandCursor if self._bar_at(event) else Qt.CursorShape.ArrowCursor
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            bar = self._bar_at(event)
            self.chosen.emit(None if bar == self.bar else bar)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _KEY_STEPS.get(Qt.Key(event.key())):
            stops = [None, *self.boxes()]
            place = stops.index(self.bar) if self.bar in stops else 0
            self.chosen.emit(stops[(place + step) % len(stops)])
        else:
            event.ignore()
