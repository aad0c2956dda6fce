"""A panel that shows what a probe found, or why there is nothing to show."""

from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedLayout, QVBoxLayout, QWidget

from workbench.gui.widgets.text import plain_label
from workbench.workspace.probe import Probe

Finding = TypeVar("Finding")


class ProbePanel(QWidget, Generic[Finding]):
    def __init__(self, probe: Probe[Finding], invitation: str, waiting: str) -> None:
        super().__init__()
        self._probe, self._invitation, self._waiting = probe, invitation, waiting
        self.hint = plain_label(invitation, wrap=True, faint=True)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.hint.setMargin(16)
        self._content = QWidget()
        self.column = QVBoxLayout(self._content)
        self.column.setContentsMargins(4, 2, 6, 4)
        self.column.setSpacing(4)
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self.hint)
        self._stack.addWidget(self._content)
        probe.changed.connect(self._refresh)

    def present(self, finding: Finding) -> None:
        raise NotImplementedError

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        if (finding := self._probe.finding) is not None:
            self._stack.setCurrentWidget(self._content)
            self.present(finding)
        else:
            self.hint.setText(
                self._probe.obstacle or (self._waiting if self._probe.is_asked else self._invitation)
            )
            self._stack.setCurrentWidget(self.hint)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
