"""Find and replace in labels."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QPushButton, QWidget

from workbench.core.errors import PhonotopeError
from workbench.core.wording import counted
from workbench.gui.widgets.text import plain_label
from workbench.phonology.trigraphs import with_symbols
from workbench.workspace.editing import navigation
from workbench.workspace.editing.editor import Editor
from workbench.workspace.editing.labels import Search


class FindBar(QWidget):
    def __init__(self, editor: Editor, return_to: QWidget) -> None:
        super().__init__()
        self._editor, self._return_to = editor, return_to
        self.wanted, self.replacement = (
            QLineEdit(placeholderText="Find"),
            QLineEdit(placeholderText="Replace with"),
        )
        self.whole_label, self.every_tier = QCheckBox("Whole label"), QCheckBox("All tiers")
        self.outcome = plain_label(faint=True)
        self.buttons: dict[str, QPushButton] = {}
        for title, act in (
            ("Find next", self.find_next),
            ("Close", self.close_bar),
            ("Replace", lambda: self._attempt(self._replace)),
            ("Replace all", lambda: self._attempt(self._replace_all)),
        ):
            self.buttons[title] = QPushButton(title, autoDefault=True)
            self.buttons[title].clicked.connect(act)
        self.wanted.returnPressed.connect(self.find_next)
        self.replacement.returnPressed.connect(self.buttons["Replace"].click)

        grid, buttons = QGridLayout(self), self.buttons
        grid.setContentsMargins(0, 4, 0, 0)
        for column, widget in enumerate(
            (self.wanted, buttons["Find next"], self.whole_label, self.every_tier)
        ):
            grid.addWidget(widget, 0, column)
        for column, widget in enumerate(
            (self.replacement, buttons["Replace"], buttons["Replace all"], self.outcome)
        ):
            grid.addWidget(widget, 1, column, 1, 2 if widget is self.outcome else 1)
        grid.addWidget(buttons["Close"], 0, 4, Qt.AlignmentFlag.AlignRight)
        grid.setColumnStretch(0, 1)
        grid.setColumnStretch(4, 1)
        self.hide()

    def open_bar(self) -> None:
        self.show()
        self.wanted.selectAll()
        self.wanted.setFocus()

    def close_bar(self) -> None:
        self._return_to.setFocus()
        self.hide()

    def find_next(self) -> None:
        if self.wanted.text():
            self._attempt(self._find)
        else:
            self.open_bar()

    def _attempt(self, act: Callable[[Search], str]) -> None:
        try:
            self.outcome.setText(
                act(Search(self.wanted.text(), self.whole_label.isChecked(), self.every_tier.isChecked()))
            )
        except PhonotopeError as error:
            self.outcome.setText(str(error))
            self.show()

    def _find(self, search: Search) -> str:
        rank, total = navigation.find_next(self._editor, search)
        return f"{rank:,} of {total:,}"

    def _replace(self, search: Search) -> str:
        navigation.replace_selected(self._editor, search, with_symbols(self.replacement.text()))
        return self._find(search)

    def _replace_all(self, search: Search) -> str:
        count = navigation.replace_all(self._editor, search, with_symbols(self.replacement.text()))
        return f"Changed {counted(count, 'label')}"

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close_bar()
        else:
            event.ignore()
