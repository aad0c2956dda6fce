"""A point cloud in three dimensions, turned by mouse or keys, and coloured by time.

It paints itself, as it must keep up with a drag and with playback.
"""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QEvent, QLineF, QPointF, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from workbench.analyses.shapes.charts import FIRST_VIEW, turning
from workbench.analyses.shapes.shape import Edges
from workbench.core.charts.palette import shades
from workbench.gui.widgets.colours import colours

TIME_COLOURS = ("#6a4fd0", "#2f86c9", "#1fae9c", "#7cc34a", "#f2b722")

_SHADES = 32
_RADIANS_PER_PIXEL = 0.01
_MARGIN = 10
_POINTING_REACH = 14
_Key = Qt.Key
_KEY_TURNS = {_Key.Key_Left: (-10, 0), _Key.Key_Right: (10, 0), _Key.Key_Up: (0, -10), _Key.Key_Down: (0, 10)}
_KEY_STEPS = {_Key.Key_Comma: -1, _Key.Key_Period: 1}


def _tinted(colour: str, alpha: float) -> QColor:
    tint = QColor(colour)
    tint.setAlphaF(alpha)
    return tint


class CloudPlot(QWidget):
    pointed = Signal(object)
    """The number of the point under the mouse, or None."""

    def __init__(self, *, has_key: bool = True) -> None:
        super().__init__()
        self._has_key = has_key
        self.points: NDArray[np.float32] = np.empty((0, 3), np.float32)
        self.rotation = FIRST_VIEW
        self.edges: Edges | None = None
        self.loop: Edges | None = None
        self.marked: int | None = None
        self.caption = ""
        self._grabbed_at = QPointF()
        self._brushes = [
            QBrush(QColor(*each)) for each in shades(TIME_COLOURS, np.linspace(0, 1, _SHADES)).tolist()
        ]
        self.setMinimumSize(120, 90)
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # After a click, Tab should still play.
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setAccessibleName(
            "Point cloud. The arrow keys turn it. Comma and full stop go from point to point."
        )

    def show_points(self, points: NDArray[np.float32]) -> None:
        self.points = points / (np.linalg.norm(points, axis=1).max(initial=0) or 1)
        self.update()

    def turn(self, right_px: float, down_px: float) -> None:
        self.rotation = turning(right_px * _RADIANS_PER_PIXEL, down_px * _RADIANS_PER_PIXEL) @ self.rotation
        self.update()

    def project(self, points: NDArray[np.floating]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Pixels, and depths from -1 at the back to 1 at the front."""
        turned = points @ self.rotation.T
        height = self.height() - self._has_key * self.fontMetrics().height()
        radius = min(self.width(), height) / 2 - _MARGIN
        return turned[:, :2] * (radius, -radius) + (self.width() / 2, height / 2), turned[:, 2]

    def paintEvent(self, event: QPaintEvent) -> None:
        pixels, depths = self.project(self.points)
        ink = colours()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(ink.base))
            if self._has_key:
                self._write_key(painter)
            if self.hasFocus():
                painter.setPen(QColor(ink.accent))
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            axes = self.project(np.repeat(np.eye(3), 2, axis=0) * np.tile([-1, 1], 3)[:, None])[0]
            _draw_lines(painter, axes, QPen(_tinted(ink.line, 0.7), 0))
            if self.edges is not None:
                alpha = float(np.clip(12 / np.sqrt(len(self.edges) + 1), 0.2, 0.7))
                _draw_lines(painter, pixels[self.edges], QPen(_tinted(ink.accent, alpha), 0))
            elif self.loop is None:
                thread = np.hstack([pixels[:-1], pixels[1:]])
                _draw_lines(painter, thread, QPen(_tinted(ink.faint_text, 0.16), 0))
            self._draw_points(painter, pixels, depths)
            if self.loop is not None:
                for colour, width in ((ink.base, 5.0), (ink.loops, 2.6)):
                    pen = QPen(QColor(colour), width, c=Qt.PenCapStyle.RoundCap)
                    _draw_lines(painter, pixels[self.loop], pen)
            if self.marked is not None and self.marked < len(pixels):
                painter.setPen(QPen(QColor(ink.text), 2))
                painter.setBrush(QColor(ink.loops))
                painter.drawEllipse(QPointF(*pixels[self.marked]), 6, 6)

    def _draw_points(
        self, painter: QPainter, pixels: NDArray[np.float64], depths: NDArray[np.float64]
    ) -> None:
        order = np.argsort(depths)
        radii = (
            (2.7 if len(order) < 300 else 2.2) * (1 if self._has_key else 0.65) * (1 + 0.3 * depths[order])
        )
        times = order * _SHADES // max(len(order), 1)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setOpacity(1 if self.loop is None else 0.55)
        for (x, y), radius, shade in zip(pixels[order].tolist(), radii.tolist(), times.tolist(), strict=True):
            painter.setBrush(self._brushes[shade])
            painter.drawEllipse(QPointF(x, y), radius, radius)
        painter.setOpacity(1)

    def _write_key(self, painter: QPainter) -> None:
        metrics, x = self.fontMetrics(), 6
        baseline = self.height() - metrics.descent() - 3
        faint = colours().faint_text
        for text, colour in (("Start ", faint), *(("●", each) for each in TIME_COLOURS), (" end", faint)):
            painter.setPen(QColor(colour))
            painter.drawText(x, baseline, text)
            x += metrics.horizontalAdvance(text)
        caption = metrics.elidedText(self.caption, Qt.TextElideMode.ElideRight, self.width() - x - 18)
        painter.drawText(self.width() - 6 - metrics.horizontalAdvance(caption), baseline, caption)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grabbed_at = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons():
            moved, self._grabbed_at = event.position() - self._grabbed_at, event.position()
            self.turn(moved.x(), moved.y())
        elif len(self.points):
            gaps = np.hypot(*(self.project(self.points)[0] - (event.position().x(), event.position().y())).T)
            self.pointed.emit(int(gaps.argmin()) if gaps.min() <= _POINTING_REACH else None)

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if turn := _KEY_TURNS.get(key := _Key(event.key())):
            self.turn(*turn)
        elif key in _KEY_STEPS and len(self.points):
            self.pointed.emit(
                0 if self.marked is None else (self.marked + _KEY_STEPS[key]) % len(self.points)
            )
        else:
            event.ignore()


def _draw_lines(painter: QPainter, ends: NDArray[np.float64], pen: QPen) -> None:
    painter.setPen(pen)
    painter.drawLines([QLineF(*line) for line in ends.reshape(-1, 4).tolist()])
