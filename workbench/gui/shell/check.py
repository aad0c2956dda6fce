"""Trying the window without showing it, for `phonotope selftest`."""

import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEventLoop, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from workbench.core.errors import PhonotopeError
from workbench.gui.shell.application import start_application
from workbench.gui.shell.main_window import MainWindow

_TIMEOUT_S = 300


def check_window(corpus: Path) -> str:
    start_application("-platform", "offscreen")
    qInstallMessageHandler(lambda *_: None)  # A hidden window complains of all that it cannot show.
    window = MainWindow()
    try:
        window.show()
        _show_a_barcode(window, corpus)
        window.grab()
        return f"drew a recording, its pitch and a cloud of {len(window.docks.cloud.plot.points)} points"
    finally:
        window.shut_down()


def _show_a_barcode(window: MainWindow, corpus: Path) -> None:
    """Open a corpus and select its first recording's longest phone, waiting for each picture in turn."""
    workspace = window.workspace

    def wait_for(thing: str, get: Callable[[], object]) -> None:
        deadline = time.monotonic() + _TIMEOUT_S
        while workspace.busy and time.monotonic() < deadline:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        if not get():
            raise PhonotopeError(
                f"there is no {thing}. {window.banner.label.text() or workspace.shape.obstacle}"
            )

    workspace.open(corpus)
    wait_for("spectrogram", lambda: workspace.pictures.spectrogram)
    wait_for("pitch", lambda: workspace.overlays.in_view("pitch"))
    phones = (item for item in workspace.editor.selected_tier()[1].items if item.label)
    workspace.editor.select(max(phones, key=lambda item: item.end - item.start))
    wait_for("barcode", window.docks.barcode.sentence.text)
