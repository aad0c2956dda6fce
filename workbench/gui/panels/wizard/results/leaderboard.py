"""The learners in order of accuracy, filling as they finish."""

from PySide6.QtWidgets import QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from workbench.gui.widgets.keys import ENTER_OR_SPACE, on_keys
from workbench.gui.widgets.table_model import RowsModel, rows_view
from workbench.gui.widgets.text import plain_label
from workbench.learning.learners import LEARNERS
from workbench.workflows.classifiers.assessment import Assessment
from workbench.workflows.reporting.tables import leaderboard_note, leaderboard_table
from workbench.workspace.classifying.training import Trainer

_NAME_COLUMN = 1


class Leaderboard(QWidget):
    def __init__(self, trainer: Trainer, assessment: Assessment) -> None:
        super().__init__()
        self._trainer = trainer
        self._learners: list[str] = []
        self._rows = RowsModel(self, leaderboard_table(())[0])
        self.table = rows_view("Learners", self._rows, (250, 0, 190, 85, 85))
        self.table.hideColumn(_NAME_COLUMN)  # It is for the command line.
        self.use = QPushButton("&Use this learner", autoDefault=False)
        self.table.selectionModel().currentRowChanged.connect(self._offer)
        self.use.clicked.connect(self._pick)
        self.table.doubleClicked.connect(self.use.click)
        on_keys(self.table, ENTER_OR_SPACE, self.use.click)

        foot, column = QHBoxLayout(), QVBoxLayout(self)
        foot.addWidget(plain_label(leaderboard_note(assessment), wrap=True, faint=True), 1)
        foot.addWidget(self.use)
        column.addWidget(self.table, 1)
        column.addLayout(foot)
        self.refresh()

    @property
    def _chosen(self) -> str | None:
        row = self.table.currentIndex().row()
        return self._learners[row] if row >= 0 else None

    def refresh(self) -> None:
        trainer, chosen = self._trainer, self._chosen
        header, *rows = leaderboard_table(trainer.leaderboard)
        rows += [
            [LEARNERS[name].title, name, "not yet"] + [""] * (len(header) - 3) for name in trainer.unranked
        ]
        self._learners = [row[_NAME_COLUMN] for row in rows]
        if trainer.model:
            rows[self._learners.index(trainer.model.learner)][0] += " (in use)"
        self._rows.show_rows(len(rows), rows.__getitem__)
        if chosen in self._learners:
            self.table.selectRow(self._learners.index(chosen))
        self._offer()

    def _offer(self) -> None:
        model = self._trainer.model
        ready = [entry.learner for entry in self._trainer.leaderboard if not entry.failure]
        self.use.setEnabled(model is not None and self._chosen in ready and self._chosen != model.learner)

    def _pick(self) -> None:
        if learner := self._chosen:
            self._trainer.pick(learner)
