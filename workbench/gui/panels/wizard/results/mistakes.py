"""The confusion matrix, and the tokens of a cell to listen to."""

import math

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QGridLayout, QHeaderView, QTableView, QWidget

from workbench.core.tokens import Token
from workbench.core.wording import counted
from workbench.gui.panels.wizard.page import Plan
from workbench.gui.widgets.colours import colours
from workbench.gui.widgets.keys import ENTER_OR_SPACE, on_keys
from workbench.gui.widgets.table_model import Index, RowsModel, rows_view
from workbench.gui.widgets.text import named, plain_label
from workbench.workflows.classifiers.assessment import Assessment

_STRETCH_UP_TO_CLASSES = 8
_INVITATION = "Click a cell to list its tokens."
_NOT_KEPT = "A saved model keeps these counts, but not the tokens."


class _Confusion(QAbstractTableModel):
    def __init__(self, confusion: dict[str, dict[str, int]], parent: QWidget) -> None:
        super().__init__(parent)
        self._names = list(confusion)
        self._rows = [list(row.values()) for row in confusion.values()]

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self._names)

    columnCount = rowCount

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        return self._names[section] if role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: Index, role: int = 0) -> object:
        row = self._rows[index.row()]
        match role:
            case Qt.ItemDataRole.DisplayRole:
                return f"{row[index.column()]:,}"
            case Qt.ItemDataRole.TextAlignmentRole:
                return Qt.AlignmentFlag.AlignCenter
            case Qt.ItemDataRole.BackgroundRole:
                shade = QColor(colours().pieces if index.row() == index.column() else colours().loops)
                shade.setAlphaF(0.55 * row[index.column()] / max(sum(row), 1))
                return shade
        return None


class Mistakes(QWidget):
    def __init__(self, plan: Plan, assessment: Assessment) -> None:
        super().__init__()
        self._plan, self._outcomes = plan, assessment.outcomes
        self._classes = list(assessment.scores.confusion)
        self._listed: list[tuple[Token, float]] = []

        self.matrix = named(QTableView(), "Confusion matrix")
        self.matrix.setTabKeyNavigation(False)
        self.matrix.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.matrix.setModel(_Confusion(assessment.scores.confusion, self))
        self.matrix.horizontalHeader().setDefaultSectionSize(48)
        if len(self._classes) <= _STRETCH_UP_TO_CLASSES:
            for header in (self.matrix.horizontalHeader(), self.matrix.verticalHeader()):
                header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.matrix.selectionModel().currentChanged.connect(self._list)

        self._rows = RowsModel(self, ["Label", "At (s)", "Confidence", "Recording"], right_aligned=(1, 2))
        self.tokens = rows_view("Tokens of the chosen cell", self._rows, (80, 70, 95))
        self.tokens.selectionModel().currentRowChanged.connect(self._hear)
        self.tokens.doubleClicked.connect(self._hear)
        on_keys(self.tokens, ENTER_OR_SPACE, self._hear)
        on_keys(self.matrix, ENTER_OR_SPACE, self.tokens.setFocus)
        self.heading = plain_label(_INVITATION if self._outcomes else _NOT_KEPT, wrap=True, faint=True)

        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(16)
        guide = plain_label("Labels are down the side, and predictions along the top.", wrap=True, faint=True)
        for column, pair in enumerate(((guide, self.matrix), (self.heading, self.tokens))):
            grid.setColumnStretch(column, 1)
            for row, widget in enumerate(pair):
                grid.addWidget(widget, row, column)

    def _list(self, cell: QModelIndex) -> None:
        if not (self._outcomes and cell.isValid()):
            return
        true, predicted = self._classes[cell.row()], self._classes[cell.column()]
        self._listed = self._outcomes.tokens_in_cell(true, predicted)
        self._rows.show_rows(len(self._listed), self._cells)
        invitation = " Choose one to hear it." if self._listed else ""
        fate = "classified correctly" if true == predicted else f"taken for '{predicted}'"
        self.heading.setText(f"{counted(len(self._listed), 'token')} of '{true}' {fate}.{invitation}")

    def _cells(self, row: int) -> list[str]:
        token, confidence = self._listed[row]
        sure = "" if math.isnan(confidence) else f"{confidence:.0%}"
        return [token.label, f"{token.start_s:.3f}", sure, token.recording.name]

    def _hear(self) -> None:
        plan, row = self._plan, self.tokens.currentIndex().row()
        if not plan.workspace.corpus or plan.workspace.corpus.folder != plan.corpus.folder:
            self.heading.setText(f"Open {plan.corpus.folder} again to hear its tokens.")
        elif row >= 0:
            token = self._listed[row][0]
            plan.workspace.go_to(token.recording, token.tier, token.span, lambda: plan.play(token.span))
