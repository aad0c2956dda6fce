"""The lanes, one above the other."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QScrollArea, QSplitter, QVBoxLayout, QWidget

from workbench.gui.audio.player import Player
from workbench.gui.panels.timeline.classes import ClassKey
from workbench.gui.panels.timeline.find_bar import FindBar
from workbench.gui.panels.timeline.label_field import LabelField
from workbench.gui.panels.timeline.lane import LEFT_GUTTER, RIGHT_GUTTER, Lane
from workbench.gui.panels.timeline.overview import OverviewLane
from workbench.gui.panels.timeline.periodicity import PeriodicityLane
from workbench.gui.panels.timeline.play_bars import PlayBars
from workbench.gui.panels.timeline.readout import readout
from workbench.gui.panels.timeline.ruler import RulerLane
from workbench.gui.panels.timeline.spectrogram import SpectrogramLane
from workbench.gui.panels.timeline.tiers import ROW_HEIGHT, TierLanes
from workbench.gui.panels.timeline.waveform import WaveformLane
from workbench.gui.widgets.text import plain_label
from workbench.workspace.workspace import Workspace

_TIERS_SHARE_OF_HEIGHT = 0.35
_ROOMY_HEIGHT = 520
"""Below it, the overview and two of the bars give their room to the pictures."""


class TimelinePanel(QWidget):
    def __init__(self, workspace: Workspace, player: Player) -> None:
        super().__init__()
        self._workspace = workspace
        self._pointer: tuple[float | None, float | None] = None, None
        self.label = LabelField(workspace)
        self.find_bar = FindBar(workspace.editor, self.label)
        self.readout = plain_label()
        self.overview, self.ruler = OverviewLane(workspace, player), RulerLane(workspace, player)
        self.waveform, self.spectrogram = WaveformLane(workspace, player), SpectrogramLane(workspace, player)
        self.periodicity = PeriodicityLane(workspace, player)
        self.tiers, self.play_bars = TierLanes(workspace, player), PlayBars(workspace, player)
        self.key = ClassKey(workspace, player)
        self._lanes: list[Lane] = [
            self.overview,
            self.ruler,
            self.waveform,
            self.spectrogram,
            self.periodicity,
            self.tiers,
            self.key,
            self.play_bars,
        ]
        self._tier_area = QScrollArea(widgetResizable=True)
        self._tier_area.setFrameShape(QFrame.Shape.NoFrame)
        self._arrange()

        for widget in (self, *self._lanes, self._tier_area):
            widget.setFocusProxy(self.label)
        for lane in (self.waveform, self.spectrogram, self.periodicity, self.tiers):
            lane.pointed.connect(self._point)
            player.moved.connect(lane.update)
        for signal in (
            workspace.view.moved,
            workspace.view.selected,
            workspace.settings.changed,
            workspace.recording_opened,
        ):
            signal.connect(self._repaint)
        workspace.pictures.changed.connect(self._repaint_pictures)
        workspace.overlays.changed.connect(self._repaint_pictures)
        workspace.periodicity.changed.connect(self._write_readout)
        workspace.editor.changed.connect(self._fit_tiers)
        workspace.view.selected.connect(self._scroll_to_tier)

    def _arrange(self) -> None:
        self.overview.setFixedHeight(26)
        self.ruler.setFixedHeight(self.fontMetrics().height() + 2)
        self.key.setFixedHeight(self.fontMetrics().height() + 4)
        self.play_bars.setCursor(Qt.CursorShape.PointingHandCursor)
        self._tier_area.setWidget(self.tiers)
        self._tier_area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        pictures = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=True, handleWidth=3)
        for picture in (self.waveform, self.spectrogram, self.periodicity):
            picture.setMinimumHeight(50)
            pictures.addWidget(picture)
        pictures.setSizes([3500, 6500, 2400])

        column = QVBoxLayout(self)
        column.setContentsMargins(0, 6, 0, 4)
        column.setSpacing(0)
        column.addLayout(_between_gutters(self.label))
        column.addSpacing(6)
        for widget in (self.overview, self.ruler, pictures, self._tier_area, self.key, self.play_bars):
            column.addWidget(widget, int(widget is pictures))
        column.addSpacing(4)
        column.addLayout(_between_gutters(self.readout, right=0))
        column.addLayout(_between_gutters(self.find_bar))

    def _repaint(self) -> None:
        for lane in self._lanes:
            lane.update()
        self._write_readout()

    def _repaint_pictures(self) -> None:
        for lane in (self.overview, self.waveform, self.spectrogram):
            lane.update()
        self._write_readout()

    def _point(self, time_s: float | None, frequency_hz: float | None) -> None:
        self._pointer = time_s, frequency_hz
        self._write_readout()

    def _write_readout(self) -> None:
        self.readout.setText(readout(self._workspace, *self._pointer) if self._workspace.opened else "")

    def _fit_tiers(self) -> None:
        """Many tiers scroll. Their scroll bar takes its room from the gutter, so the time axis stays true."""
        count = len(self._workspace.editor.shown_tiers)
        fitting = max(int(self.height() * _TIERS_SHARE_OF_HEIGHT / ROW_HEIGHT), 1)
        self.tiers.setFixedHeight(count * ROW_HEIGHT)
        self._tier_area.setFixedHeight(min(count, fitting) * ROW_HEIGHT)
        bar_width = self._tier_area.verticalScrollBar().sizeHint().width() if count > fitting else 0
        self.tiers.right_gutter = RIGHT_GUTTER - bar_width
        self.tiers.update()
        self.key.setVisible(self.key.run is not None)
        self.key.update()

    def _scroll_to_tier(self) -> None:
        shown, number = self._workspace.editor.shown_tiers, self._workspace.view.tier
        if number in shown:
            self._tier_area.ensureVisible(
                0, int((shown.index(number) + 0.5) * ROW_HEIGHT), 0, ROW_HEIGHT // 2
            )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_tiers()
        is_roomy = self.height() >= _ROOMY_HEIGHT
        self.overview.setVisible(is_roomy)
        self.play_bars.setFixedHeight((3 if is_roomy else 1) * self.play_bars.bar_height)
        self._workspace.pictures.columns = max(
            round((self.width() - LEFT_GUTTER - RIGHT_GUTTER) * self.devicePixelRatio()), 100
        )
        self._workspace.pictures.refresh()


def _between_gutters(widget: QWidget, right: int = RIGHT_GUTTER) -> QHBoxLayout:
    row = QHBoxLayout()
    row.setContentsMargins(LEFT_GUTTER, 0, right, 0)
    row.addWidget(widget)
    return row
