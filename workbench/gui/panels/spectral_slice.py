"""The spectrum at the cursor, or of the selection."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent

from workbench.analyses.spectra import Slice
from workbench.gui.widgets.probe_panel import ProbePanel
from workbench.gui.widgets.text import plain_label
from workbench.workspace.workspace import Workspace

if TYPE_CHECKING:
    from workbench.gui.plots.spectrum import SpectrumPlot


class SlicePanel(ProbePanel[Slice]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.slice, "Open a recording to see its spectrum.", "")
        self._workspace = workspace
        self._caption = plain_label(faint=True)
        self.column.addWidget(self._caption)
        for signal in (workspace.view.selected, workspace.settings.changed, workspace.recording_opened):
            signal.connect(self._follow)

    @cached_property
    def plot(self) -> "SpectrumPlot":
        """Made for the first slice, as nothing else in the first view needs pyqtgraph."""
        from workbench.gui.plots.spectrum import SpectrumPlot

        plot = SpectrumPlot()
        plot.pointed.connect(lambda hz, db: self._caption.setText(f"{hz:,.0f} Hz: {db:.1f} dB/Hz"))
        self.column.insertWidget(0, plot, 1)
        return plot

    def _follow(self) -> None:
        workspace = self._workspace
        if self.isVisible() and workspace.opened:
            workspace.slice.follow(workspace.opened, workspace.view.selection, workspace.settings.current)

    def present(self, finding: Slice) -> None:
        preferences, (start, end) = self._workspace.settings.current, self._workspace.slice.span or (0, 0)
        self.plot.show_slice(finding, preferences.ceiling_hz, preferences.dynamic_range_db)
        at_cursor = f"At {start:.3f} s, with a window of {preferences.window_ms} ms"
        self._caption.setText(f"From {start:.3f} to {end:.3f} s" if end > start else at_cursor)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()
        super().showEvent(event)
