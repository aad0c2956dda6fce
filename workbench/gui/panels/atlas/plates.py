"""A page's charts, and the tokens that are chosen in them."""

import numpy as np
from PySide6.QtCore import Signal

from workbench.core.charts.picking import describe
from workbench.gui.plots.chart_grid import ChartGrid
from workbench.workflows.atlas.page import Plate
from workbench.workflows.atlas.survey import Rows, Survey


class PlateGrid(ChartGrid):
    chosen = Signal(object, object, str)
    """A survey, some of its rows, and what the mark is if one was clicked."""

    def __init__(self) -> None:
        super().__init__()
        self.plates: list[Plate] = []
        self._choice: tuple[Survey, Rows] | None = None
        self.clicked.connect(self._click)
        self.lassoed.connect(self._choose)

    def show_plates(self, plates: list[Plate]) -> None:
        """The tokens that were chosen on another page stay marked."""
        self.plates = plates
        self.show_charts([(plate.chart, plate.remark) for plate in plates])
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
