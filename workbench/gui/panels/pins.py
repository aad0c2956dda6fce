"""Pinned shapes side by side, and the distances between them."""

from collections.abc import Callable
from functools import partial
from itertools import combinations

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QMenu, QScrollArea, QVBoxLayout, QWidget

from workbench.analyses.shapes.charts import Ruler, barcode_chart, cloud_chart, common_rulers
from workbench.core.charts import Chart
from workbench.core.tokens import Token
from workbench.gui.plots.cloud import CloudPlot
from workbench.gui.plots.figure_export import ExportMenu
from workbench.gui.plots.persistence import BarcodePlot
from workbench.gui.widgets.flat_button import flat_button
from workbench.gui.widgets.table_model import RowsModel, rows_view
from workbench.gui.widgets.text import named, plain_label, tooltip
from workbench.workflows.shapes.distances import distance_charts
from workbench.workspace.shapes.pins import Pins
from workbench.workspace.shapes.shown import ShownShape

_CARD_WIDTH = 150
_DISTANCES_HELP = """How far the loops' bars must move to turn one barcode into the other. 0 means the same.
Bottleneck is the largest single move. Wasserstein counts all the moves."""


class _Card(QWidget):
    def __init__(self, pin: ShownShape, name: str) -> None:
        super().__init__()
        self.pin, self.cloud, self.barcode = pin, CloudPlot(has_key=False), BarcodePlot(only_loops=True)
        self.play, self.unpin = flat_button("Play", "Go to it, and play it"), flat_button("×", "Unpin")
        named(self.unpin, f"Unpin {name}")
        self.play.setEnabled(pin.token is not None)
        self.cloud.show_points(pin.shape.cloud)
        self.cloud.setMinimumHeight(60)
        self.barcode.setEnabled(False)
        self.setToolTip(tooltip(f"{pin.subject}\n{pin.shape.method}"))
        self.setMinimumWidth(_CARD_WIDTH)
        self.setMaximumWidth(2 * _CARD_WIDTH)
        heading, column = QHBoxLayout(), QVBoxLayout(self)
        heading.addWidget(plain_label(name, bold=True), 1)
        heading.addWidget(self.play)
        heading.addWidget(self.unpin)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(heading)
        column.addWidget(self.cloud, 2)
        column.addWidget(self.barcode, 1)


class PinsPanel(QWidget):
    def __init__(self, pins: Pins, play: Callable[[Token], object]) -> None:
        super().__init__()
        self.pins, self._play = pins, play
        self.cards: list[_Card] = []
        self.model = RowsModel(self, ["Pair", "Bottleneck", "Wasserstein"], right_aligned=(1, 2))
        self.table = rows_view("Distances", self.model, [100, 76])
        self.table.setToolTip(_DISTANCES_HELP)
        self.loudness = QCheckBox("Count loudness")
        self.loudness.setToolTip("Otherwise bars and distances are in units of their cloud's radius.")
        self._hint = plain_label(wrap=True, faint=True)
        self._hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._export = flat_button("Export")
        self._row = QHBoxLayout()
        self._arrange()
        self.loudness.toggled.connect(pins.keep_loudness)
        self.loudness.toggled.connect(self._show_barcodes)
        pins.changed.connect(self._show_pins)
        pins.distances.changed.connect(self._show_distances)
        self._show_pins()

    def _arrange(self) -> None:
        self._export.setMenu(menu := QMenu(self))
        self.exports = {
            title: ExportMenu(self, source)
            for title, source in (
                ("Clouds", self._cloud_charts),
                ("Barcodes", self._barcode_charts),
                ("Distances", self._distance_charts),
            )
        }
        for title, exports in self.exports.items():
            menu.addMenu(exports).setText(title)
        area = QScrollArea(widgetResizable=True)
        area.setFrameShape(QScrollArea.Shape.NoFrame)
        area.setWidget(strip := QWidget())
        strip.setLayout(self._row)
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.addWidget(self._hint, 1)
        self._row.addStretch()
        self.table.setFixedWidth(280)
        foot, side, whole = QHBoxLayout(), QVBoxLayout(), QHBoxLayout(self)
        foot.addWidget(self.loudness)
        foot.addWidget(self._export)
        side.addWidget(self.table, 1)
        side.addLayout(foot)
        whole.setContentsMargins(4, 2, 6, 2)
        whole.addWidget(area, 1)
        whole.addLayout(side)
        self.setFocusProxy(self.table)

    def _show_pins(self) -> None:
        rotations = {card.pin: card.cloud.rotation for card in self.cards}
        for card in self.cards:
            self._row.removeWidget(card)
            card.hide()
            card.deleteLater()
        self.cards = list(map(_Card, self.pins.pinned, self.pins.names))
        for place, card in enumerate(self.cards):
            card.cloud.rotation = rotations.get(card.pin, card.cloud.rotation)
            card.unpin.clicked.connect(partial(self._unpin, card.pin))
            card.play.clicked.connect(partial(self._play_pin, card.pin))
            self._row.insertWidget(place, card, 1)
        self._hint.setText(f"Select {'another' if self.cards else 'a'} phone, and press Pin under its cloud.")
        self._hint.setVisible(len(self.cards) < 2)
        self._show_barcodes()
        self._show_distances()

    @property
    def _rulers(self) -> list[tuple[_Card, Ruler]]:
        rulers = common_rulers([card.pin.shape for card in self.cards], self.pins.keeps_loudness)
        return list(zip(self.cards, rulers, strict=True))

    def _show_barcodes(self) -> None:
        for card, ruler in self._rulers:
            card.barcode.show_shape(card.pin.shape, ruler=ruler)

    def _unpin(self, pin: ShownShape, _checked: bool = False) -> None:
        self.pins.unpin(pin)

    def _play_pin(self, pin: ShownShape, _checked: bool = False) -> None:
        if pin.token:
            self._play(pin.token)

    def _show_distances(self) -> None:
        names, distances = self.pins.names, self.pins.distances.finding
        pairs = list(combinations(range(len(names)), 2))

        def cells(row: int) -> list[str]:
            first, second = pairs[row]
            waiting = [self.pins.distances.obstacle or "…"] * 2
            values = [f"{table[first, second]:.3f}" for table in distances] if distances else waiting
            return [f"{names[first]} – {names[second]}", *values]

        self.model.show_rows(len(pairs), cells)

    def _cloud_charts(self) -> list[Chart]:
        return [cloud_chart(card.pin.shape, card.pin.subject, card.cloud.rotation) for card in self.cards]

    def _barcode_charts(self) -> list[Chart]:
        return [barcode_chart(card.pin.shape, card.pin.subject, ruler=ruler) for card, ruler in self._rulers]

    def _distance_charts(self) -> list[Chart]:
        distances = self.pins.distances.finding
        return distance_charts(distances, self.pins.names) if distances else []
