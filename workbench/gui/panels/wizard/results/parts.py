"""The tables and charts that the tabs are made of."""

from collections.abc import Callable

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHeaderView, QVBoxLayout, QWidget

from workbench.gui.plots.chart_view import ChartView
from workbench.gui.widgets.arranging import stacked
from workbench.gui.widgets.table_model import RowsModel, rows_view
from workbench.gui.widgets.text import plain_label
from workbench.workflows.reporting.charts import Figure
from workbench.workflows.reporting.tables import Rows


class LazyTab(QWidget):
    """Most tabs are never opened, so each is built when it is first shown."""

    def __init__(self, build: Callable[[], QWidget]) -> None:
        super().__init__()
        self._build, self._column = build, QVBoxLayout(self)

    def showEvent(self, event: QShowEvent) -> None:
        if self._column.isEmpty():
            self._column.addWidget(self._build())
        super().showEvent(event)


def captioned(figure: Figure) -> QWidget:
    return stacked(ChartView(figure.chart), plain_label(figure.caption, wrap=True, faint=True))


class FiguresTable(QWidget):
    def __init__(self, name: str, rows: Rows) -> None:
        super().__init__()
        header, *body = rows
        model = RowsModel(self, header, right_aligned=range(1, len(header)))
        model.show_rows(len(body), body.__getitem__)
        view, column = rows_view(name, model, ()), QVBoxLayout(self)
        view.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        view.horizontalHeader().setSectionResizeMode(len(header) - 1, QHeaderView.ResizeMode.ResizeToContents)
        view.horizontalHeader().setStretchLastSection(False)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(view)
