"""A query over a table of hits, each of which opens and plays."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QMenu, QPushButton, QVBoxLayout, QWidget

from workbench.core.errors import PhonotopeError
from workbench.core.wording import counted
from workbench.corpus.query import Query
from workbench.corpus.search import Hits
from workbench.gui.audio.player import Player
from workbench.gui.panels.search.query_form import QueryForm
from workbench.gui.widgets.dialogs import ask_name
from workbench.gui.widgets.keys import ENTER_OR_SPACE, on_keys
from workbench.gui.widgets.table_model import RowsModel, rows_view
from workbench.gui.widgets.text import plain_label, tooltip
from workbench.workspace.workspace import Workspace

_COLUMNS = {
    "previous_label": ("Before", 120),
    "label": ("Label", 70),
    "next_label": ("After", 120),
    "word": ("Word", 110),
    "duration_ms": ("Duration (ms)", 100),
    "start_s": ("Start (s)", 80),
    "speaker": ("Speaker", 110),
    "file": ("Recording", 160),
}


def _cells(hits: Hits, row: int) -> list[str]:
    token, (before, after, word) = hits.token(row), hits.context(row)
    duration = f"{1000 * (token.end_s - token.start_s):.1f}"
    return [
        before,
        token.label,
        after,
        word,
        duration,
        f"{token.start_s:.3f}",
        token.speaker,
        token.recording.name,
    ]


class SearchPanel(QWidget):
    def __init__(self, workspace: Workspace, player: Player) -> None:
        super().__init__()
        self._workspace, self._searcher, self._player = workspace, workspace.searcher, player
        self.form, self.status, self.plays = QueryForm(), plain_label(), QCheckBox("Play each")
        self.model = RowsModel(self, [title for title, _ in _COLUMNS.values()], right_aligned=(0, 4, 5))
        self.table = rows_view("Hits", self.model, [width for _, width in _COLUMNS.values()])
        self._uses, self._queries = QPushButton("Use the hits"), QPushButton("Saved queries")
        self._shown: Hits | None = None
        self._arrange()

        header = self.table.horizontalHeader()
        header.setSortIndicator(list(_COLUMNS).index("file"), Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.sortIndicatorChanged.connect(self._sort)
        self.form.submitted.connect(self.search)
        self.table.selectionModel().currentRowChanged.connect(
            lambda index: self._open(index, self.plays.isChecked())
        )
        self.table.clicked.connect(lambda index: self._open(index, self.plays.isChecked()))
        self.table.doubleClicked.connect(lambda index: self._open(index, True))
        on_keys(self.table, ENTER_OR_SPACE, lambda: self._open(self.table.currentIndex(), True))
        on_keys(self.table, ("Del",), self._leave_out)
        self._searcher.changed.connect(self._show)
        workspace.catalogue.indexed.connect(self._offer_tiers)
        self._show()

    def _arrange(self) -> None:
        self._queries.setMenu(menu := QMenu(self))
        menu.aboutToShow.connect(partial(self._fill_queries, menu))
        foot = QHBoxLayout()
        for widget in (self.status, self.plays, self._queries, self._uses):
            foot.addWidget(widget, int(widget is self.status))
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 2, 6, 2)
        column.setSpacing(4)
        column.addWidget(self.form)
        column.addWidget(self.table, 1)
        column.addLayout(foot)
        self.setFocusProxy(self.form)

    def offer_uses(self, actions: Sequence[QAction]) -> None:
        self._uses.setMenu(menu := QMenu(self))
        menu.addActions(actions)

    def _offer_tiers(self) -> None:
        if index := self._workspace.catalogue.index:
            self.form.offer_tiers([name for name, _ in index.tier_names.most_common(200)])

    def search(self) -> None:
        try:
            self._searcher.search(self.form.query)
        except PhonotopeError as error:
            self.status.setText(str(error))

    def _show(self) -> None:
        hits, obstacle = self._searcher.hits, self._searcher.remark
        cells = partial(_cells, hits) if hits else lambda _: ()
        if hits and self._shown and hits.query is self._shown.query and len(hits) == len(self._shown):
            self.model.refresh_cells(cells)  # The user keeps their place.
        else:
            self.model.show_rows(len(hits or ()), cells)
        self._shown = hits
        if hits is None:
            self.status.setText(obstacle or "Fill in any of the fields, and press Return.")
        else:
            read, total = len(hits.index.indexed), len(hits.index.corpus.recordings)
            so_far = f" in the first {read:,} of {total:,} recordings" if read < total else ""
            keys = " Space plays one, and Delete takes it off the list." if hits else f" {obstacle}"
            self.status.setText(f"{counted(len(hits), 'hit')}{so_far}.{keys}")
        self.status.setToolTip(tooltip(self.status.text()))

    def _sort(self, column: int, order: Qt.SortOrder) -> None:
        self.table.selectionModel().clear()
        self._searcher.sort(list(_COLUMNS)[column], order == Qt.SortOrder.DescendingOrder)

    def _open(self, index: QModelIndex, plays: bool) -> None:
        if (hits := self._searcher.hits) and index.isValid():
            token = hits.token(index.row())
            self._workspace.go_to(
                token.recording,
                token.tier,
                token.span,
                lambda: self._player.play(token.span) if plays else None,
            )

    def _leave_out(self) -> None:
        if (row := self.table.currentIndex().row()) >= 0:
            self._searcher.leave_out(row)
            self.table.selectRow(min(row, self.model.rowCount() - 1))

    def _fill_queries(self, menu: QMenu) -> None:
        catalogue = self._workspace.catalogue
        menu.clear()
        forgetting = QMenu("Forget", menu)
        for name, stored in catalogue.settings.queries.items():
            title = name.replace("&", "&&")
            menu.addAction(title, partial(self._run_saved, stored))
            forgetting.addAction(title, partial(catalogue.change, {"queries": {name: None}}))
        menu.addSeparator()
        menu.addAction("Save this query…", self.save_query)
        menu.addMenu(forgetting).setEnabled(not forgetting.isEmpty())

    def _run_saved(self, stored: dict[str, object]) -> None:
        self.form.show_query(Query.from_json(stored))
        self.search()

    def save_query(self) -> None:
        query = self.form.query
        if name := ask_name(self, "Save this query", query.label):
            self._workspace.catalogue.change({"queries": {name: query.to_json()}})
