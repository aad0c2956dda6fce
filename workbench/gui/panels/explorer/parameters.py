"""Sliders for the embedding, beside the autocorrelation and the heat map that guide them."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QVBoxLayout, QWidget

from workbench.analyses.exploring.recipes import MAX_DIMENSION, SweepRecipe
from workbench.analyses.shapes.shape import ChosenEmbedding
from workbench.core.parameters import Parameter
from workbench.core.wording import counted
from workbench.gui.panels.explorer.heat_map import HeatMap
from workbench.gui.plots.chart_or_hint import ChartOrHint
from workbench.gui.widgets.sliders import Sliders
from workbench.gui.widgets.text import plain_label
from workbench.workflows.exploring.sweeping import autocorrelation_chart, period_remark
from workbench.workspace.shapes.exploring import Explorer
from workbench.workspace.workspace import Workspace

_USUAL_SKIP = SweepRecipe().skip
_SLIDERS = {
    "dimension": Parameter(100, 2, MAX_DIMENSION, "How many samples make one point of the cloud"),
    "delay": Parameter(1, 1, 150, "How many samples apart they lie"),
    "skip": Parameter(_USUAL_SKIP, 1, 100, "How many samples later the next point starts"),
}


class ParametersPanel(QWidget):
    def __init__(self, workspace: Workspace, explorer: Explorer) -> None:
        super().__init__()
        self._shape, self._explorer = workspace.shape, explorer
        self.sliders = Sliders(_SLIDERS)
        self.automatic = QCheckBox("Choose them by the period")
        self.caption = plain_label(wrap=True, faint=True)
        self.autocorrelation = ChartOrHint("Select a stretch of sound to see how it repeats.")
        self.remark = plain_label(wrap=True, faint=True)
        self.remark.hide()
        self.heat_map = HeatMap(workspace, explorer)
        self._lay_out()
        self.setFocusProxy(self.sliders)
        self.sliders.moved.connect(self._move)
        self.automatic.clicked.connect(self._switch_automatic)
        self.heat_map.chosen.connect(self._choose)
        explorer.source_changed.connect(self._follow_source)
        explorer.repetition.changed.connect(self._present_repetition)
        workspace.shape.changed.connect(self._follow_shape)

    def _lay_out(self) -> None:
        subject, controls, row = QHBoxLayout(), QVBoxLayout(), QHBoxLayout(self)
        subject.addWidget(self.heat_map.subject, 1)
        subject.addWidget(self.heat_map.per_root)
        controls.setSpacing(4)
        controls.addWidget(self.sliders)
        controls.addWidget(self.automatic)
        controls.addWidget(self.caption)
        controls.addStretch()
        controls.addLayout(subject)
        row.setContentsMargins(8, 4, 4, 4)
        row.addLayout(controls, 0)
        row.addLayout(repetition := QVBoxLayout(), 2)
        repetition.addWidget(self.autocorrelation, 1)
        repetition.addWidget(self.remark)
        row.addWidget(self.heat_map, 3)

    def _move(self, name: str) -> None:
        embedding = ChosenEmbedding(**self.sliders.values)
        if name == "skip":
            self._explorer.choose_skip(embedding.skip)
        self._choose(embedding)

    def _switch_automatic(self, is_automatic: bool) -> None:
        if is_automatic:
            self._explorer.choose_skip(_USUAL_SKIP)
        self._choose(None if is_automatic else ChosenEmbedding(**self.sliders.values))

    def _choose(self, embedding: ChosenEmbedding | None) -> None:
        self._explorer.choose_embedding(embedding)
        self._follow_source()

    def _follow_source(self) -> None:
        if self.isVisible():
            self._explorer.ask_repetition()
            self.heat_map.follow()
            self._follow_shape()

    def _follow_shape(self) -> None:
        if not self.isVisible() or self._shape.is_live:
            return
        shape, chosen = self._shape.finding, self._explorer.embedding
        self.automatic.setChecked(chosen is None)
        if shown := chosen or (shape and ChosenEmbedding(shape.dimension, shape.delay, shape.skip)):
            self.sliders.show_values(shown._asdict())
        if shape:
            reach, points = (shape.dimension - 1) * shape.delay + 1, len(shape.coordinates)
            raised = f" The skip was raised to {shape.skip}." if chosen and shape.skip > chosen.skip else ""
            self.caption.setText(
                f"{counted(points, 'point')}, each over {reach:,} of {len(shape.samples):,} samples.{raised}"
            )
        else:
            self.caption.setText(self._shape.obstacle)
        self.heat_map.mark_embedding()

    def _present_repetition(self) -> None:
        if found := self._explorer.repetition.finding:
            self.autocorrelation.show_chart(autocorrelation_chart(found))
        else:
            self.autocorrelation.explain(self._explorer.repetition)
        self.remark.setText(period_remark(found) if found else "")
        self.remark.setVisible(bool(self.remark.text()))

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_source()
