"""How well two annotations agree, beside the disagreements, each of which opens and plays."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from workbench.core.tokens import Recording
from workbench.core.wording import counted
from workbench.corpus.pairing import textgrid_of
from workbench.gui.audio.player import Player
from workbench.gui.widgets.dialogs import ask_file_to_write
from workbench.gui.widgets.keys import ENTER_OR_SPACE, on_keys
from workbench.gui.widgets.table_model import RowsModel, rows_view
from workbench.gui.widgets.text import named, plain_label, tooltip
from workbench.phonology.tasks import Task
from workbench.workflows.comparing.agreement import Comparison, Disagreement
from workbench.workflows.comparing.listing import export_disagreements
from workbench.workflows.comparing.tiers import Sides, compare_tiers, mismatch_warning, task_to_suggest
from workbench.workflows.writing.outputs import free_path
from workbench.workspace.jobs import AwaitedJob, Job
from workbench.workspace.workspace import Workspace

_COLUMNS = {
    "Differ in": 140,
    "First": 80,
    "Second": 80,
    "Start shift (ms)": 110,
    "End shift (ms)": 105,
    "Time (s)": 75,
    "File": 160,
}
HEIGHT_SHARE = 0.37
"""Of the window, so that several rows show under the figures."""
_FILTERS = {"All": "", "Labels": "label", "Boundaries": "boundary", "In one only": "only"}
_KAPPA = "Kappa is agreement beyond chance: 1 is perfect, and 0 is no better than guessing."
_KAPPA += " In brackets is the share that has the same label."


def _cells(listed: list[Disagreement], row: int) -> list[str]:
    each = listed[row]
    labels = [item.label if item else "" for item in (each.first, each.second)]
    shifts = [f"{shift:+.1f}" if shift else "0" for shift in each.shifts_ms] if each.shifts_ms else ["", ""]
    return [each.kind, *labels, *shifts, f"{each.span[0]:.3f}", each.source.name]


class ComparisonPanel(QWidget):
    def __init__(self, workspace: Workspace, player: Player) -> None:
        super().__init__()
        self._workspace, self._player = workspace, player
        self._awaited = AwaitedJob(workspace.jobs, self._give_up)
        self._sides: Sides | None = None
        self.comparison: Comparison | None = None
        self.listed: list[Disagreement] = []
        self.labels, self.boundaries = plain_label(wrap=True), plain_label(wrap=True)
        self.status, self.plays = plain_label(wrap=True, faint=True), QCheckBox("Play each")
        self.kinds = named(QComboBox(), "Which disagreements")
        self.kinds.addItems(list(_FILTERS))
        self.again, self._export = QPushButton("Compare again"), QPushButton("Export…")
        self._by_task = QPushButton()
        self._suggested: str | None = None
        self.model = RowsModel(self, list(_COLUMNS), right_aligned=(3, 4, 5))
        self.table = rows_view("Disagreements", self.model, list(_COLUMNS.values()))
        self._arrange()

        self.table.selectionModel().currentRowChanged.connect(self._visit)
        self.table.clicked.connect(self._visit)
        self.table.doubleClicked.connect(self._play)
        on_keys(self.table, ENTER_OR_SPACE, self._play)
        self.kinds.currentIndexChanged.connect(self._list)
        self._by_task.clicked.connect(self._compare_by_task)
        self._export.clicked.connect(self._save)
        workspace.corpus_opened.connect(self._forget)

    def _arrange(self) -> None:
        head, foot, column = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        for widget in (self.kinds, self.status, self.plays, self.again, self._export):
            foot.addWidget(widget, int(widget is self.status))
        column.setContentsMargins(4, 2, 6, 2)
        column.setSpacing(3)
        head.addWidget(self.labels, 1)
        head.addWidget(self._by_task)
        column.addLayout(head)
        column.addWidget(self.boundaries)
        column.addWidget(self.table, 1)
        column.addLayout(foot)
        self.labels.setToolTip(tooltip(_KAPPA))
        self.setFocusProxy(self.table)

    def compare(self, sides: Sides | None = None) -> None:
        """By default what was compared last, as it is saved now."""

        def receive(comparison: Comparison) -> None:
            self._show(comparison)
            self._workspace.notices.report(job.progress.problems)

        if chosen := sides or self._sides:
            self._forget()
            self._sides = chosen
            self.labels.setText("Comparing…")
            job = self._awaited.start(
                "Compare annotations",
                lambda _, progress: compare_tiers(chosen, progress),
                lambda comparison: comparison.summary,
                receive,
            )

    def _compare_by_task(self) -> None:
        if self._sides and self._suggested:
            self.compare(replace(self._sides, task=Task(self._suggested)))

    def _forget(self) -> None:
        self._sides = None
        self._awaited.drop()
        self._show(None)

    def _give_up(self, job: Job) -> None:
        self.again.setEnabled(True)
        self.labels.setText(job.outcome)

    def _show(self, comparison: Comparison | None) -> None:
        self.comparison = comparison
        rows = comparison.table()[1:] if comparison else []
        self.labels.setText("  ".join(f"{name}: kappa {kappa} ({agree})." for name, _, agree, kappa in rows))
        self._suggested = task_to_suggest(self._sides, comparison) if self._sides and comparison else None
        self._by_task.setText(f"Compare by {self._suggested}")
        self._by_task.setVisible(self._suggested is not None)
        if comparison and (warning := mismatch_warning(comparison)):
            advice = f" Press “{self._by_task.text()}” to compare their classes." if self._suggested else ""
            self.labels.setText(warning + advice)
        self.boundaries.setText(comparison.boundary_sentence if comparison else "")
        for button in (self.again, self._export):
            button.setEnabled(comparison is not None)
        self._list()

    def _list(self) -> None:
        everything = self.comparison.disagreements if self.comparison else []
        word = _FILTERS[self.kinds.currentText()]
        self.listed = [each for each in everything if word in each.kind]
        self.model.show_rows(len(self.listed), partial(_cells, self.listed))
        keys = " Space plays one." if self.listed else ""
        self.status.setText(f"{counted(len(self.listed), 'disagreement')}.{keys}" if self.comparison else "")

    def _visit(self, index: QModelIndex) -> None:
        self._open(index, self.plays.isChecked())

    def _play(self) -> None:
        self._open(self.table.currentIndex(), True)

    def _open(self, index: QModelIndex, plays: bool) -> None:
        if not index.isValid():
            return
        each = self.listed[index.row()]
        if not (recording := self._recording_of(each)):
            self._workspace.notices.warn(f"{each.source.path}: it belongs to no recording of this corpus")
            return
        # The whole interval is selected if only its label is in doubt, so that typing corrects it.
        span = each.first[:2] if each.first and each.kind == "label" else each.span
        self._workspace.go_to(
            recording, each.source.tier, span, lambda: self._player.play(each.heard) if plays else None
        )

    def _recording_of(self, disagreement: Disagreement) -> Recording | None:
        recordings, path = (
            self._workspace.corpus.recordings if self._workspace.corpus else (),
            disagreement.source.path,
        )
        return next((each for each in recordings if path == (each.annotation or textgrid_of(each))), None)

    def _save(self) -> None:
        assert self._workspace.corpus
        suggestion = free_path(self._workspace.corpus.folder, "disagreements", ".csv")
        if path := ask_file_to_write(self, "Export the listed disagreements", suggestion, "Tables"):
            listed = self.listed
            self._workspace.jobs.start(
                "Export disagreements",
                lambda *_: export_disagreements(listed, path),
                lambda _: f"Wrote {counted(len(listed), 'disagreement')} to {path}",
                folder=path.parent,
            )
