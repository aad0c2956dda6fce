"""The periodicity curve, over its periodic stretches."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QImage, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QToolButton

from workbench.analyses.periodicity.curve import Curve, Outline
from workbench.analyses.periodicity.settings import SCORES
from workbench.gui.audio.player import Player
from workbench.gui.panels.timeline.drawing import draw_envelope, write_note
from workbench.gui.panels.timeline.lane import LEFT_GUTTER, RIGHT_GUTTER, Lane
from workbench.gui.plots.paths import line_path
from workbench.gui.widgets.colours import colours
from workbench.workspace.workspace import Workspace

_INSET = 5
_RIBBON = 5
_BUTTON_HEIGHT = 23


class _Drawing(NamedTuple):
    """Kept, as playback repaints the lane many times for each time that it changes."""

    made_for: object
    outline: Outline
    periodic: NDArray[np.bool_]
    """For each column of pixels."""


class PeriodicityLane(Lane):
    menu_wanted = Signal(QPoint)

    def __init__(self, workspace: Workspace, player: Player) -> None:
        super().__init__(workspace, player)
        self._drawing: _Drawing | None = None
        self.preset_button = self._button("", "Choose what to look for, the score and the threshold")
        self.tier_button = self._button("To tier", "Make a tier of the periodic stretches")
        self.preset_button.clicked.connect(self._ask_for_menu)
        workspace.periodicity.changed.connect(self._follow)
        self.setHidden(True)

    def _button(self, text: str, hint: str) -> QToolButton:
        """It leaves the keyboard in the timeline; the Explore menu has the same commands."""
        button = QToolButton(self)
        button.setText(text)
        button.setToolTip(hint)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return button

    def _ask_for_menu(self) -> None:
        self.menu_wanted.emit(self.mapToGlobal(self.preset_button.geometry().bottomLeft()))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_wanted.emit(event.globalPos())

    def resizeEvent(self, event: QResizeEvent) -> None:
        for row, button in enumerate((self.preset_button, self.tier_button)):
            left, top = self.width() - RIGHT_GUTTER + 2, 1 + row * (_BUTTON_HEIGHT + 2)
            button.setGeometry(left, top, RIGHT_GUTTER - 3, _BUTTON_HEIGHT)

    def _follow(self) -> None:
        periodicity, self._drawing = self.workspace.periodicity, None
        self.preset_button.setText(periodicity.settings.kind.title)
        self.setAccessibleName(f"{periodicity.settings.kind.title}: {SCORES[periodicity.settings.score]}")
        self.setVisible(periodicity.is_shown and self.workspace.opened is not None)
        self.update()

    @property
    def _plot(self) -> QRectF:
        return self.area.adjusted(0, _INSET, 0, -_RIBBON - 3)

    def _y_of(self, score: float) -> float:
        return self._plot.bottom() - score * self._plot.height()

    def paint_gutters(self, painter: QPainter) -> None:
        threshold, line = self.workspace.periodicity.settings.threshold, painter.fontMetrics().height()
        self.write_left(painter, self._y_of(threshold), f"{threshold:g}")
        for score in (0, 1):
            if abs(self._y_of(score) - self._y_of(threshold)) >= line:
                self.write_left(painter, self._y_of(score), str(score))

    def paint_area(self, painter: QPainter) -> None:
        periodicity, settings = self.workspace.periodicity, self.workspace.periodicity.settings
        painter.fillRect(self.area, QColor(colours().base))
        if curve := periodicity.curve:
            drawing = self._drawn(curve)
            self._draw_curve(painter, drawing.outline)
            self._draw_ribbon(painter, drawing.periodic)
        painter.setPen(QPen(QColor(colours().faint_text), 1, Qt.PenStyle.DotLine))
        y = round(self._y_of(settings.threshold))
        painter.drawLine(QLineF(LEFT_GUTTER, y, self.area.right(), y))
        self.paint_selection(painter)
        if periodicity.obstacle:
            write_note(painter, self.area, periodicity.obstacle)
        elif curve is None or np.isnan(self._drawn(curve).outline.lows).any():
            write_note(painter, self.area, "Tracking…")
        elif settings.preset == "wheezes":
            write_note(painter, self.area, settings.kind.caveat)

    def _drawn(self, curve: Curve) -> _Drawing:
        columns = round(self.area.width() * self.devicePixelRatio())
        if self._drawing is None or self._drawing.made_for != (self.span, columns):
            settings = self.workspace.periodicity.settings
            edges_s = curve.part(self.span, 2 * settings.kind.shortest_s).stretches_s(settings).ravel()
            periodic = np.searchsorted(edges_s, np.linspace(*self.span, columns), "right") % 2 == 1
            self._drawing = _Drawing((self.span, columns), curve.outline(self.span, columns), periodic)
        return self._drawing

    def _draw_curve(self, painter: QPainter, outline: Outline) -> None:
        """A line, or where many frames share a column of pixels, the range that they cover."""
        times_s, lows, highs = outline
        if len(times_s) and not np.array_equal(lows, highs, equal_nan=True):
            box = self.rectangle_of((times_s[0], times_s[-1]), self._plot.top(), self._plot.height())
            # Each column reaches the one before it, or a steep rise would leave a gap.
            lows, highs = (
                np.minimum(lows, np.r_[lows[0], highs[:-1]]),
                np.maximum(highs, np.r_[highs[0], lows[:-1]]),
            )
            # What is not known yet gets a range that is upside down, and so empty.
            tops, bottoms = np.nan_to_num(highs * 2 - 1, nan=-1), np.nan_to_num(lows * 2 - 1, nan=1)
            draw_envelope(painter, box, bottoms, tops, colours().accent, colours().base)
            return
        x = LEFT_GUTTER + (times_s - self.span[0]) / self.seconds_per_pixel
        path = line_path(x, self._plot.bottom() - lows * self._plot.height())
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(colours().accent), 0))
        for shift in (0, 0.6):  # Qt draws thick lines slowly.
            painter.drawPath(path.translated(shift, shift))
        painter.restore()

    def _draw_ribbon(self, painter: QPainter, periodic: NDArray[np.bool_]) -> None:
        row = np.where(periodic, QColor(colours().loops).rgb(), QColor(colours().base).rgb()).astype(
            np.uint32
        )
        box = QRectF(LEFT_GUTTER, self.height() - _RIBBON - 1, self.area.width(), _RIBBON)
        painter.drawImage(box, QImage(row.data, len(row), 1, QImage.Format.Format_RGB32))
