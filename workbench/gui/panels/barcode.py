"""The selection's barcode and persistence diagram."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QHBoxLayout, QLabel

from workbench.analyses.shape import Shape
from workbench.gui.plots.persistence import BARS_SHOWN, BarcodePlot, DiagramPlot
from workbench.gui.widgets.colours import colours
from workbench.gui.widgets.probe_panel import ProbePanel
from workbench.gui.widgets.text import plain_label
from workbench.workspace.workspace import Workspace

_EXPLANATION = f"""Imagine a ball growing around every point of the cloud.
A bar starts at the scale where a loop or a separate piece appears, and ends where it is filled in or joined.
The barcode has the {BARS_SHOWN} longest bars of each kind.
The diagram has them all: far above the line means long."""


class BarcodePanel(ProbePanel[Shape]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.shape, "The barcode counts the loops in the cloud.", "Finding the loops…")
        self.barcode, self.diagram, self._legend = BarcodePlot(), DiagramPlot(), QLabel()
        self.sentence = plain_label(wrap=True)
        self.sentence.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.sentence.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        plots = QHBoxLayout()
        plots.addWidget(self.barcode, 4)
        plots.addWidget(self.diagram, 5)
        self.column.addLayout(plots, 1)
        self.column.addWidget(self._legend)
        self.column.addWidget(self.sentence)
        self._legend.setToolTip(_EXPLANATION)
        self._colour_legend()

    def present(self, finding: Shape) -> None:
        for plot in (self.barcode, self.diagram):
            plot.show_bars(finding.h0, finding.h1, finding.radius)
        self.sentence.setText(finding.sentence)

    def _colour_legend(self) -> None:
        kinds = {"Loops (H1)": colours().loops, "Pieces (H0)": colours().pieces}
        self._legend.setText(
            " &nbsp; ".join(f"<span style='color: {c}'>●</span> {kind}" for kind, c in kinds.items())
        )

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._colour_legend()
