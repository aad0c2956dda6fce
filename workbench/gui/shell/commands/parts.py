"""The parts of the window that commands act on."""

from dataclasses import dataclass

from PySide6.QtWidgets import QMainWindow

from workbench.gui.audio.player import Player
from workbench.gui.panels.timeline.panel import TimelinePanel
from workbench.gui.shell.commands.command import Command
from workbench.gui.shell.docks import Docks
from workbench.workspace.workspace import Workspace


@dataclass(frozen=True)
class Parts:
    window: QMainWindow
    workspace: Workspace
    player: Player
    timeline: TimelinePanel
    docks: Docks

    def has_corpus(self) -> bool:
        return self.workspace.corpus is not None

    def has_recording(self) -> bool:
        return self.workspace.opened is not None

    def has_tier(self) -> bool:
        return self.workspace.editor.tier is not None

    def switch(self, title: str, name: str, keys: str = "", short_title: str = "") -> Command:
        """A command that turns a preference on and off."""
        settings = self.workspace.settings
        return Command(
            title,
            lambda: settings.toggle(name),
            keys,
            checked=lambda: getattr(settings.current, name),
            short_title=short_title,
        )

    def choice(self, title: str, name: str, value: object) -> Command:
        """A command that gives a preference one of its values."""
        settings = self.workspace.settings
        return Command(
            title,
            lambda: settings.change(**{name: value}),
            checked=lambda: getattr(settings.current, name) == value,
        )
