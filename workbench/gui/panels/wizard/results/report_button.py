"""Saving the HTML report from the window."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QDialogButtonBox, QPushButton
from shiboken6 import isValid

from workbench.gui.panels.wizard.page import Plan
from workbench.gui.widgets.dialogs import Dialog, ask_file_to_write
from workbench.gui.widgets.opening import open_outside
from workbench.gui.widgets.text import plain_label
from workbench.workflows.classifiers.assessment import Assessment
from workbench.workflows.classifiers.model import Model
from workbench.workflows.reporting.page import REPORT_SUFFIX, write_report


class ReportButton(QPushButton):
    """It reports an evaluation, or else the validation of whatever model there is when it is pressed."""

    def __init__(
        self, plan: Plan, model: Callable[[], Model | None], evaluation: Assessment | None = None
    ) -> None:
        super().__init__("Save a &report…", autoDefault=False)
        self._plan, self._model, self._evaluation = plan, model, evaluation
        self.setToolTip("One HTML file with these figures and a methods paragraph")
        self.clicked.connect(self._save)

    def _save(self) -> None:
        workspace, model, evaluation = self._plan.workspace, self._model(), self._evaluation
        suggestion = self._plan.free_path(REPORT_SUFFIX)
        if model and (path := ask_file_to_write(self, "Save a report", suggestion, "Web pages")):
            workspace.disk.run(
                lambda: write_report(model, path, evaluation),
                lambda _: self._announce(path),
                workspace.notices.warn,
            )

    def _announce(self, path: Path) -> None:
        """The main window, which tells of it too, may be out of sight."""
        self._plan.workspace.notices.tell(f"Saved the report as {path}")
        if isValid(self) and self.isVisible():
            dialog = Dialog(self, "Report", plain_label(f"Saved as {path}", wrap=True))
            dialog.buttons.addButton("&Open it", QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
            dialog.accepted.connect(lambda: open_outside(path))
            dialog.show()
