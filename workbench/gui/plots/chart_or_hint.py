"""A chart, or the reason why there is none."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget

from workbench.core.charts import Chart
from workbench.gui.plots.chart_view import ChartView
from workbench.gui.widgets.text import plain_label
from workbench.workspace.probe import Probe


class ChartOrHint(QStackedWidget):
    def __init__(self, invitation: str) -> None:
        super().__init__()
        self._invitation = invitation
        self.view, self.hint = ChartView(), plain_label(invitation, wrap=True, faint=True)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.hint.setMargin(12)
        self.addWidget(self.hint)
        self.addWidget(self.view)

    def show_chart(self, chart: Chart) -> None:
        self.view.show_chart(chart)
        self.setCurrentWidget(self.view)

    def show_hint(self, text: str) -> None:
        self.view.show_chart(None)
        self.hint.setText(text)
        self.setCurrentWidget(self.hint)

    def explain(self, probe: Probe[Any]) -> None:
        """Say why a probe has found nothing."""
        self.show_hint(probe.obstacle or ("Measuring…" if probe.is_asked else self._invitation))
