"""The table of a comparison, over the chart of one of its columns."""

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from workbench.gui.plots.chart_view import ChartView
from workbench.gui.widgets.text import named, plain_label
from workbench.workflows.banks import presenting
from workbench.workflows.banks.standings import Standings


class Results(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.standings: Standings | None = None
        self.table, self.chart = named(QTableWidget(), "Accuracy of each layer"), ChartView()
        self.condition, self.gains = QComboBox(), QCheckBox("Show &gains over learned filters")
        self.method, self.verdict = plain_label(wrap=True, faint=True), plain_label(wrap=True)
        self._arrange()
        self.table.selectionModel().currentColumnChanged.connect(self._follow_column)
        self.condition.currentIndexChanged.connect(self._draw)
        self.gains.toggled.connect(self._present)

    def _arrange(self) -> None:
        table, caption = self.table, QLabel("C&hart")
        table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        table.setTabKeyNavigation(False)
        table.setWordWrap(False)
        table.setAlternatingRowColors(True)
        table.verticalHeader().hide()
        table.verticalHeader().setMinimumSectionSize(10)
        table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 4)
        table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        caption.setBuddy(self.condition)
        self.condition.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        controls, column = QHBoxLayout(), QVBoxLayout(self)
        for widget in (caption, self.condition, self.gains):
            controls.addWidget(widget, int(widget is self.gains))
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(table)
        column.addWidget(self.method)
        column.addLayout(controls)
        column.addWidget(self.verdict)
        column.addWidget(self.chart, 1)

    def show_standings(self, standings: Standings) -> None:
        is_new = not self.standings or self.standings.conditions is not standings.conditions
        self.standings = standings
        if is_new:
            self.condition.clear()
            self.condition.addItems([each.title for each in standings.conditions])
        self.method.setText(" ".join([presenting.method(standings), *standings.remarks]))
        self._present()

    def _present(self) -> None:
        if not self.standings:
            return
        table = self.table
        titles, *rows = presenting.table(self.standings, as_gains=self.gains.isChecked())
        table.setRowCount(len(rows))
        table.setColumnCount(len(titles))
        table.setHorizontalHeaderLabels(titles)
        for row, texts in enumerate(rows):
            for column, text in enumerate(texts):
                table.setItem(row, column, item := QTableWidgetItem(text))
                if column:
                    item.setTextAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        heading = table.horizontalHeader().sizeHint().height() + 2 * table.frameWidth()
        table.setFixedHeight(heading + table.verticalHeader().length())
        self._draw()

    def _follow_column(self, current: QModelIndex) -> None:
        if current.column() > 0:
            self.condition.setCurrentIndex(current.column() - 1)

    def _draw(self) -> None:
        if self.standings and (place := self.condition.currentIndex()) >= 0:
            condition = self.standings.conditions[place]
            self.chart.show_chart(
                presenting.chart(self.standings, condition, as_gains=self.gains.isChecked())
            )
            self.verdict.setText(presenting.verdict(self.standings, condition))
