"""The same bars drawn two ways: as a barcode and as a persistence diagram."""

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray

from workbench.gui.plots.themed import ThemedPlot
from workbench.gui.widgets.colours import colours

Bars = NDArray[np.float64]

BARS_SHOWN = 12


class _PersistencePlot(ThemedPlot):
    def __init__(self, bottom: str, left: str = "") -> None:
        super().__init__(bottom, left)
        self.h0: Bars = np.empty((0, 2))
        self.h1: Bars = np.empty((0, 2))
        self._reach = 1.0

    def show_bars(self, h0: Bars, h1: Bars, radius: float) -> None:
        """The scale follows the cloud's radius, so that bars which are short for their cloud look short."""
        deaths = np.concatenate([h0[:, 1], h1[:, 1]])
        self._reach = 1.05 * max(deaths[np.isfinite(deaths)].max(initial=0), 1.75 * radius) or 1
        self.h0, self.h1 = np.minimum(h0, self._reach), h1
        self.redraw()


class BarcodePlot(_PersistencePlot):
    def __init__(self) -> None:
        super().__init__("Scale")
        self._loops, self._pieces = (
            pg.BarGraphItem(x0=[], x1=[], y=[], height=0.7, pen=None) for _ in range(2)
        )
        self.addItem(self._loops)
        self.addItem(self._pieces)
        self.invertY()
        self.setYRange(-0.5, 2 * BARS_SHOWN + 0.5, padding=0.01)

    def redraw(self) -> None:
        for item, bars, top, colour in (
            (self._loops, self.h1, 0, colours().loops),
            (self._pieces, self.h0, BARS_SHOWN + 1, colours().pieces),
        ):
            longest = bars[np.argsort(bars[:, 0] - bars[:, 1])[:BARS_SHOWN]]
            item.setOpts(
                x0=longest[:, 0],
                x1=longest[:, 1],
                y=top + np.arange(len(longest)),
                brush=colour,
                pen=pg.mkPen(None),
            )
        self.setXRange(0, self._reach, padding=0.01)


class DiagramPlot(_PersistencePlot):
    def __init__(self) -> None:
        super().__init__("Birth", "Death")
        self._diagonal = pg.PlotCurveItem(antialias=True)
        self._pieces, self._loops = pg.ScatterPlotItem(size=5), pg.ScatterPlotItem(size=6)
        for item in (self._diagonal, self._pieces, self._loops):
            self.addItem(item)

    def redraw(self) -> None:
        self._diagonal.setData([0, self._reach], [0, self._reach], pen=colours().faint_text)
        self._pieces.setData(*self.h0.T, pen=None, brush=pg.mkBrush(colours().pieces))
        self._loops.setData(*self.h1.T, pen=None, brush=pg.mkBrush(colours().loops))
        self.setRange(xRange=(0, self._reach), yRange=(0, self._reach), padding=0.04)
