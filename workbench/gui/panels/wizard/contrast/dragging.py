"""A list of labels, and a list of classes to drag them onto."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QDragMoveEvent, QDropEvent, QPalette
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from workbench.workspace.classifying.census import Census

MOST_ROWS = 2000

_CLASS = Qt.ItemDataRole.UserRole
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class _List(QTreeWidget):
    def __init__(self, name: str, columns: list[str], numbers: Sequence[int], wide: int) -> None:
        super().__init__()
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self._numbers = numbers
        self.setAccessibleName(name)
        self.setHeaderLabels(columns)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(wide, QHeaderView.ResizeMode.Stretch)
        for column in numbers:
            self.headerItem().setTextAlignment(column, _RIGHT)
            self.setColumnWidth(column, 80)

    def _row(self, cells: list[str], *, faint: bool = False) -> QTreeWidgetItem:
        row = QTreeWidgetItem(cells)
        for column in self._numbers:
            row.setTextAlignment(column, _RIGHT)
        for column in range(len(cells)) if faint else ():
            row.setForeground(column, self.palette().brush(QPalette.ColorRole.PlaceholderText))
        return row

    def _replace(self, rows: list[QTreeWidgetItem]) -> None:
        """The user keeps their place, to go on from there."""
        scrolled, place = self.verticalScrollBar().value(), self.currentIndex().row()
        self.clear()
        self.addTopLevelItems(rows)
        if rows and place >= 0:
            unselected = self.selectionModel().SelectionFlag.NoUpdate
            self.setCurrentItem(rows[min(place, len(rows) - 1)], 0, unselected)
        self.verticalScrollBar().setValue(scrolled)


class LabelList(_List):
    def __init__(self) -> None:
        super().__init__("Labels", ["Label", "Class", "Tokens"], [2], wide=1)
        self.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QTreeWidget.DragDropMode.DragOnly)

    @property
    def selected(self) -> list[str]:
        return [item.text(0) for item in self.selectedItems()]

    def show_census(self, census: Census) -> None:
        rows = [
            self._row([label, name or f"left out: {reason}", f"{tokens:,}"], faint=not name)
            for label, tokens, name, reason in census.rows[:MOST_ROWS]
        ]
        self._replace(rows)


class ClassList(_List):
    dropped = Signal(object)
    """The labels' class: "" to leave them out, or None for a new one."""
    rename_asked = Signal(str)

    def __init__(self, labels: LabelList) -> None:
        super().__init__("Classes", ["Class", "Tokens", "Speakers"], [1, 2], wide=0)
        self._labels = labels
        self.setDragDropMode(QTreeWidget.DragDropMode.DropOnly)
        self.itemDoubleClicked.connect(self.ask_to_rename)

    def show_census(self, census: Census, *, takes_labels: bool) -> None:
        entries: list[tuple[str | None, list[str]]] = [
            (name, [name, f"{tokens.total():,}", f"{len(tokens):,}"])
            for name, tokens in list(census.by_class.items())[:MOST_ROWS]
        ]
        if takes_labels:
            entries += [(None, ["Drop here for a new class"]), ("", ["Drop here to leave out"])]
        rows = [self._row(cells, faint=not name) for name, cells in entries]
        for row, (name, _) in zip(rows, entries, strict=True):
            row.setData(0, _CLASS, name)
        self._replace(rows)

    def ask_to_rename(self) -> None:
        if (row := self.currentItem()) and (name := row.data(0, _CLASS)):
            self.rename_asked.emit(name)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)  # It scrolls near the edges.
        self.clearSelection()
        if row := self.itemAt(event.position().toPoint()):
            row.setSelected(True)
        event.setAccepted(event.source() is self._labels)

    def dropEvent(self, event: QDropEvent) -> None:
        """Below the last row is as good as the row for a new class."""
        row = self.itemAt(event.position().toPoint())
        self.stopAutoScroll()
        self.setState(QTreeWidget.State.NoState)
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.dropped.emit(row.data(0, _CLASS) if row else None)
