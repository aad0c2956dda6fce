"""Windows beside the main one."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QWidget

_MOST_OF_SCREEN = 0.94


def bring_forward(window: QWidget) -> None:
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.show()
    window.raise_()
    window.activateWindow()


def resize_within_screen(window: QWidget, width: int, height: int) -> None:
    window.resize(QSize(width, height).boundedTo(window.screen().availableSize() * _MOST_OF_SCREEN))
