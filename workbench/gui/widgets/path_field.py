"""A path to type or to browse for."""

import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QPushButton, QWidget

from workbench.core.errors import PhonotopeError
from workbench.gui.widgets.text import named


class PathField(QWidget):
    changed = Signal()
    """By the user."""

    def __init__(self, name: str, base: Path, browse: Callable[[Path], Path | None]) -> None:
        super().__init__()
        self._base, self._browse = base, browse
        self.field, button = named(QLineEdit(), name), QPushButton("Browse…", autoDefault=False)
        button.clicked.connect(self._ask)
        self.field.editingFinished.connect(self._finish_typing)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.field)
        row.addWidget(button)

    @property
    def path(self) -> Path:
        """A bare name lies in the base folder. Quotes, as Windows copies them with a path, are dropped."""
        if not (typed := self.field.text().strip().strip('"')):
            raise PhonotopeError("Type a name, or press Browse.")
        return self._base / os.path.expanduser(typed)  # noqa: PTH111 (Path's own raises on "~name")

    def suggest(self, path: Path) -> None:
        self.field.setText(str(path))

    def _ask(self) -> None:
        if chosen := self._browse(Path(self.field.text() or self._base)):
            self.suggest(chosen)
            self.changed.emit()

    def _finish_typing(self) -> None:
        if self.field.isModified():
            self.field.setModified(False)
            self.changed.emit()
