"""Catching the errors that nobody foresaw, on any thread, and telling the user once."""

import os
import sys
import threading
import traceback
from functools import partial

from PySide6.QtWidgets import QApplication, QWidget

from workbench.core.errors import Cancelled, PhonotopeError
from workbench.core.log import DEBUG_VARIABLE, log_fault
from workbench.workspace.workspace import Workspace

MOST_DIALOGS = 3
"""One fault can bring on many others. Past these, they go only to the log and the status bar."""


class Faults:
    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        self._window, self._workspace = window, workspace
        self._seen: set[str] = set()
        self._dialogs_shown = 0
        self._is_showing = False

    def catch_all(self) -> None:
        sys.excepthook = lambda _kind, error, _trace: self._catch(error)
        threading.excepthook = lambda caught: self._catch(caught.exc_value)
        # These come from finalisers, where nothing that the user asked for has failed.
        sys.unraisablehook = lambda caught: caught.exc_value and log_fault(caught.exc_value)

    def _catch(self, error: BaseException | None) -> None:
        """The telling is posted even from the window's thread, which may be in the middle of painting."""
        if isinstance(error, PhonotopeError):
            self._workspace.post(partial(self._workspace.notices.warn, error))
        elif error and not isinstance(error, Cancelled | SystemExit):
            if os.environ.get(DEBUG_VARIABLE):
                traceback.print_exception(error)
            self._workspace.post(partial(self._tell, log_fault(error)))

    def _tell(self, report: str) -> None:
        is_new = report not in self._seen
        self._seen.add(report)
        if is_new and not self._is_showing and self._dialogs_shown < MOST_DIALOGS:
            self._show(report)
        else:
            self._workspace.notices.tell("Phonotope met a fault again. Help › Show the log folder has it.")

    def _show(self, report: str) -> None:
        self._dialogs_shown += 1  # First, in case the fault is in the dialog.
        from workbench.gui.shell.dialogs.fault import FaultDialog

        # A question that waits for its answer blocks every window but its own children.
        dialog = FaultDialog(QApplication.activeModalWidget() or self._window, report, self._workspace.shelf)
        dialog.destroyed.connect(lambda: setattr(self, "_is_showing", False))
        self._is_showing = True
        dialog.show()
