"""A classifier's figures beside the baseline's, its confusion matrix, and what they mean."""

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QGridLayout, QHeaderView, QSizePolicy, QTableView, QVBoxLayout, QWidget

from workbench.gui.widgets.colours import colours
from workbench.gui.widgets.text import named, plain_label
from workbench.workflows.assessment import Assessment

_Index = QModelIndex | QPersistentModelIndex
_STRETCH_UP_TO_CLASSES = 8


class _Confusion(QAbstractTableModel):
    def __init__(self, confusion: dict[str, dict[str, int]], parent: QWidget) -> None:
        super().__init__(parent)
        self._names = list(confusion)
        self._rows = [list(row.values()) for row in confusion.values()]

    def rowCount(self, parent: _Index | None = None) -> int:
        return len(self._names)

    columnCount = rowCount

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        return self._names[section] if role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: _Index, role: int = 0) -> object:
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


class AssessmentView(QWidget):
    def __init__(self, assessment: Assessment) -> None:
        super().__init__()
        figures = QGridLayout()
        for row, cells in enumerate(assessment.table()):
            for column, cell in enumerate(cells):
                figures.addWidget(plain_label(cell, bold=row == 0), row, column)
                figures.setColumnStretch(column, 1)

        confusion = assessment.scores.confusion
        matrix = named(QTableView(), "Confusion matrix")
        matrix.setTabKeyNavigation(False)
        matrix.setModel(_Confusion(confusion, matrix))
        matrix.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        matrix.setMinimumHeight(100)
        for header in (matrix.horizontalHeader(), matrix.verticalHeader()):
            if len(confusion) <= _STRETCH_UP_TO_CLASSES:
                header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        matrix.horizontalHeader().setDefaultSectionSize(48)

        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(10)
        layout.addLayout(figures)
        layout.addWidget(plain_label(assessment.verdict, wrap=True, bold=True))
        layout.addWidget(
            plain_label("Confusion matrix: labels down the side, predictions along the top", faint=True)
        )
        layout.addWidget(matrix, 1)
        layout.addWidget(
            plain_label(" ".join([assessment.method, *assessment.caveats]), wrap=True, faint=True)
        )
