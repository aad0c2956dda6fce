"""Vowels from a few examples."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence

from workbench.gui.shell.commands.command import Command, Menu
from workbench.gui.shell.commands.parts import Parts
from workbench.gui.widgets.dialogs import ask_name
from workbench.gui.widgets.unsaved import after_saving
from workbench.gui.widgets.windows import bring_forward

if TYPE_CHECKING:
    from workbench.gui.panels.vowels import VowelsWindow

_MARK_KEYS = "Ctrl+Shift+V"


class VowelCommands:
    def __init__(self, parts: Parts, review: Callable[[str], object]) -> None:
        self._parts, self._review = parts, review
        self._window = cache(self._make_window)

    @property
    def rows(self) -> Menu:
        return [
            Command("Mark as an example of a vowel…", self._mark, _MARK_KEYS, self._parts.has_tier),
            Command("Suggest vowels from a few examples…", self.show, enabled=self._parts.has_corpus),
        ]

    def _make_window(self) -> "VowelsWindow":
        from workbench.gui.panels.vowels import VowelsWindow
        from workbench.workflows.vowels.finding import TASK

        editor = self._parts.window
        keys = QKeySequence(_MARK_KEYS).toString(QKeySequence.SequenceFormat.NativeText)
        window = VowelsWindow(editor, self._parts.workspace, self._parts.player, keys)
        window.review_asked.connect(editor.raise_)
        window.review_asked.connect(lambda: self._review(TASK.name))
        editor.destroyed.connect(window.deleteLater)
        return window

    def _mark(self) -> None:
        from workbench.workspace.classifying.vowels import Marker

        marker = Marker(self._parts.workspace)
        vowel = ask_name(self._parts.window, "Mark as an example", marker.suggestion, "Which &vowel is it?")
        if vowel is not None:
            marker.mark(vowel)

    def show(self) -> None:
        def open_window() -> None:
            bring_forward(window := self._window())
            window.look()

        after_saving(self._parts.window, self._parts.workspace.shelf, open_window)
