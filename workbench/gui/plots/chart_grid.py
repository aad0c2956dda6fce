"""Charts side by side, each over a remark."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from workbench.core.charts import Chart
from workbench.core.charts.layout import panel_columns
from workbench.gui.plots.chart_view import ChartView
from workbench.gui.widgets.text import plain_label


def _frame(chart: Chart | None) -> object:
    """While it stays the same, so does the user's zoom."""
    return chart and (chart.title, chart.x, chart.y)


class ChartGrid(QWidget):
    """Its signals are those of `ChartView`, after the number of the chart."""

    clicked = Signal(int, int, int)
    lassoed = Signal(int, int, object)

    def __init__(self) -> None:
        super().__init__()
        self.views: list[ChartView] = []
        self._remarks: list[QLabel] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(2)

    def _add_view(self) -> None:
        view, remark, number = ChartView(explorable=True), plain_label(faint=True, wrap=True), len(self.views)
        remark.setIndent(4)
        remark.setAlignment(Qt.AlignmentFlag.AlignTop)
        view.clicked.connect(lambda mark, item: self.clicked.emit(number, mark, item))
        view.lassoed.connect(lambda mark, items: self.lassoed.emit(number, mark, items))
        view.canvas.moved.connect(lambda: self._move_together(view))
        self.views.append(view)
        self._remarks.append(remark)

    def _move_together(self, moved: ChartView) -> None:
        for view in self.views:
            view.canvas.follow(moved.canvas)

    def show_charts(self, charts: Sequence[tuple[Chart, str]]) -> None:
        while len(self.views) < len(charts):
            self._add_view()
        columns = panel_columns([chart for chart, _ in charts])
        for number, (view, remark) in enumerate(zip(self.views, self._remarks, strict=True)):
            row, column = divmod(number, columns)
            for line, widget in enumerate((view, remark), start=2 * row):
                self._grid.addWidget(widget, line, column)
                widget.setVisible(number < len(charts))
            self._grid.setColumnStretch(number, int(number < columns))
            self._grid.setRowStretch(2 * number, int(number * columns < len(charts)))
            chart, text = charts[number] if number < len(charts) else (None, "")
            view.show_chart(chart, keep_view=_frame(chart) == _frame(view.chart))
            remark.setText(text)
        self._make_room()

    def _make_room(self) -> None:
        """For legends, names and remarks. Qt would paint first, and lay out only when it is next idle."""
        self._grid.activate()
        for view in self.views:
            if layout := view.layout():
                layout.activate()
            view.canvas.getPlotItem().layout.activate()
