"""What the window loads before it shows."""

import subprocess
import sys

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from workbench.gui.shell.main_window import MainWindow

_LIST_MODULES = """
import sys
from workbench.gui.shell.application import MainWindow, start_application
start_application("-platform", "offscreen")
window = MainWindow()
print(*sys.modules)
window.shut_down()
"""
_FOR_LATER = (
    "pyqtgraph",
    "qtawesome",
    "scipy",
    "workbench.gui.panels.wizard",
    "workbench.learning",
    "workbench.workflows.alignment",
    "workbench.workflows.classifiers",
    "workbench.workspace.classifying",
)


def test_later_features_are_not_loaded_at_the_start():
    loaded = subprocess.check_output([sys.executable, "-c", _LIST_MODULES], text=True).split()
    assert "workbench.gui.panels.welcome" in loaded
    assert [name for name in loaded if name.startswith(_FOR_LATER)] == []


def test_nothing_flashes_up_while_the_window_is_made(application):
    """A widget that is shown before it has a parent is a window for that moment, and takes the keyboard."""
    shown = []

    class Watcher(QObject):
        def eventFilter(self, target, event):
            if event.type() == QEvent.Type.Show and isinstance(target, QWidget) and target.isWindow():
                shown.append(type(target).__name__)
            return False

    application.installEventFilter(watcher := Watcher())
    window = MainWindow()
    application.removeEventFilter(watcher)
    window.shut_down()
    window.deleteLater()
    assert shown == []
