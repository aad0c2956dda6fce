"""A page's charts, side by side."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from workbench.core.chart_layout import panel_columns
from workbench.core.chart_picking import describe
from workbench.core.charts import Chart
from workbench.gui.plots.chart_view import ChartView
from workbench.gui.widgets.text import plain_label
from workbench.workflows.atlas.page import Plate
from workbench.workflows.atlas.survey import Rows, Survey


def _frame(chart: Chart | None) -> object:
    """While it stays the same, so does the user's zoom."""
    return chart and (chart.title, chart.x, chart.y)


class PlateGrid(QWidget):
    chosen = Signal(object, object, str)
    """A survey, some of its rows, and what the mark is if one was clicked."""

    def __init__(self) -> None:
        super().__init__()
        self.plates: list[Plate] = []
        self.views: list[ChartView] = []
        self._remarks: list[QLabel] = []
        self._choice: tuple[Survey, Rows] | None = None
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(2)

    def _add_view(self) -> None:
        view, remark, number = ChartView(explorable=True), plain_label(faint=True, wrap=True), len(self.views)
        remark.setIndent(4)
        remark.setAlignment(Qt.AlignmentFlag.AlignTop)
        view.clicked.connect(partial(self._click, number))
        view.lassoed.connect(partial(self._choose, number))
        view.canvas.moved.connect(partial(self._move_together, view))
        self.views.append(view)
        self._remarks.append(remark)

    def _move_together(self, moved: ChartView) -> None:
        for view in self.views:
            view.canvas.follow(moved.canvas)

    def show_plates(self, plates: list[Plate]) -> None:
        """The tokens that were chosen on another page stay marked."""
        self.plates = plates
        while len(self.views) < len(plates):
            self._add_view()
        columns = panel_columns([plate.chart for plate in plates])
        for number, (view, remark) in enumerate(zip(self.views, self._remarks, strict=True)):
            row, column = divmod(number, columns)
            for line, widget in enumerate((view, remark), start=2 * row):
                self._grid.addWidget(widget, line, column)
                widget.setVisible(number < len(plates))
            self._grid.setColumnStretch(number, int(number < columns))
            self._grid.setRowStretch(2 * number, int(number * columns < len(plates)))
            chart = plates[number].chart if number < len(plates) else None
            view.show_chart(chart, keep_view=_frame(chart) == _frame(view.chart))
            remark.setText(plates[number].remark if chart else "")
        self._mark_choice()

    def clear_choice(self) -> None:
        self._choice = None
        self._mark_choice()

    def _click(self, number: int, mark: int, item: int) -> None:
        self._choose(number, mark, np.array([item]), describe(self.plates[number].chart, mark, item))

    def _choose(self, number: int, mark: int, items: Rows, description: str = "") -> None:
        plate = self.plates[number]
        self._choice = plate.survey, plate.rows_of(mark, items)
        self._mark_choice()
        if not plate.items_of(self._choice[1]):
            self.views[number].highlight(mark, items)
        self.chosen.emit(*self._choice, description)

    def _mark_choice(self) -> None:
        for view, plate in zip(self.views, self.plates, strict=False):
            found = (
                plate.items_of(self._choice[1]) if self._choice and self._choice[0] is plate.survey else None
            )
            view.highlight(*(found or (0, [])))
