"""What the window loads before it shows."""

import subprocess
import sys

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
