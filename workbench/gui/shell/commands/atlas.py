"""The atlas of a corpus."""

from functools import cache
from typing import TYPE_CHECKING

from workbench.gui.shell.commands.command import Command, Menu
from workbench.gui.shell.commands.parts import Parts
from workbench.gui.widgets.unsaved import after_saving

if TYPE_CHECKING:
    from workbench.gui.panels.atlas.window import AtlasWindow


def atlas_rows(parts: Parts) -> Menu:
    editor, workspace = parts.window, parts.workspace

    @cache
    def atlas_window() -> "AtlasWindow":
        from workbench.gui.panels.atlas.window import AtlasWindow

        window = AtlasWindow(workspace, parts.player)
        window.tokens.opened.connect(editor.raise_)
        window.tokens.opened.connect(editor.activateWindow)
        editor.destroyed.connect(window.deleteLater)
        return window

    def show(of_hits: bool, page: str = "") -> None:
        from workbench.gui.panels.atlas.sources import corpus_source, hits_source

        source = hits_source(workspace) if of_hits else corpus_source(workspace)
        after_saving(editor, workspace.shelf, lambda: atlas_window().show_source(source, page))

    return [
        Command(
            "Atlas of the corpus", lambda: show(False), "Ctrl+Shift+M", parts.has_corpus, icon="map-outline"
        ),
        Command("Atlas of the hits", lambda: show(True), enabled=lambda: workspace.searcher.hits),
        Command("Vowel chart", lambda: show(False, "vowels"), enabled=parts.has_corpus),
    ]
