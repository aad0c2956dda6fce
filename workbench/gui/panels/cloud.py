"""The selection as a point cloud."""

from collections.abc import Sequence

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout

from workbench.analyses.shapes.charts import cloud_chart
from workbench.analyses.shapes.shape import Shape
from workbench.core.charts import Chart
from workbench.gui.plots.cloud import CloudPlot
from workbench.gui.plots.figure_export import ExportButton
from workbench.gui.widgets.flat_button import flat_button
from workbench.gui.widgets.probe_panel import ProbePanel
from workbench.gui.widgets.text import plain_label
from workbench.workspace.shapes.shown import shown_shape
from workbench.workspace.workspace import Workspace

_FINDING = "Finding the shape…"


class CloudPanel(ProbePanel[Shape]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(
            workspace.shape,
            "Click a phone, or drag over the sound, to see its shape.",
            f"{_FINDING} The very first one takes a while on a new installation.",
        )
        self._workspace, self._marks = workspace, workspace.marks
        self.plot, self.export_button, self._facts = (
            CloudPlot(),
            ExportButton(self.chart),
            plain_label(faint=True),
        )
        self._buttons = QHBoxLayout()
        self._buttons.setSpacing(0)
        self._buttons.addWidget(self._facts, 1)
        self._buttons.addWidget(self.export_button)
        self.column.addWidget(self.plot, 1)
        self.column.addLayout(self._buttons)
        self.setFocusProxy(self.plot)
        workspace.shape.changed.connect(self._note_first_shape)
        self.plot.pointed.connect(self._marks.point_at)
        self._marks.pointed.connect(self._mark_point)
        self._marks.changed.connect(self._mark_edges)

    def _note_first_shape(self) -> None:
        if self._workspace.shape.finding:
            self._waiting = _FINDING

    def offer(self, actions: Sequence[QAction]) -> None:
        for place, action in enumerate(actions, 1):
            self._buttons.insertWidget(place, button := flat_button())
            button.setDefaultAction(action)

    def present(self, finding: Shape) -> None:
        self.plot.show_points(finding.cloud)
        self._facts.setText(f"{len(finding.cloud):,} points")
        self._facts.setToolTip(
            f"{finding.method}\nThe picture shows the three directions in which the cloud is widest,"
            f" which hold {finding.variance_shown:.0%} of its variance."
        )
        self._mark_edges()
        self._mark_point()

    def _mark_edges(self) -> None:
        shape, scale = self._workspace.shape.finding, self._marks.scale
        self.plot.edges = shape.edges_at(scale) if shape and scale else None
        self.plot.loop = self._marks.loop.finding
        self.plot.update()

    def _mark_point(self) -> None:
        probe, moments_s = self._workspace.shape, self._marks.moments_s
        self.plot.marked = self._marks.point
        if moments_s is not None:
            self.plot.caption = f"{moments_s[0]:.4f} to {moments_s[-1]:.4f} s"
        else:
            self.plot.caption = probe.signal_name or ("At the cursor" if probe.is_live else "Drag to turn")
        self.plot.update()

    def chart(self) -> Chart:
        """As it is turned and marked."""
        shown = shown_shape(self._workspace)
        return cloud_chart(shown.shape, shown.subject, self.plot.rotation, self._marks.scale, self.plot.loop)
