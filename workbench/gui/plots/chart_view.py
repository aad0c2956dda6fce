"""A chart on screen, under its title and its Export button."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from workbench.core.charts import Chart, Grid
from workbench.core.charts.layout import grid_edges
from workbench.core.charts.picking import anchors
from workbench.gui.plots.chart_canvas import ChartCanvas
from workbench.gui.plots.chart_legend import ChartLegend
from workbench.gui.plots.figure_export import ExportButton
from workbench.gui.widgets.text import plain_label, tooltip


class ChartView(QWidget):
    """Its signals give the number of a mark in the chart, and then which of the mark's items:

    - `clicked(mark, item)`, by the mouse or by Enter;
    - `hovered(mark, item)`, with -1, -1 on leaving it;
    - `lassoed(mark, items)`, for the largest set of points, if the view is `explorable`. Such a view is
      also zoomed by the wheel and moved by the right button.
    """

    def __init__(self, chart: Chart | None = None, *, explorable: bool = False) -> None:
        super().__init__()
        self.chart: Chart | None = None
        self.canvas = ChartCanvas(explorable)
        self.clicked, self.hovered, self.lassoed = (
            self.canvas.clicked,
            self.canvas.hovered,
            self.canvas.lassoed,
        )
        self.export_button = ExportButton(lambda: self.chart)
        self._title, self._legend = plain_label(bold=True), ChartLegend(self.canvas)
        heading, body, column = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        heading.setContentsMargins(4, 0, 0, 0)
        heading.addWidget(self._title, 1)
        heading.addWidget(self.export_button)
        body.addWidget(self.canvas, 1)
        body.addWidget(self._legend)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(heading)
        column.addLayout(body, 1)
        self.show_chart(chart)

    def show_chart(self, chart: Chart | None, *, keep_view: bool = False) -> None:
        """None clears the view. With `keep_view`, the user's zoom stays."""
        self.chart = chart
        self.canvas.show_chart(chart or Chart("", []), keep_view)
        self._title.setText(self.canvas.chart.title)
        self._title.setToolTip(tooltip(chart.title) if chart else "")
        self.export_button.setEnabled(chart is not None)
        self._legend.refresh()

    def highlight(self, mark: int, items: Sequence[int] | NDArray[np.intp]) -> None:
        """Mark some items, until another chart is shown."""
        chart = self.canvas.chart
        places = anchors(chart, chart.marks[mark]) if len(items) else np.empty((0, 2))
        cell = None
        if len(items) and isinstance(grid := chart.marks[mark], Grid):
            cell = np.ptp(grid_edges(grid), axis=1) / grid.values.shape[::-1]
        self.canvas.highlight(places[np.asarray(items, np.intp)], cell)
