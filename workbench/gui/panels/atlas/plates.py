"""A page's charts, side by side."""

from functools import partial

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QVBoxLayout, QWidget

from workbench.core.chart_layout import panel_columns
from workbench.core.chart_picking import describe
from workbench.gui.plots.chart_view import ChartView
from workbench.gui.widgets.text import plain_label
from workbench.workflows.atlas.page import Plate
from workbench.workflows.atlas.survey import Rows, Survey


class PlateGrid(QWidget):
    chosen = Signal(object, object, str)
    """A survey, some of its rows, and what the mark is if one was clicked."""

    def __init__(self) -> None:
        super().__init__()
        self.plates: list[Plate] = []
        self.views: list[ChartView] = []
        self._cells: list[tuple[QWidget, QLabel]] = []
        self._choice: tuple[Survey, Rows] | None = None
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)

    def _add_view(self) -> None:
        cell, view, remark = QWidget(), ChartView(explorable=True), plain_label(faint=True, wrap=True)
        column = QVBoxLayout(cell)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        column.addWidget(view, 1)
        column.addWidget(remark)
        remark.setIndent(4)
        view.clicked.connect(partial(self._click, len(self.views)))
        view.lassoed.connect(partial(self._choose, len(self.views)))
        self.views.append(view)
        self._cells.append((cell, remark))

    def show_plates(self, plates: list[Plate]) -> None:
        """The tokens that were chosen on another page stay marked."""
        self.plates = plates
        while len(self.views) < len(plates):
            self._add_view()
        columns = panel_columns([plate.chart for plate in plates])
        for number, (view, (cell, remark)) in enumerate(zip(self.views, self._cells, strict=True)):
            self._grid.removeWidget(cell)
            if number < len(plates):
                self._grid.addWidget(cell, *divmod(number, columns))
                chart, last = plates[number].chart, view.chart
                is_same_frame = last is not None and (last.title, last.x, last.y) == (
                    chart.title,
                    chart.x,
                    chart.y,
                )
                view.show_chart(chart, keep_view=is_same_frame)
                remark.setText(plates[number].remark)
            else:
                view.show_chart(None)
            cell.setVisible(number < len(plates))
            self._grid.setColumnStretch(number, int(number < columns))
            self._grid.setRowStretch(number, int(number * columns < len(plates)))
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
