"""Windows beside the main one."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractButton, QTabBar, QWidget

_MOST_OF_SCREEN = 0.94


def bring_forward(window: QWidget) -> None:
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.show()
    window.raise_()
    window.activateWindow()


def resize_within_screen(window: QWidget, width: int, height: int) -> None:
    window.resize(QSize(width, height).boundedTo(window.screen().availableSize() * _MOST_OF_SCREEN))


def add_page_keys(window: QWidget, tabs: QTabBar, update: QAbstractButton) -> None:
    """For a window of pages that can be brought up to date."""
    QShortcut("F5", window, update.click)
    QShortcut(QKeySequence.StandardKey.Close, window, window.close)
    for number in range(tabs.count()):
        QShortcut(f"Ctrl+{number + 1}", window, lambda page=number: tabs.setCurrentIndex(page))
