"""Pointing at a chart's marks, with the mouse or the keys."""

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QToolTip

from workbench.core.charts import Chart, Points
from workbench.core.charts.drawings import Places
from workbench.core.charts.picking import anchors, describe, inside, is_pickable, item_at, next_towards
from workbench.gui.plots.chart_plot import ChartPlot
from workbench.gui.widgets.text import tooltip

_Key = Qt.Key
_DIRECTIONS = {_Key.Key_Left: (-1, 0), _Key.Key_Right: (1, 0), _Key.Key_Up: (0, -1), _Key.Key_Down: (0, 1)}
_ZOOMS = {_Key.Key_Plus: 1 / 1.5, _Key.Key_Equal: 1 / 1.5, _Key.Key_Minus: 1.5}


def _pixel(point: QPointF) -> Places:
    return np.array([point.x(), point.y()])


class ChartCanvas(ChartPlot):
    clicked = Signal(int, int)
    hovered = Signal(int, int)
    lassoed = Signal(int, object)
    moved = Signal()
    """The user has zoomed or panned."""

    def __init__(self, explorable: bool) -> None:
        self._explorable = explorable
        self._pointed: tuple[int, int] | None = None
        self._drag: list[Places] = []
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_chart(self, chart: Chart, keep_view: bool = False) -> None:
        self._pointed = None
        super().show_chart(chart, keep_view)
        self.setAccessibleName(f"{chart.title}. The arrow keys go from mark to mark, and Enter chooses one.")

    def _point_at(self, found: tuple[int, int] | None) -> None:
        if found == self._pointed:
            return
        self._pointed = found
        if found:
            self.pointed_at = anchors(self.chart, self.chart.marks[found[0]])[[found[1]]]
            at = self.mapToGlobal(
                QPoint(*np.nan_to_num(self.to_pixels(self.pointed_at)[0]).astype(int).tolist())
            )
            QToolTip.showText(at, (text := describe(self.chart, *found)) and tooltip(text), self)
        else:
            self.pointed_at = np.empty((0, 2))
            QToolTip.hideText()
        self.repaint_soon()
        self.hovered.emit(*(found or (-1, -1)))

    def _item_under(self, event: QMouseEvent) -> tuple[int, int] | None:
        is_within = self.frame().contains(event.position())
        return item_at(self.chart, _pixel(event.position()), self.to_pixels) if is_within else None

    def _largest_mark(self) -> int | None:
        sizes = {
            number: (isinstance(mark, Points), len(anchors(self.chart, mark)))
            for number, mark in enumerate(self.chart.marks)
            if is_pickable(mark)
        }
        return max(sizes, key=sizes.__getitem__, default=None)

    def _enclose(self, outline: Places) -> None:
        if (number := self._largest_mark()) is not None:
            pixels = self.to_pixels(anchors(self.chart, self.chart.marks[number]))
            self.lassoed.emit(number, inside(pixels, outline))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._drag = [_pixel(event.position())]

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not (event.buttons() and self._drag):
            self._point_at(self._item_under(event))
        elif event.buttons() == Qt.MouseButton.LeftButton:
            self._drag.append(_pixel(event.position()))
            if self._explorable:
                self.lasso = np.array(self._drag)
                self.repaint_soon()
        elif self._explorable:
            shift, self._drag = self._drag[-1] - _pixel(event.position()), [_pixel(event.position())]
            self.getViewBox().translateBy((shift / self.stretch_and_shift()[0]).tolist())
            self.moved.emit()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag, self._drag, self.lasso = np.array(self._drag), [], np.empty((0, 2))
        self.repaint_soon()
        if event.button() != Qt.MouseButton.LeftButton or not len(drag):
            return
        if np.ptp(drag, axis=0).sum() < QApplication.startDragDistance():
            if found := self._item_under(event):
                self.clicked.emit(*found)
        elif self._explorable:
            self._enclose(drag)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._item_under(event):
            self._zoom_out()

    def viewportEvent(self, event: QEvent) -> bool:
        """The scene has no tooltip of its own, and if asked for one would hide ours."""
        return event.type() == QEvent.Type.ToolTip or super().viewportEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def _zoom(self, factor: float, about: Places) -> None:
        stretch, shift = self.stretch_and_shift()
        self.getViewBox().scaleBy((factor, factor), QPointF(*((about - shift) / stretch)))
        self.moved.emit()

    def _zoom_out(self) -> None:
        self.show_all()
        self.moved.emit()

    def follow(self, other: "ChartCanvas") -> None:
        """Show the same part as another view, if the two have the same axes."""
        if other is not self and (self.chart.x, self.chart.y) == (other.chart.x, other.chart.y):
            self.setRange(other.viewRect(), padding=0)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self._explorable:
            self._zoom(0.998 ** event.angleDelta().y(), _pixel(event.position()))
        else:
            event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, frame = _Key(event.key()), self.frame()
        here = self.to_pixels(self.pointed_at)[0] if self._pointed else _pixel(frame.center())
        if key in _DIRECTIONS and (number := self._largest_mark()) is not None:
            pixels = self.to_pixels(anchors(self.chart, self.chart.marks[number]))
            if (item := next_towards(pixels, here, _DIRECTIONS[key])) is not None:
                self._point_at((number, item))
        elif key in (_Key.Key_Return, _Key.Key_Enter) and self._pointed:
            self.clicked.emit(*self._pointed)
        elif self._explorable and key in _ZOOMS:
            self._zoom(_ZOOMS[key], here)
        elif self._explorable and key == _Key.Key_Home:
            self._zoom_out()
        elif self._explorable and event.matches(QKeySequence.StandardKey.SelectAll):
            corners = (frame.topLeft(), frame.topRight(), frame.bottomRight(), frame.bottomLeft())
            self._enclose(np.array(list(map(_pixel, corners))))
        else:
            event.ignore()
