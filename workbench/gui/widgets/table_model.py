"""A table that asks only for the cells in view, so it can have a million rows."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QTableView

from workbench.gui.widgets.text import named, tooltip

Index = QModelIndex | QPersistentModelIndex

_GAP = "\N{NO-BREAK SPACE}" * 2
"""After what is aligned right, which would otherwise touch the next column."""


class RowsModel(QAbstractTableModel):
    def __init__(self, parent: QObject, titles: Sequence[str], right_aligned: Sequence[int] = ()) -> None:
        super().__init__(parent)
        self.titles, self.right_aligned = list(titles), right_aligned
        self._count = 0
        self.cells: Callable[[int], Sequence[str]] = lambda _: ()

    def show_rows(self, count: int, cells: Callable[[int], Sequence[str]]) -> None:
        self.beginResetModel()
        self._count, self.cells = count, lru_cache(maxsize=256)(cells)
        self.endResetModel()

    def refresh_cells(self, cells: Callable[[int], Sequence[str]]) -> None:
        self.cells = lru_cache(maxsize=256)(cells)
        if self._count:
            self.dataChanged.emit(self.index(0, 0), self.index(self._count - 1, len(self.titles) - 1))

    def rowCount(self, parent: Index | None = None) -> int:
        return self._count

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.titles)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == Qt.ItemDataRole.DisplayRole:
            return self.titles[section] + _GAP * (section in self.right_aligned)
        return self._alignment(section, role)

    def data(self, index: Index, role: int = 0) -> object:
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole):
            return self.cells(index.row())[index.column()]
        if role == Qt.ItemDataRole.ToolTipRole:  # A narrow column may cut its text short.
            return (text := self.cells(index.row())[index.column()]) and tooltip(text)
        return self._alignment(index.column(), role)

    def _alignment(self, column: int, role: int) -> Qt.AlignmentFlag | None:
        side = Qt.AlignmentFlag.AlignRight if column in self.right_aligned else Qt.AlignmentFlag.AlignLeft
        return side | Qt.AlignmentFlag.AlignVCenter if role == Qt.ItemDataRole.TextAlignmentRole else None


class _WithGap(QStyledItemDelegate):
    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.text += _GAP


def rows_view(name: str, model: RowsModel, widths: Sequence[int]) -> QTableView:
    """One row is chosen at a time, and the last column takes the room that is left."""
    view = named(QTableView(wordWrap=False), name)
    view.setModel(model)
    view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    view.setSelectionMode(QTableView.SelectionMode.SingleSelection)
    view.setTabKeyNavigation(False)
    view.setAlternatingRowColors(True)
    view.verticalHeader().hide()
    view.verticalHeader().setMinimumSectionSize(10)
    view.verticalHeader().setDefaultSectionSize(view.fontMetrics().height() + 4)
    view.horizontalHeader().setHighlightSections(False)
    view.horizontalHeader().setStretchLastSection(True)
    for column, width in enumerate(widths):
        view.setColumnWidth(column, width)
    for column in model.right_aligned:
        view.setItemDelegateForColumn(column, _WithGap(view))
    return view
