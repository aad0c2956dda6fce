"""Starting Qt and showing the window."""

import ctypes
import os
import signal
import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import (
    QEvent,
    QLoggingCategory,
    QMessageLogContext,
    QtMsgType,
    Signal,
    qInstallMessageHandler,
)
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from workbench.gui.shell.collector import collect_on_this_thread
from workbench.gui.shell.faults import Faults
from workbench.gui.shell.main_window import MainWindow
from workbench.gui.shell.safekeeping import offer_recovery
from workbench.gui.shell.theme import dress

_SWITCH_INTERVAL_S = 0.0005
"""How long the window's thread may wait for the GIL each time. Python's 5 ms would drop frames."""


class Application(QApplication):
    asked_to_open = Signal(Path)
    """How macOS passes a file from "Open With" or the Dock. Other systems put it on the command line."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.asked_to_open.emit(Path(event.file()))
        return super().event(event)


def start_application(*qt_arguments: str) -> Application:
    qInstallMessageHandler(_explain_failure_to_start)
    if sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version"):
        QApplication.setDesktopSettingsAware(False)  # Qt crashes when it asks Wine for the accent colour.
    application = Application(["phonotope", *qt_arguments])
    application.setApplicationName("Phonotope")
    application.setDesktopFileName("phonotope")  # Wayland takes the window's icon from the menu entry.
    qInstallMessageHandler(None)
    QLoggingCategory.setFilterRules("qt.multimedia*=false")
    dress(application)
    sys.setswitchinterval(_SWITCH_INTERVAL_S)
    collect_on_this_thread(application)
    return application


def _explain_failure_to_start(kind: QtMsgType, _: QMessageLogContext, message: str) -> None:
    print(message, file=sys.stderr)
    if kind == QtMsgType.QtFatalMsg:
        print(
            "Error: The window cannot be opened on this display. 'phonotope --help' lists the commands.",
            file=sys.stderr,
        )
        os._exit(1)  # Qt would abort.


def run_window(path: Path | None) -> None:
    application = start_application()
    window = MainWindow()
    Faults(window, window.workspace).catch_all()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(
            number, lambda caught, _: application.exit(128 + caught)
        )  # Unsaved edits stay in their journals.
    application.asked_to_open.connect(window.workspace.open)
    window.show()
    workspace = window.workspace
    offer_recovery(window, workspace, otherwise=partial(workspace.open, path) if path else workspace.warm_up)
    status = application.exec()
    window.shut_down()
    if status:
        sys.exit(status)
