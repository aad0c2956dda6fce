"""The commands of every day, and the choice of speed and channel."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QComboBox, QToolBar, QToolButton

from workbench.gui.audio.player import SPEEDS, Player
from workbench.gui.shell.commands.actions import Actions
from workbench.workspace.workspace import Workspace


def _choice(hint: str) -> QComboBox:
    """It never takes the keyboard from the timeline; the menus have the same choices."""
    box = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
    box.setToolTip(hint)
    box.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return box


class Toolbar(QToolBar):
    def __init__(self, actions: Actions, workspace: Workspace, player: Player) -> None:
        super().__init__("Toolbar", movable=False, iconSize=QSize(20, 20))
        self.setObjectName("Toolbar")
        self.toggleViewAction().setVisible(False)
        self._actions, self._workspace, self._player = actions, workspace, player
        self.speed = _choice("Speed of playback, at the same pitch")
        self.speed.addItems([f"Speed {speed:.0%}" for speed in SPEEDS])
        self.speed.activated.connect(lambda row: player.change(speed=SPEEDS[row]))
        self.channel = _choice("The channel that is heard and analysed")
        self.channel.activated.connect(lambda row: workspace.choose_channel(row - 1 if row else None))

        self._add("Open a folder…", "Save", "Record…")
        self._add("Undo", "Redo")
        self._add("Play or stop", "Interrupt", "Loop")
        self.addWidget(self.speed)
        self._channel_place = self.addWidget(self.channel)
        self._add("Show all", "Zoom in", "Zoom out", "Zoom to the selection")
        self._add("Show pitch", "Show formants", "Show intensity", "Show periodicity")
        self._add("Search the corpus", "Train a classifier…")
        for title in ("Search the corpus", "Train a classifier…"):
            button = self.widgetForAction(actions[title])
            assert isinstance(button, QToolButton)
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)

        player.state_changed.connect(self._show_speed)
        workspace.recording_opened.connect(self._show_channels)
        self._show_channels()

    def _add(self, *titles: str) -> None:
        if self.actions():
            self.addSeparator()
        self.addActions([self._actions[title] for title in titles])

    def _show_speed(self) -> None:
        self.speed.setCurrentIndex(SPEEDS.index(self._player.speed))

    def _show_channels(self) -> None:
        opened = self._workspace.opened
        count = opened.facts.channels if opened else 1
        self.channel.clear()
        self.channel.addItems(["All channels", *(f"Channel {number + 1}" for number in range(count))])
        self.channel.setCurrentIndex(0 if not opened or opened.channel is None else opened.channel + 1)
        self._channel_place.setVisible(count > 1)
