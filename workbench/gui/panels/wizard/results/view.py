"""An assessment on tabs. The first says all that most people need."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QScrollArea, QTabWidget, QVBoxLayout, QWidget

from workbench.gui.panels.wizard.page import Plan
from workbench.gui.panels.wizard.results.epochs import EpochsView
from workbench.gui.panels.wizard.results.mistakes import Mistakes
from workbench.gui.panels.wizard.results.parts import FiguresTable, LazyTab, captioned
from workbench.gui.widgets.arranging import side_by_side, stacked
from workbench.gui.widgets.text import named, plain_label
from workbench.workflows.classifiers.assessment import Assessment
from workbench.workflows.reporting import tables
from workbench.workflows.reporting.charts import figures_of

_VERDICT_SCALE = 1.2
_NOISE_TABLE_HEIGHT = 125


class AssessmentView(QTabWidget):
    def __init__(self, plan: Plan, assessment: Assessment) -> None:
        super().__init__()
        named(self, "Results").setDocumentMode(True)  # The usual pane is too pale in the dark theme.
        self.addTab(_summary(assessment), "Summary")
        self._add("Mistakes", lambda: Mistakes(plan, assessment))
        figures = figures_of(assessment)

        def charts(*names: str) -> list[QWidget]:
            return [captioned(figures[name]) for name in names if name in figures]

        def in_noise() -> QWidget:
            table = FiguresTable("Scores in noise", tables.noise_table(assessment))
            table.setFixedHeight(_NOISE_TABLE_HEIGHT)
            return stacked(*charts("Noise"), table)

        for name in ("Boundary", "ROC", "Calibration", "Learning curve"):
            if name in figures:
                self._add(name, partial(captioned, figures[name]))
        if epochs := assessment.details.epochs:
            self._add("Training", lambda: EpochsView(epochs))
        self._add(
            "Speakers",
            lambda: side_by_side(
                FiguresTable("Scores by speaker", tables.speaker_table(assessment)), *charts("Speakers")
            ),
        )
        self._add("Labels", lambda: FiguresTable("Scores by label", tables.label_table(assessment)))
        if "Noise" in figures:
            self._add("Noise", in_noise)

    def _add(self, title: str, build: Callable[[], QWidget]) -> None:
        self.addTab(LazyTab(build), title)


def _summary(assessment: Assessment) -> QWidget:
    body, figures = QWidget(), QGridLayout()
    for row, cells in enumerate(assessment.table()):
        for place, cell in enumerate(cells):
            figures.addWidget(plain_label(cell, faint=row == 0, bold=row == 1), row, place)
            figures.setColumnStretch(place, 1)
    summary, verdict = (
        plain_label(assessment.summary, wrap=True),
        plain_label(assessment.verdict, wrap=True, bold=True),
    )
    for label in (summary, verdict):
        font = label.font()
        font.setPointSizeF(label.fontInfo().pointSizeF() * _VERDICT_SCALE)
        label.setFont(font)
        label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)

    column = QVBoxLayout(body)
    column.setContentsMargins(16, 16, 16, 16)
    column.setSpacing(16)
    figures.setVerticalSpacing(6)
    column.addWidget(summary)
    column.addWidget(verdict)
    column.addLayout(figures)
    column.addWidget(plain_label(assessment.method, wrap=True, faint=True))
    if assessment.caveats:
        lines = (plain_label(caveat, wrap=True) for caveat in assessment.caveats)
        column.addWidget(stacked(plain_label("Keep in mind", bold=True), *lines))
    column.addStretch()
    scroller = named(QScrollArea(widgetResizable=True), "Summary")
    scroller.setFrameShape(QFrame.Shape.NoFrame)
    scroller.setWidget(body)
    return scroller
