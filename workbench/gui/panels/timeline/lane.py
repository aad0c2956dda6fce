"""What all strips of the timeline share: the time axis, the selection and the mouse."""

from PySide6.QtCore import QLineF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QWidget

from workbench.core.tokens import Span
from workbench.gui.audio.player import Player
from workbench.gui.widgets.colours import colours
from workbench.workspace.workspace import Workspace

LEFT_GUTTER = 50
RIGHT_GUTTER = 78

_DRAG_THRESHOLD = 3
_WHEEL_NOTCH = 120
_FAR_OFF = 10_000
"""Painting clips badly at the coordinates that a deep zoom gives."""


class Lane(QWidget):
    pointed = Signal(object, object)
    """The time and frequency under the pointer. Either may be None."""

    def __init__(self, workspace: Workspace, player: Player) -> None:
        super().__init__()
        self.workspace, self.view, self.player = workspace, workspace.view, player
        self.right_gutter = RIGHT_GUTTER
        self._anchor_s: float | None = None
        self._pressed_x: float | None = None
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    @property
    def span(self) -> Span:
        return self.view.visible

    @property
    def area(self) -> QRectF:
        return QRectF(LEFT_GUTTER, 0, max(self.width() - LEFT_GUTTER - self.right_gutter, 1), self.height())

    @property
    def seconds_per_pixel(self) -> float:
        return (self.span[1] - self.span[0]) / self.area.width()

    def x_of(self, time_s: float) -> float:
        return min(max(LEFT_GUTTER + (time_s - self.span[0]) / self.seconds_per_pixel, -_FAR_OFF), _FAR_OFF)

    def time_at(self, x: float) -> float:
        return self.span[0] + (x - LEFT_GUTTER) * self.seconds_per_pixel

    def rectangle_of(self, span: Span, top: float, height: float) -> QRectF:
        return QRectF(self.x_of(span[0]), top, self.x_of(span[1]) - self.x_of(span[0]), height)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours().window))
            if self.workspace.opened:
                painter.setPen(QColor(colours().faint_text))
                self.paint_gutters(painter)
                painter.setClipRect(self.area)
                self.paint_area(painter)

    def paint_gutters(self, painter: QPainter) -> None:
        pass

    def paint_area(self, painter: QPainter) -> None:
        raise NotImplementedError

    def paint_selection(self, painter: QPainter, tinted: bool = True) -> None:
        if tinted:
            painter.fillRect(
                self.rectangle_of(self.view.selection, 0, self.height()), QColor(colours().selection)
            )
        painter.setPen(QPen(QColor(colours().cursor), 1, Qt.PenStyle.DashLine))
        for edge_s in set(self.view.selection):
            painter.drawLine(QLineF(self.x_of(edge_s), 0, self.x_of(edge_s), self.height()))
        if (heard_s := self.player.position_s) is not None:
            painter.fillRect(QRectF(self.x_of(heard_s) - 1, 0, 2, self.height()), QColor(colours().cursor))

    def write_left(self, painter: QPainter, y: float, text: str) -> None:
        """A value of the vertical axis, kept inside the lane."""
        painter.drawText(self._gutter_box(painter, 0, LEFT_GUTTER - 5, y), Qt.AlignmentFlag.AlignRight, text)

    def write_right(self, painter: QPainter, y: float, text: str) -> None:
        painter.drawText(self._gutter_box(painter, self.area.right() + 5, RIGHT_GUTTER, y), 0, text)

    def _gutter_box(self, painter: QPainter, x: float, width: float, y: float) -> QRectF:
        height = painter.fontMetrics().height()
        return QRectF(x, min(max(y - height / 2, 0), self.height() - height), width, height)

    def moment_at(self, event: QMouseEvent) -> float:
        """Where a click puts the cursor: between two samples, or on a zero crossing if the user asks."""
        time_s, opened = self.view.clamp(self.time_at(event.position().x())), self.workspace.opened
        if opened is None:
            return time_s
        if self.workspace.settings.current.snap_to_zero_crossings:
            return opened.nearest_zero_crossing(time_s)
        return opened.nearest_sample_edge(time_s)

    def frequency_at(self, y: float) -> float | None:
        return None

    def has_dragged(self, event: QMouseEvent) -> bool:
        """A hand that trembles in a click has not."""
        if self._pressed_x is not None and abs(event.position().x() - self._pressed_x) >= _DRAG_THRESHOLD:
            self._pressed_x = None
        return self._pressed_x is None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setFocus()
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed_x, self._anchor_s = event.position().x(), None
            self.press(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton and self.has_dragged(event):
            self.drag(event)
        if self.area.contains(position := event.position()):
            self.pointed.emit(self.time_at(position.x()), self.frequency_at(position.y()))
        else:
            self.pointed.emit(None, None)

    def leaveEvent(self, event: object) -> None:
        self.pointed.emit(None, None)

    def press(self, event: QMouseEvent) -> None:
        """Put the cursor here or, with Shift, bring the nearer end of the selection here."""
        self._anchor_s = time_s = self.moment_at(event)
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._anchor_s = max(self.view.selection, key=lambda edge: abs(edge - time_s))
        self.view.select(self._anchor_s, time_s)

    def drag(self, event: QMouseEvent) -> None:
        if self._anchor_s is not None:
            self.view.select(self._anchor_s, self.moment_at(event))

    def wheelEvent(self, event: QWheelEvent) -> None:
        notches = (event.angleDelta().y() + event.angleDelta().x()) / _WHEEL_NOTCH
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.view.scale(0.8**notches, self.view.clamp(self.time_at(event.position().x())))
        else:
            self.view.scroll(-0.1 * notches)
