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
        self.setFocusProxy(self.field)

    @property
    def path(self) -> Path:
        """A bare name lies in the base folder."""
        if not self.is_filled:
            raise PhonotopeError("Type a name, or press Browse.")
        return self._base / os.path.expanduser(self._typed)  # noqa: PTH111 (Path's own raises on "~name")

    @property
    def is_filled(self) -> bool:
        return bool(self._typed)

    @property
    def _typed(self) -> str:
        """Quotes, as Windows copies them with a path, are dropped."""
        return self.field.text().strip().strip('"')

    def suggest(self, path: Path) -> None:
        self.field.setText(str(path))

    def _ask(self) -> None:
        if chosen := self._browse(self.path if self.is_filled else self._base):
            self.suggest(chosen)
            self.changed.emit()

    def _finish_typing(self) -> None:
        if self.field.isModified():
            self.field.setModified(False)
            self.changed.emit()
