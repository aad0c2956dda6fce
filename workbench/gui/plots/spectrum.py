"""Level against frequency, with the values under the pointer."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Signal
from PySide6.QtGui import QMouseEvent

from workbench.analyses.spectra import Slice
from workbench.gui.plots.themed import ThemedPlot
from workbench.gui.widgets.colours import colours


class SpectrumPlot(ThemedPlot):
    pointed = Signal(float, float)
    """A frequency in Hz and its level in dB."""

    def __init__(self) -> None:
        super().__init__("Frequency (Hz)", "Level (dB/Hz)")
        self.shown = Slice(np.zeros(1), np.zeros(1, np.float32))
        self._curve = pg.PlotDataItem(autoDownsample=True, downsampleMethod="peak")
        self.addItem(self._curve)

    def show_slice(self, whole: Slice, ceiling_hz: float, range_db: float) -> None:
        count = max(int(np.searchsorted(whole.frequencies_hz, ceiling_hz, side="right")), 1)
        self.shown = Slice(whole.frequencies_hz[:count], whole.levels_db[:count])
        top = float(self.shown.levels_db.max())
        self.setRange(xRange=(0, ceiling_hz), yRange=(top - range_db, top + 3), padding=0)
        self.redraw()

    def redraw(self) -> None:
        self._curve.setData(*self.shown, pen=colours().waveform)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        frequency_hz = self.plotItem.vb.mapSceneToView(self.mapToScene(event.position().toPoint())).x()
        if 0 <= frequency_hz <= self.shown.frequencies_hz[-1]:
            self.pointed.emit(frequency_hz, float(np.interp(frequency_hz, *self.shown)))
