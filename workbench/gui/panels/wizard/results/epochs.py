"""A network's loss and accuracy, side by side."""

from collections.abc import Sequence

from PySide6.QtWidgets import QVBoxLayout, QWidget

from workbench.gui.plots.chart_view import ChartView
from workbench.gui.widgets.arranging import side_by_side
from workbench.gui.widgets.text import plain_label
from workbench.learning.networks.record import Epoch
from workbench.workflows.reporting.epochs import epoch_charts, epoch_line, epochs_caption


class EpochsView(QWidget):
    def __init__(self, epochs: Sequence[Epoch] = ()) -> None:
        super().__init__()
        self.views = ChartView(), ChartView()
        self.latest, self._caption = plain_label(wrap=True), plain_label(wrap=True, faint=True)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(side_by_side(*self.views), 1)
        column.addWidget(self.latest)
        column.addWidget(self._caption)
        if epochs:
            self.show_epochs(epochs)

    def show_epochs(self, epochs: Sequence[Epoch], planned: int = 0) -> None:
        for view, chart in zip(self.views, epoch_charts(epochs, planned), strict=True):
            view.show_chart(chart)
        self.latest.setText(epoch_line(len(epochs), epochs[-1]))
        self._caption.setText(epochs_caption(epochs))
