"""Qt's actions and menus, made from the table."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from workbench.core.errors import PhonotopeError
from workbench.gui.shell.commands.command import Command, Menu
from workbench.workspace.background import OnError


class Entry(NamedTuple):
    menu: str
    command: Command
    action: QAction

    @property
    def keys(self) -> str:
        """As the system spells them."""
        return self.action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)


class Actions:
    def __init__(
        self, window: QMainWindow, timeline: QWidget, menus: dict[str, Menu], on_error: OnError
    ) -> None:
        self.entries: dict[str, Entry] = {}
        self._window, self._timeline, self._on_error = window, timeline, on_error
        for title, rows in menus.items():
            self._fill(window.menuBar().addMenu(title), title.replace("&", ""), rows)

    def __getitem__(self, title: str) -> QAction:
        return self.entries[title].action

    def _fill(self, menu: QMenu, path: str, rows: Menu) -> None:
        menu.aboutToShow.connect(self.refresh)
        for row in rows:
            if row is None:
                menu.addSeparator()
            elif isinstance(row, Command):
                self.entries[row.title] = Entry(path, row, self._action(row))
                menu.addAction(self[row.title])
            else:
                self._fill(menu.addMenu(row[0]), f"{path} › {row[0]}", row[1])

    def _action(self, command: Command) -> QAction:
        action = QAction(command.title, self._window, checkable=command.checked is not None)
        action.setIconText(command.short_title or command.title.removesuffix("…"))
        action.setIconVisibleInMenu(False)
        action.setShortcuts([QKeySequence(keys) for keys in command.keys.split(";") if keys])
        keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(f"{command.title} ({keys})" if keys else command.title)
        action.triggered.connect(partial(self._run, command))
        if command.in_timeline:
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            self._timeline.addAction(action)
        return action

    def _run(self, command: Command, _checked: bool = False) -> None:
        try:
            command.run()
        except PhonotopeError as error:
            self._on_error(error)
        self.refresh()

    def refresh(self) -> None:
        for _, command, action in self.entries.values():
            action.setEnabled(bool(command.enabled()))
            if command.checked:
                action.setChecked(bool(command.checked()))

    def colour_icons(self) -> None:
        """They show only in the toolbar, so the welcome page does not wait for them."""
        from workbench.gui.widgets.icons import icon

        for _, command, action in self.entries.values():
            if command.icon:
                action.setIcon(icon(command.icon))
