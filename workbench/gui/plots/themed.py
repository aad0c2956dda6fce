"""A plot in the colours of the theme."""

import pyqtgraph as pg
from PySide6.QtCore import QEvent, Qt

from workbench.gui.widgets.colours import colours


class ThemedPlot(pg.PlotWidget):
    def __init__(self, bottom: str = "", left: str = "") -> None:
        self._titles = {"bottom": bottom, "left": left}
        self._is_ready = False
        super().__init__(enableMenu=False)
        self.setMouseEnabled(False, False)
        self.hideButtons()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumSize(120, 90)
        self.plotItem.layout.setContentsMargins(2, 6, 8, 2)
        for side in self._titles:
            # Only now: on an axis that has a title, this call itself scales the numbers by a prefix.
            self.getAxis(side).enableAutoSIPrefix(False)
        self._is_ready = True
        self._colour_axes()

    def title_axes(self, bottom: str, left: str) -> None:
        """The titles are HTML. An axis without one is hidden."""
        self._titles = {"bottom": bottom, "left": left}
        self._colour_axes()

    def _colour_axes(self) -> None:
        self.setBackground(colours().base)
        for side, title in self._titles.items():
            axis = self.getAxis(side)
            axis.setPen(colours().line)
            axis.setTextPen(colours().faint_text)
            axis.setStyle(maxTickLevel=1, maxTextLevel=0)
            if title:
                axis.setLabel(title, color=colours().faint_text)
                axis.resizeEvent()  # Only this centres a new title.
            else:
                self.hideAxis(side)

    def redraw(self) -> None:
        """Draw the data again, in the present colours."""

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self._is_ready:
            self._colour_axes()
            self.redraw()
