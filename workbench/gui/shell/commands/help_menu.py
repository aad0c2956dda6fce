"""The manual, the lists of commands, and what to do when things go wrong."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from workbench import __version__
from workbench.gui.shell.commands.actions import Actions
from workbench.gui.shell.commands.command import Command, Menu
from workbench.gui.shell.commands.parts import Parts
from workbench.gui.shell.dialogs.command_list import CommandList
from workbench.gui.shell.dialogs.fault import show_log_folder
from workbench.gui.shell.help_topics import START, current_topic
from workbench.gui.widgets.dialogs import show_lines

if TYPE_CHECKING:
    from workbench.gui.panels.manual.window import ManualWindow

HELP_HERE = "Help on this panel"

_ABOUT = f"""Phonotope {__version__} lets phoneticians see the shape of speech.

It is free software under the GNU General Public License, version 3 or later, and comes with no warranty.

Pitch, formants, intensity and slow playback are computed by Praat \
(Paul Boersma and David Weenink), through Parselmouth. Help › Methods and credit names the other sources."""


class _Help:
    """Opens the manual, and makes F1 work in every window of the program."""

    def __init__(self, parts: Parts, actions: Callable[[], Actions]) -> None:
        self._actions = actions
        self._window: ManualWindow | None = None
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._lend_the_key)
        parts.workspace.closing.connect(lambda: self._close(application))

    def show(self, address: str) -> None:
        from workbench.gui.panels.manual.window import ManualWindow

        if question := QApplication.activeModalWidget():  # It blocks every window but its own children.
            window = question.findChild(ManualWindow) or ManualWindow(question)
        else:  # With no parent, so that the editor can come in front of it.
            window = self._window = self._window or ManualWindow(None)
        window.show_page(address)

    def _lend_the_key(self, _: QWidget | None, focus: QWidget | None) -> None:
        """Even a shortcut of the whole application is dead while a dialog waits for its answer."""
        if focus and (window := focus.window()) and window.isActiveWindow() and not window.inherits("QMenu"):
            window.addAction(self._actions()[HELP_HERE])

    def _close(self, application: QApplication) -> None:
        application.focusChanged.disconnect(self._lend_the_key)
        if self._window:
            self._window.close()
            self._window.deleteLater()


def help_menu(parts: Parts, actions: Callable[[], Actions]) -> Menu:
    window, manual = parts.window, _Help(parts, actions)

    def check() -> None:
        from workbench.workspace.installation import start_checking

        start_checking(parts.workspace.jobs, lambda lines: show_lines(window, "Your installation", lines))

    return [
        Command(HELP_HERE, lambda: manual.show(current_topic()), "F1"),
        Command("Manual", lambda: manual.show(START)),
        Command("The first ten minutes", lambda: manual.show("first-steps.md")),
        Command("Coming from Praat", lambda: manual.show("praat.md")),
        None,
        Command(
            "Find a command…", lambda: CommandList.palette_of(window, actions()).open(), "Ctrl+K;Ctrl+Shift+P"
        ),
        Command("Keyboard shortcuts", lambda: CommandList.shortcuts_of(window, actions()).show(), "Ctrl+/"),
        None,
        Command("Check my installation", check),
        Command("Show the log folder", show_log_folder),
        None,
        Command("Methods and credit", lambda: manual.show("methods.md")),
        Command("About Phonotope", lambda: QMessageBox.about(window, "About Phonotope", _ABOUT)),
    ]
