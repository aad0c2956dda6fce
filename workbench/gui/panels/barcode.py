"""The selection's bars, drawn in one of four ways, and the scale at which to look at the cloud."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QMenu, QSlider, QStackedWidget, QVBoxLayout, QWidget

from workbench.analyses.shapes.charts import CHARTS, barcode_chart
from workbench.analyses.shapes.shape import Bar, Shape
from workbench.core.charts import Chart
from workbench.gui.plots.figure_export import ExportButton
from workbench.gui.plots.persistence import BarcodePlot
from workbench.gui.widgets.choices import choice_box
from workbench.gui.widgets.flat_button import flat_button
from workbench.gui.widgets.probe_panel import ProbePanel
from workbench.gui.widgets.text import named, plain_label
from workbench.workspace.probe import Probe
from workbench.workspace.shapes.shown import shown_shape
from workbench.workspace.workspace import Workspace

if TYPE_CHECKING:
    from workbench.gui.plots.chart_canvas import ChartCanvas

_STEPS = 200
_EXPLANATIONS = {
    "barcode": "",
    "diagram": "Each dot is a bar: orange for a loop, blue for a piece. Far above the line means long.",
    "image": "The loops, blurred. A bright spot high up is a clear loop.",
    "landscape": "Each loop is a tent as wide as its bar. One high tent is one clear loop.",
}
_SCALE_HELP = """Points that are nearer than the scale are joined by an edge.
A bar runs from the scale at which a loop closes to the scale at which it is filled in."""


class BarcodePanel(ProbePanel[Shape]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.shape, "The barcode counts the loops in the cloud.", "Finding the loops…")
        self._workspace, self._marks = workspace, workspace.marks
        self._charts = workspace.adopt(Probe[Chart](workspace.post))
        self.barcode, self.export_button = BarcodePlot(), ExportButton(self.chart)
        self.canvas: ChartCanvas | None = None
        self.kind = named(
            choice_box({kind: kind.capitalize() for kind in _EXPLANATIONS}), "How the bars are drawn"
        )
        self.slider = named(QSlider(Qt.Orientation.Horizontal), "Scale")
        self.slider.setMaximum(_STEPS)
        self.slider.setToolTip(_SCALE_HELP)
        self.sentence = plain_label(wrap=True)
        self._more = flat_button("More", "Hollows (H2), and other coefficient fields")
        self._pages = QStackedWidget()
        self._arrange()

        self.barcode.chosen.connect(self._marks.choose_bar)
        self.slider.valueChanged.connect(lambda value: self._marks.set_scale_share(value / _STEPS))
        self.kind.currentIndexChanged.connect(self._charts.clear)
        self.kind.currentIndexChanged.connect(self._refresh)
        self._marks.changed.connect(self._mark)
        self._charts.changed.connect(self._show_chart)

    def _arrange(self) -> None:
        for control in (self.slider, self.kind):
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.sentence.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.sentence.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 2)
        page, foot = QWidget(), QHBoxLayout()
        column = QVBoxLayout(page)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.barcode, 1)
        column.addWidget(self.slider)
        self._pages.addWidget(page)
        foot.setSpacing(0)
        foot.addWidget(self.kind)
        foot.addStretch()
        foot.addWidget(self._more)
        foot.addWidget(self.export_button)
        self.column.addWidget(self._pages, 1)
        self.column.addWidget(self.sentence)
        self.column.addLayout(foot)
        self.setFocusProxy(self.barcode)

    def offer(self, actions: Sequence[QAction]) -> None:
        self._more.setMenu(menu := QMenu(self))
        menu.addActions(actions)
        menu.insertSeparator(actions[1])

    def show_as(self, kind: str) -> None:
        self.kind.setCurrentIndex(self.kind.findData(kind))

    def present(self, finding: Shape) -> None:
        kind = self.kind.currentData()
        if kind == "barcode":
            self._pages.setCurrentIndex(0)
            self.setFocusProxy(self.barcode)
        else:
            subject = shown_shape(self._workspace).subject
            self._charts.ask(
                (finding, kind), partial(self._workspace.shape.call, CHARTS[kind], finding, subject)
            )
        self._mark()

    def _show_chart(self) -> None:
        if chart := self._charts.finding:
            canvas = self.canvas = self.canvas or self._add_canvas()
            canvas.show_chart(chart)
            self._pages.setCurrentWidget(canvas)
            self.setFocusProxy(canvas)
        self._mark()

    def _add_canvas(self) -> "ChartCanvas":
        from workbench.gui.plots.chart_canvas import ChartCanvas

        canvas = ChartCanvas(explorable=False)
        canvas.clicked.connect(self._choose_dot)
        self._pages.addWidget(canvas)
        return canvas

    def _choose_dot(self, degree: int, rank: int) -> None:
        shape = self._workspace.shape.finding
        if (
            shape
            and self.kind.currentData() == "diagram"
            and degree < len(shape.bars)
            and not self._charts.busy
        ):
            self._marks.choose_bar(Bar(degree, rank))

    def _mark(self) -> None:
        if not (shape := self._workspace.shape.finding):
            return
        marks = self._marks
        self.barcode.show_shape(shape, marks.bar, marks.scale)
        with QSignalBlocker(self.slider):
            self.slider.setValue(round(marks.scale_share * _STEPS))
        self.sentence.setText(self._explanation() or marks.sentence(shape))
        self._more.setText("More" if shape.field == 2 else f"Z/{shape.field}")

    def _explanation(self) -> str:
        if self._marks.bar or not self._charts.is_asked:
            return ""
        return (
            _EXPLANATIONS[self.kind.currentData()]
            if self._charts.finding
            else self._charts.obstacle or "Drawing…"
        )

    def chart(self) -> Chart | None:
        if self.kind.currentData() != "barcode":
            return self._charts.finding
        shown = shown_shape(self._workspace)
        return barcode_chart(shown.shape, shown.subject, self._marks.scale)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._marks.clear()
        elif event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.slider.setValue(self.slider.value() + (4 if event.key() == Qt.Key.Key_Right else -4))
        else:
            event.ignore()
