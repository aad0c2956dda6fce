"""Handing a file or a folder to the system."""

from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from workbench.core.errors import FileError


def open_outside(path: Path) -> None:
    """Only for what Phonotope has written itself, as the system may run what it is given."""
    if not QDesktopServices.openUrl(QUrl.fromLocalFile(path.absolute())):
        raise FileError(path, "the system has no program to open it with")
