"""The spectrogram, with pitch, formants and intensity over it."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from workbench.analyses.tracks import TrackKind
from workbench.gui.panels.timeline.drawing import write_note
from workbench.gui.panels.timeline.lane import LEFT_GUTTER, Lane
from workbench.gui.plots.paths import line_path, polygon
from workbench.gui.plots.ticks import round_step
from workbench.gui.widgets.colours import colours
from workbench.workspace.recording.overlays import WIDEST_VIEW_S
from workbench.workspace.recording.pictures import SpectrogramImage

_INTENSITY_RANGE_DB = (50, 100)
_LABEL_SPACING = 26
_INKS = {"pitch": "#0b5cff", "intensity": "#00a341", "formants": "#f01e1e"}
"""Praat's colours. The spectrogram is dark on white in both themes, as phoneticians read it."""
_HALO = QColor(255, 255, 255, 190)


class SpectrogramLane(Lane):
    _converted: tuple[SpectrogramImage, QImage] | None = None

    def frequency_at(self, y: float) -> float:
        return float(self.workspace.pictures.axis.frequency_hz(1 - y / self.height()))

    def _ticks(self) -> Iterator[tuple[float, float]]:
        """Round frequencies and their heights, as many as there is room for."""
        axis, last_y = self.workspace.pictures.axis, float("inf")
        step = round_step(self.frequency_at(max(self.height() - _LABEL_SPACING, 0)))
        for frequency_hz in np.arange(0, axis.ceiling_hz + 1, step).tolist():
            if last_y - (y := self.height() * (1 - float(axis.height(frequency_hz)))) >= _LABEL_SPACING - 1:
                yield frequency_hz, (last_y := y)

    def paint_gutters(self, painter: QPainter) -> None:
        for frequency_hz, y in self._ticks():
            self.write_left(painter, y, f"{frequency_hz:g}" if frequency_hz else "0 Hz")
        line = painter.fontMetrics().height()
        scaled = [kind for kind in self.workspace.overlays.kinds if kind != "formants"]
        for row, kind in enumerate(scaled):
            (low, high), unit = self._range(kind), "Hz" if kind == "pitch" else "dB"
            painter.setPen(QColor(colours().accent if kind == "pitch" else colours().intensity))
            self.write_right(painter, (row + 0.5) * line, f"{high} {unit}")
            self.write_right(painter, self.height() - (len(scaled) - row - 0.5) * line, f"{low} {unit}")

    def _range(self, kind: TrackKind) -> tuple[int, int]:
        voice = self.workspace.overlays.voice
        return (voice.pitch_floor_hz, voice.pitch_ceiling_hz) if kind == "pitch" else _INTENSITY_RANGE_DB

    def paint_area(self, painter: QPainter) -> None:
        painter.fillRect(self.area, Qt.GlobalColor.white)
        if picture := self.workspace.pictures.spectrogram:
            self._draw_picture(painter, picture)
        if self.workspace.settings.current.grid_lines:
            painter.setPen(QPen(QColor(0, 120, 160, 150), 1, Qt.PenStyle.DotLine))
            for _, y in self._ticks():
                painter.drawLine(QLineF(LEFT_GUTTER, y, self.area.right(), y))
        for kind in self.workspace.overlays.kinds:
            self._draw_tracks(painter, kind)
        if self.workspace.overlays.kinds and self.workspace.overlays.is_too_wide:
            kinds = " and ".join(self.workspace.overlays.kinds)
            write_note(painter, self.area, f"Zoom in to {WIDEST_VIEW_S} s to see {kinds}")
        self.paint_selection(painter, tinted=False)

    def _draw_picture(self, painter: QPainter, picture: SpectrogramImage) -> None:
        rows, columns = picture.darkness.shape
        if self._converted is None or self._converted[0] is not picture:
            lightness = 255 - picture.darkness
            grey = QImage(lightness.data, columns, rows, columns, QImage.Format.Format_Grayscale8)
            self._converted = picture, grey.convertToFormat(QImage.Format.Format_RGB32)
        shown = max(picture.span[0], self.span[0]), min(picture.span[1], self.span[1])
        if shown[0] < shown[1]:
            left, right = np.interp(shown, picture.span, (0, columns)).tolist()
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(
                self.rectangle_of(shown, 0, self.height()),
                self._converted[1],
                QRectF(left, 0, right - left, rows),
            )

    def _draw_tracks(self, painter: QPainter, kind: TrackKind) -> None:
        for track in self.workspace.overlays.in_view(kind):
            shown = max(track.span[0], self.span[0]), min(track.span[1], self.span[1])
            first, last = np.searchsorted(track.times_s, shown).tolist()
            frames = np.s_[max(first - 1, 0) : last + 1 : max(int(self.seconds_per_pixel / 0.01), 1)]
            x = LEFT_GUTTER + (track.times_s[frames] - self.span[0]) / self.seconds_per_pixel
            if kind == "formants":
                heights = self.workspace.pictures.axis.height(track.values[frames])
                rows, columns = np.nonzero((heights <= 1) & ~track.faint[frames, None])
                self._draw_dots(painter, x[rows], self.height() * (1 - heights[rows, columns]))
            else:
                low, high = self._range(kind)
                self._draw_curve(
                    painter, x, self.height() * (high - track.values[frames, 0]) / (high - low), _INKS[kind]
                )

    def _draw_dots(self, painter: QPainter, x: NDArray[np.float64], y: NDArray[np.float64]) -> None:
        painter.setPen(QPen(QColor(_INKS["formants"]), 4 if self.seconds_per_pixel < 0.0015 else 2))
        painter.drawPoints(polygon(np.column_stack([x, y])))

    def _draw_curve(
        self, painter: QPainter, x: NDArray[np.float64], y: NDArray[np.float64], ink: str
    ) -> None:
        """Qt draws thick lines slowly, so this is several thin ones side by side."""
        path, pixel = line_path(x, y), 1 / self.devicePixelRatio()
        thickness = round(2 / pixel)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for row in (-1, thickness, *range(thickness)):
            painter.setPen(QPen(QColor(ink) if 0 <= row < thickness else _HALO, 0))
            painter.drawPath(path.translated(QPointF(0, row * pixel - 0.5)))
        painter.restore()
