"""A point cloud in three dimensions, turned by mouse or keys, and coloured by time."""

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent

from workbench.gui.plots.themed import ThemedPlot
from workbench.gui.widgets.colours import colours

TIME_COLOURS = ("#6a4fd0", "#2f86c9", "#1fae9c", "#7cc34a", "#f2b722")

_SHADES = 32
_RADIANS_PER_PIXEL = 0.01
_KEY_TURNS = {
    Qt.Key.Key_Left: (-10, 0),
    Qt.Key.Key_Right: (10, 0),
    Qt.Key.Key_Up: (0, -10),
    Qt.Key.Key_Down: (0, 10),
}


def _turning(right_px: float, down_px: float) -> NDArray[np.float64]:
    """About the screen's own axes, so that the near side follows the mouse."""
    (cos_y, cos_x), (sin_y, sin_x) = (
        f(np.array([right_px, down_px]) * _RADIANS_PER_PIXEL) for f in (np.cos, np.sin)
    )
    return np.array([[1, 0, 0], [0, cos_x, -sin_x], [0, sin_x, cos_x]]) @ [
        [cos_y, 0, sin_y],
        [0, 1, 0],
        [-sin_y, 0, cos_y],
    ]


class CloudPlot(ThemedPlot):
    def __init__(self) -> None:
        super().__init__()
        self.points: NDArray[np.float32] = np.empty((0, 3), np.float32)
        self.rotation = _turning(25, 25)
        self._grabbed_at = QPointF()
        shades = pg.ColorMap(None, TIME_COLOURS).getLookupTable(nPts=_SHADES, mode="qcolor")
        self._brushes = np.array([pg.mkBrush(shade) for shade in shades])
        self._axes, self._path = pg.PlotCurveItem(connect="pairs", antialias=True), pg.PlotCurveItem()
        self._dots = pg.ScatterPlotItem(pen=None, size=5)
        for item in (self._axes, self._path, self._dots):
            self.addItem(item)
        self.setAspectLocked(True)
        self.setRange(xRange=(-1, 1), yRange=(-1, 1))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setAccessibleName("Point cloud. The arrow keys turn it.")

    def show_points(self, points: NDArray[np.float32]) -> None:
        self.points = points / (np.linalg.norm(points, axis=1).max(initial=0) or 1)
        self.redraw()

    def redraw(self) -> None:
        x, y, depth = self.rotation @ self.points.T
        far_to_near = np.argsort(depth)
        shades = far_to_near * _SHADES // max(len(depth), 1)
        self._dots.setData(x[far_to_near], y[far_to_near], brush=self._brushes[shades], pen=None)
        thread = QColor(colours().faint_text)
        thread.setAlpha(45)
        self._path.setData(x, y, pen=pg.mkPen(thread))
        ends = np.repeat(self.rotation, 2, axis=1) * np.tile([-1, 1], 3)
        self._axes.setData(ends[0], ends[1], pen=pg.mkPen(colours().line), connect="pairs")

    def turn(self, right_px: float, down_px: float) -> None:
        self.rotation = _turning(right_px, down_px) @ self.rotation
        self.redraw()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grabbed_at = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons():
            moved, self._grabbed_at = event.position() - self._grabbed_at, event.position()
            self.turn(moved.x(), moved.y())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if turn := _KEY_TURNS.get(Qt.Key(event.key())):
            self.turn(*turn)
        else:
            event.ignore()
