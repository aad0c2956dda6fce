"""A searchable list of commands: the palette, and the list of shortcuts."""

from typing import Self

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QLineEdit, QTreeWidgetItem, QWidget

from workbench.gui.shell.commands.actions import Actions, Entry
from workbench.gui.widgets.dialogs import Dialog
from workbench.gui.widgets.tables import text_table

_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class CommandList(Dialog):
    def __init__(self, parent: QWidget, title: str, entries: list[Entry]) -> None:
        self._entries, self._shown = entries, entries
        self.search = QLineEdit(placeholderText="Type to search, and press Enter to run")
        self.list = text_table(
            "Commands", ["Command", "Keys", "Menu"], QHeaderView.ResizeMode.ResizeToContents
        )
        super().__init__(parent, title, self.search, self.list)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.search.textChanged.connect(self._fill)
        self.list.itemActivated.connect(self._run)
        self.resize(600, 500)
        self._fill()

    @classmethod
    def palette_of(cls, parent: QWidget, actions: Actions) -> Self:
        return cls(
            parent, "Find a command", [entry for entry in actions.entries.values() if entry.command.enabled()]
        )

    @classmethod
    def shortcuts_of(cls, parent: QWidget, actions: Actions) -> Self:
        return cls(parent, "Keyboard shortcuts", [entry for entry in actions.entries.values() if entry.keys])

    def _fill(self) -> None:
        typed = self.search.text().casefold().strip()
        rows = [(entry, [entry.command.title, entry.keys, entry.menu]) for entry in self._entries]
        rows = [row for row in rows if all(word in " ".join(row[1]).casefold() for word in typed.split())]
        rows.sort(
            key=lambda row: (not row[1][0].casefold().startswith(typed), typed not in row[1][0].casefold())
        )
        self._shown = [entry for entry, _ in rows]
        self.list.clear()
        self.list.addTopLevelItems([QTreeWidgetItem(cells) for _, cells in rows])
        self.list.setCurrentIndex(self.list.model().index(0, 0))

    def _run(self) -> None:
        if (row := self.list.currentIndex().row()) >= 0:
            QTimer.singleShot(0, self._shown[row].action.trigger)  # Once the window has the keyboard again.
            self.accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._run()
        elif event.key() in _LIST_KEYS:
            self.list.keyPressEvent(event)
        else:
            super().keyPressEvent(event)
