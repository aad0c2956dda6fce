"""The tokens behind the chosen marks, each of which plays and opens."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QMenu, QPushButton, QVBoxLayout, QWidget

from workbench.core.wording import counted
from workbench.corpus.search import Hits
from workbench.gui.audio.player import Player
from workbench.gui.widgets.dialogs import ask_file_to_write, ask_folder
from workbench.gui.widgets.keys import ENTER, on_keys
from workbench.gui.widgets.table_model import RowsModel, rows_view
from workbench.gui.widgets.text import plain_label, tooltip
from workbench.workflows.writing.outputs import free_path
from workbench.workspace.recording.listening import span_blocks
from workbench.workspace.recording.opened import Opened
from workbench.workspace.workspace import Workspace

_COLUMNS = {
    "Label": 70,
    "Before": 110,
    "After": 110,
    "Word": 130,
    "Duration (ms)": 105,
    "Speaker": 130,
    "Recording": 160,
}
_HINT = "Click a mark to hear it, or drag a lasso around many. The wheel zooms."


def _cells(hits: Hits, row: int) -> list[str]:
    token = hits.token(row)
    duration = f"{1000 * (token.end_s - token.start_s):.0f}"
    return [token.label, *hits.context(row), duration, token.speaker, token.recording.name]


class TokenList(QWidget):
    opened = Signal()
    """A token is being opened in the editor."""

    def __init__(self, workspace: Workspace, player: Player) -> None:
        super().__init__()
        self.hits: Hits | None = None
        self._workspace, self._player = workspace, player
        self._awaited: Callable[[], None] | None = None
        self.heading, self.model = plain_label(wrap=True), RowsModel(self, list(_COLUMNS))
        self.table = rows_view("Chosen tokens", self.model, list(_COLUMNS.values()))
        self._buttons = play, show, export = [
            QPushButton(title) for title in ("&Play", "Open in the &editor", "Export tokens")
        ]
        export.setMenu(menu := QMenu(self))
        menu.addAction("As a table…", self._export_table)
        menu.addAction("As clips…", self._export_clips)
        head, column = QHBoxLayout(), QVBoxLayout(self)
        head.addWidget(self.heading, 1)
        for button in self._buttons:
            head.addWidget(button)
        column.setContentsMargins(4, 4, 0, 0)
        column.addLayout(head)
        column.addWidget(self.table)
        self.table.setMinimumHeight(70)

        play.clicked.connect(self.play)
        show.clicked.connect(self.open_in_editor)
        self.table.selectionModel().currentRowChanged.connect(self.play)
        self.table.doubleClicked.connect(self.open_in_editor)
        on_keys(self.table, ("Space",), self.play)
        on_keys(self.table, ENTER, self.open_in_editor)
        workspace.recording_opened.connect(self._go_if_awaited)
        self.show_hits(None)

    def show_hits(self, hits: Hits | None, description: str = "") -> None:
        self.hits = hits
        self.model.show_rows(len(hits or ()), partial(_cells, hits) if hits else lambda _: ())
        lines = [counted(len(hits), "token"), *description.splitlines()] if hits is not None else [_HINT]
        self.heading.setText(" · ".join(lines))
        self.heading.setToolTip(tooltip("\n".join(lines)))
        for button in self._buttons:
            button.setEnabled(bool(hits))

    def play(self) -> None:
        if self.hits:
            token = self.hits.token(max(self.table.currentIndex().row(), 0))
            if facts := self.hits.index.entries[token.recording.name].sound:
                blocks = span_blocks(Opened(token.recording, facts, token.channel), token.span, loop=False)
                self._player.play_blocks(blocks, facts.sample_rate)
            else:
                self._workspace.notices.warn(f"{token.recording.sound} cannot be read.")

    def open_in_editor(self) -> None:
        """A token of another corpus opens that corpus. The atlas stays as it is."""
        if not self.hits:
            return
        token, workspace = self.hits.token(max(self.table.currentIndex().row(), 0)), self._workspace
        go = partial(workspace.go_to, token.recording, token.tier, token.span)
        if workspace.corpus and workspace.corpus.path == self.hits.index.corpus.path:
            go()
        else:
            self._awaited = go
            workspace.open(self.hits.index.corpus.path, token.recording.sound)
        self.opened.emit()

    def _go_if_awaited(self) -> None:
        if go := self._awaited:
            self._awaited = None
            self._workspace.post(go)

    def _export_table(self) -> None:
        hits = self.hits
        assert hits
        suggestion = free_path(hits.index.corpus.folder, "tokens", ".csv")
        if path := ask_file_to_write(self, "Export the tokens", suggestion, "Tables"):
            self._workspace.searcher.export_table(hits, path)

    def _export_clips(self) -> None:
        hits = self.hits
        assert hits
        if folder := ask_folder(self, "Folder for the clips", hits.index.corpus.folder.parent):
            self._workspace.searcher.export_clips(hits.tokens(), folder)
