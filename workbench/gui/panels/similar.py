"""The tokens whose shape is most like the one asked about. Each opens and plays."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QVBoxLayout, QWidget

from workbench.core.charts import Chart
from workbench.core.tokens import Token
from workbench.core.wording import counted
from workbench.gui.plots.figure_export import ExportButton
from workbench.gui.widgets.keys import ENTER_OR_SPACE, on_keys
from workbench.gui.widgets.table_model import RowsModel, rows_view
from workbench.gui.widgets.text import plain_label, tooltip
from workbench.workflows.shapes.similar import Match, matches_chart
from workbench.workspace.jobs import State
from workbench.workspace.shapes.similar import SimilarShapes

_COLUMNS = {
    "Label": 80,
    "Distance": 80,
    "Duration (ms)": 100,
    "Start (s)": 80,
    "Speaker": 120,
    "Recording": 160,
}


def _cells(match: Match) -> list[str]:
    token = match.token
    numbers = f"{match.distance:.3f}", f"{1000 * (token.end_s - token.start_s):.0f}", f"{token.start_s:.3f}"
    return [token.label, *numbers, token.speaker, token.recording.name]


class SimilarPanel(QWidget):
    def __init__(self, similar: SimilarShapes, play: Callable[[Token], object]) -> None:
        super().__init__()
        self.similar, self._play = similar, play
        self.model = RowsModel(self, list(_COLUMNS), right_aligned=(1, 2, 3))
        self.table = rows_view("Tokens of similar shape", self.model, list(_COLUMNS.values()))
        self.status, self.others = plain_label(), QCheckBox("Other speakers only")
        self.export_button = ExportButton(self._chart)
        self._matches: list[Match] = []
        foot, column = QHBoxLayout(), QVBoxLayout(self)
        for widget in (self.status, self.others, self.export_button):
            foot.addWidget(widget, int(widget is self.status))
        column.setContentsMargins(4, 2, 6, 2)
        column.setSpacing(4)
        column.addWidget(self.table, 1)
        column.addLayout(foot)
        self.setFocusProxy(self.table)

        self.table.selectionModel().selectionChanged.connect(self._play_chosen)
        self.table.doubleClicked.connect(self._play_chosen)
        on_keys(self.table, ENTER_OR_SPACE, self._play_chosen)
        self.others.toggled.connect(similar.keep_to_other_speakers)
        similar.changed.connect(self._show)

    def _show(self) -> None:
        if (matches := self.similar.matches.finding or []) != self._matches:
            self._matches = matches
            self.model.show_rows(len(matches), lambda row: _cells(matches[row]))
        self.status.setText(self._status())
        self.status.setToolTip(tooltip(self.status.text()))

    def _status(self) -> str:
        similar = self.similar
        if not (similar.wanted and similar.job):
            return "Select a phone, and press Find similar under its cloud."
        if similar.job.state in (State.FAILED, State.CANCELLED):
            return similar.job.outcome
        if not similar.library:
            return "Finding every token's shape. Later searches are quick."
        if similar.matches.finding is None:
            return similar.matches.obstacle or "Searching…"
        return f"Most like {similar.wanted.subject}, of {counted(len(similar.library.tokens), 'token')}."

    def _play_chosen(self) -> None:
        index = self.table.currentIndex()
        if index.isValid():
            self._play(self._matches[index.row()].token)

    def _chart(self) -> Chart | None:
        wanted = self.similar.wanted
        return matches_chart(self._matches, wanted.subject) if wanted and self._matches else None
