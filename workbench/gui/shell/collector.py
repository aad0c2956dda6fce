"""Collecting reference cycles without harm to the window."""

import gc

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

_INTERVAL_MS = 100


def collect_on_this_thread(application: QApplication) -> None:
    """Python collects on whichever thread is running, but Qt's objects must be freed on the window's.

    Going through all objects stalls the window once a large corpus is open. So only new ones are collected
    as the user works, and the rest when they turn to another program.
    """
    gc.disable()
    gc.freeze()
    timer = QTimer(application, interval=_INTERVAL_MS)
    timer.timeout.connect(lambda: gc.collect(0))
    timer.start()

    def collect_if_unwatched() -> None:
        if application.applicationState() != Qt.ApplicationState.ApplicationActive:
            gc.collect()

    # The state also flickers when a dialog opens.
    application.applicationStateChanged.connect(
        lambda: QTimer.singleShot(10 * _INTERVAL_MS, collect_if_unwatched)
    )
