"""Keys that work only while a widget has the keyboard."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

ENTER = ("Return", "Enter")
ENTER_OR_SPACE = (*ENTER, "Space")


def on_keys(widget: QWidget, keys: tuple[str, ...], act: Callable[[], object]) -> None:
    """They come before a dialog's default button."""
    shortcut = QShortcut(widget)
    shortcut.setKeys([QKeySequence(each) for each in keys])
    shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
    shortcut.activated.connect(act)
