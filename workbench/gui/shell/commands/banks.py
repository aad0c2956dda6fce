"""Comparing the first layers of networks."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.gui.shell.commands.command import Command, Menu
from workbench.gui.shell.commands.parts import Parts

if TYPE_CHECKING:
    from workbench.gui.panels.banks.window import BanksWindow


def banks_rows(parts: Parts) -> Menu:
    @cache
    def window_of(corpus: Path) -> "BanksWindow":
        from workbench.gui.panels.banks.window import BanksWindow

        return BanksWindow(parts.window, parts.workspace, corpus)

    def show() -> None:
        assert parts.workspace.corpus
        window = window_of(parts.workspace.corpus.path)
        window.show()
        window.raise_()
        window.activateWindow()

    return [Command("Compare first layers of networks…", show, enabled=parts.has_corpus)]
