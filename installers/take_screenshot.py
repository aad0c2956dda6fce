"""Remakes the README's picture. It needs a display of at least 1500 by 860."""

import os
import tempfile
from pathlib import Path

from workbench.core.folders import HOME_VARIABLE


def main() -> None:
    from PySide6.QtTest import QTest

    from workbench.gui.shell.application import MainWindow, start_application
    from workbench.workflows.example import example_corpus

    application, window = start_application(), MainWindow()
    workspace = window.workspace

    def settle() -> None:
        while workspace.busy:
            application.processEvents()
        QTest.qWait(300)

    window.showNormal()
    window.resize(1440, 820)
    workspace.open(example_corpus)
    settle()
    workspace.view.show(0.2, 1.4)
    workspace.editor.select(
        next(item for item in workspace.editor.selected_tier()[1].items if item.label == "M")
    )
    settle()
    window.grab().save(str(Path(__file__).parents[1] / "docs" / "window.png"))
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ[HOME_VARIABLE] = home
        main()
