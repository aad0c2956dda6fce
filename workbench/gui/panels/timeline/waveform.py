"""The waveform of each channel, scaled to the loudest sample in view."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from workbench.acoustics.envelope import Envelope
from workbench.gui.panels.timeline.drawing import draw_envelope
from workbench.gui.panels.timeline.lane import Lane
from workbench.gui.plots.paths import line_path
from workbench.gui.widgets.colours import colours

_HEADROOM = 1.05
_MOST_CHANNELS = 8


class WaveformLane(Lane):
    _peak = 1.0

    def _channels(self) -> list[int]:
        """Of very many, the first few or else the chosen one."""
        assert self.workspace.opened
        count, chosen = self.workspace.opened.facts.channels, self.workspace.opened.channel
        return (
            [chosen]
            if count > _MOST_CHANNELS and chosen is not None
            else list(range(min(count, _MOST_CHANNELS)))
        )

    def _boxes(self) -> dict[int, QRectF]:
        area, channels = self.area, self._channels()
        height = area.height() // len(channels)
        return {
            channel: QRectF(area.x(), row * height, area.width(), height)
            for row, channel in enumerate(channels)
        }

    def paint_area(self, painter: QPainter) -> None:
        opened, envelope, boxes = self.workspace.opened, self.workspace.pictures.waveform, self._boxes()
        painter.fillRect(self.area, QColor(colours().base))
        if opened and envelope:
            lows, highs = envelope.columns(*self.span, round(self.area.width() * self.devicePixelRatio()))
            self._peak = float(max(-lows.min(), highs.max())) or 1.0
            has_samples = (
                envelope.step_s * opened.facts.sample_rate < 1.5 and envelope.step_s > self.seconds_per_pixel
            )
            for channel, box in boxes.items():
                ink = colours().waveform if opened.channel in (None, channel) else colours().line
                if has_samples:
                    self._draw_samples(painter, box, envelope, channel, ink)
                else:
                    scale = 1 / (self._peak * _HEADROOM)
                    draw_envelope(
                        painter, box, lows[channel] * scale, highs[channel] * scale, ink, colours().base
                    )
        self.paint_selection(painter)
        self._mark_point(painter)
        painter.setClipping(False)
        self._write_axes(painter, boxes)

    def _mark_point(self, painter: QPainter) -> None:
        """The snippet that the point marked in the cloud is made of. The line is where it starts."""
        if (moments_s := self.workspace.marks.moments_s) is not None:
            box, ink = (
                self.rectangle_of((moments_s[0], moments_s[-1]), 0, self.height()),
                QColor(colours().loops),
            )
            painter.fillRect(QRectF(box.left() - 1, 0, 2, box.height()), ink)
            painter.fillRect(QRectF(box.left(), 0, box.width(), 3), ink)
            ink.setAlpha(45)
            painter.fillRect(box, ink)

    def _draw_samples(
        self, painter: QPainter, box: QRectF, envelope: Envelope, channel: int, ink: str
    ) -> None:
        first, last = (
            max(math.floor((edge - envelope.start_s) / envelope.step_s) - 1, 0) for edge in self.span
        )
        samples = envelope.lows[channel, first : last + 4]
        times = envelope.start_s + (first + 0.5 + np.arange(len(samples))) * envelope.step_s
        x = box.x() + (times - self.span[0]) / self.seconds_per_pixel
        painter.setPen(QColor(colours().line))
        painter.drawLine(QLineF(box.left(), box.center().y(), box.right(), box.center().y()))
        painter.setPen(QPen(QColor(ink), 0))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.drawPath(
            line_path(x, box.center().y() - samples / (self._peak * _HEADROOM) * box.height() / 2)
        )
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)

    def _write_axes(self, painter: QPainter, boxes: dict[int, QRectF]) -> None:
        painter.setPen(QColor(colours().faint_text))
        if len(boxes) == 1:
            for y, text in (
                (0, f"{self._peak:.2g}"),
                (self.height() / 2, "0"),
                (self.height(), f"−{self._peak:.2g}"),
            ):
                self.write_left(painter, y, text)
            return
        self.write_left(painter, 0, f"{self._peak:.2g}")
        for channel, box in boxes.items():
            self.write_right(painter, box.center().y(), f"Channel {channel + 1}")
