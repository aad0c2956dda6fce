"""A file that the desktop hands to the running program, as macOS does."""

import os
import subprocess
import sys

from workbench.core.folders import HOME_VARIABLE
from workbench.core.resources import manual_folder, resource

USER = """
import sys
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from workbench.gui.shell import application

class Window(application.MainWindow):
    def show(self):
        super().show()
        program = application.QApplication.instance()
        self.workspace.corpus_opened.connect(lambda: QTimer.singleShot(0, self.report))
        QTimer.singleShot(0, lambda: program.sendEvent(program, QFileOpenEvent(sys.argv[1])))

    def report(self):
        print(self.workspace.chosen.sound.name)
        self.close()

application.MainWindow = Window
application.run_window(None)
"""


def test_the_window_opens_the_recording_of_a_textgrid_that_it_is_handed(tmp_path):
    for file in resource("example").glob("cards/cards-2.*"):
        (tmp_path / file.name).write_bytes(file.read_bytes())
    variables = os.environ | {"QT_QPA_PLATFORM": "offscreen", HOME_VARIABLE: str(tmp_path / "home")}
    command = [sys.executable, "-c", USER, tmp_path / "cards-2.TextGrid"]
    assert subprocess.check_output(command, env=variables, text=True, timeout=300).strip() == "cards-2.flac"


def test_the_manual_is_found():
    assert (manual_folder() / "install.md").is_file()
