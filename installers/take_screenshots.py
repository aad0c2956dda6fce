"""Remakes the pictures of the manual and the README, from the example corpus.

It needs a display of at least 1400 by 800 pixels:

    xvfb-run -s "-screen 0 1920x1080x24" python -m installers.take_screenshots
"""

import os
import tempfile
from collections.abc import Callable
from typing import TypeVar

from PIL import Image, ImageQt
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from workbench.core.folders import HOME_VARIABLE
from workbench.core.resources import manual_folder
from workbench.gui.panels.atlas.window import AtlasWindow
from workbench.gui.panels.wizard.wizards import Wizard
from workbench.gui.shell.application import start_application
from workbench.gui.shell.main_window import MainWindow
from workbench.workflows.atlas.pages import PAGES

Widget = TypeVar("Widget", bound=QWidget)

_PATIENCE_TENTHS_S = 6000


def pause(milliseconds: int) -> None:
    """QTest's wait would hold the GIL, and starve the threads that are waited for."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def wait(condition: Callable[[], object]) -> None:
    for _ in range(_PATIENCE_TENTHS_S):
        pause(100)
        if condition():
            return
    raise TimeoutError("The window never came to the state that the picture needs.")


def settle(window: MainWindow) -> None:
    wait(lambda: not window.workspace.busy and not window.workspace.jobs.running)


def shown(kind: type[Widget]) -> Widget:
    def find() -> list[Widget]:
        return [each for each in QApplication.allWidgets() if isinstance(each, kind) and each.isVisible()]

    wait(find)
    return find()[0]


def save(widget: QWidget, name: str) -> None:
    """With a palette, which makes the file a third as large."""
    pause(400)
    picture = ImageQt.fromqimage(widget.grab().toImage()).convert("RGB")
    few_colours = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE)
    (path := manual_folder() / name).parent.mkdir(exist_ok=True)
    few_colours.save(path, optimize=True)


def editor(window: MainWindow) -> None:
    window.commands["Try the example"].trigger()
    settle(window)
    window.statusBar().clearMessage()
    save(window, "window.png")


def atlas(window: MainWindow) -> None:
    window.commands["Atlas of the corpus"].trigger()
    chart = shown(AtlasWindow)
    chart.resize(1100, 620)
    chart.tabs.setCurrentIndex([page.name for page in PAGES].index("vowels"))
    wait(lambda: not chart.atlas.busy)
    save(chart, "pictures/atlas.png")
    chart.close()


def wizard(window: MainWindow) -> None:
    window.commands["Train a classifier…"].trigger()
    steps = shown(Wizard)
    wait(steps.button(Wizard.WizardButton.NextButton).isEnabled)
    save(steps, "pictures/wizard.png")


def main() -> None:
    application, window = start_application(), MainWindow()
    try:
        window.workspace.settings.change(theme="light")
        window.showNormal()
        window.resize(1280, 740)
        for scene in (editor, atlas, wizard):
            scene(window)
    finally:
        window.shut_down()
        application.quit()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ[HOME_VARIABLE] = home
        main()
