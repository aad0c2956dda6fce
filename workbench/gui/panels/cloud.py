"""The selection as a point cloud."""

from PySide6.QtWidgets import QLabel

from workbench.analyses.shape import Shape
from workbench.gui.plots.cloud import TIME_COLOURS, CloudPlot
from workbench.gui.widgets.probe_panel import ProbePanel
from workbench.gui.widgets.text import plain_label
from workbench.workspace.workspace import Workspace


class CloudPanel(ProbePanel[Shape]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(
            workspace.shape,
            "Click a phone, or drag over the sound, to see its shape.",
            "Finding the shape… The very first one takes a while on a new installation.",
        )
        self.plot, self._facts = CloudPlot(), plain_label(faint=True)
        dots = "".join(f"<span style='color: {colour}'>●</span>" for colour in TIME_COLOURS)
        self.column.addWidget(self.plot, 1)
        self.column.addWidget(QLabel(f"<qt>Start {dots} end. Drag to turn.</qt>"))
        self.column.addWidget(self._facts)
        self.setFocusProxy(self.plot)

    def present(self, finding: Shape) -> None:
        self.plot.show_points(finding.cloud)
        self._facts.setText(
            f"{len(finding.cloud)} points, {finding.variance_shown:.0%} of their variance shown"
        )
        self._facts.setToolTip(
            f"Each point is {finding.dimension} samples at 16 kHz, {finding.delay} apart,"
            f" and a point starts every {finding.skip} samples.\n"
            "The picture shows the first three principal components."
        )
