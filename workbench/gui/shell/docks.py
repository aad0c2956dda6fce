"""The panels around the timeline, and where they lie."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QApplication, QDockWidget, QMainWindow, QTabWidget, QWidget

from workbench.gui.audio.player import Player
from workbench.gui.panels.barcode import BarcodePanel
from workbench.gui.panels.check import CheckPanel
from workbench.gui.panels.cloud import CloudPanel
from workbench.gui.panels.corpus import CorpusPanel
from workbench.gui.panels.ipa_palette import IpaPalette
from workbench.gui.panels.jobs import JobsPanel
from workbench.gui.panels.search.panel import SearchPanel
from workbench.gui.panels.spectral_slice import SlicePanel
from workbench.gui.shell.layouts import FIRST_VIEW
from workbench.workspace.workspace import Workspace

_LEFT, _RIGHT = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea
_BOTTOM = Qt.DockWidgetArea.BottomDockWidgetArea
_BOTTOM_SHARE = 0.3


class Docks:
    def __init__(self, window: QMainWindow, workspace: Workspace, player: Player) -> None:
        self._window = window
        self.corpus, self.jobs = CorpusPanel(workspace), JobsPanel(workspace.jobs)
        self.cloud, self.barcode = CloudPanel(workspace), BarcodePanel(workspace)
        self.slice, self.ipa = SlicePanel(workspace), IpaPalette()
        self.search, self.check = SearchPanel(workspace, player), CheckPanel(workspace)
        self._in_sight: dict[QWidget, bool] = {}
        self.by_panel: dict[QWidget, QDockWidget] = {}
        for title, panel in (
            ("Corpus", self.corpus),
            ("Jobs", self.jobs),
            ("Point cloud", self.cloud),
            ("Spectral slice", self.slice),
            ("Barcode", self.barcode),
            ("IPA symbols", self.ipa),
            ("Search", self.search),
            ("Check", self.check),
        ):
            self._dock(title, panel)
        window.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.South)
        window.setCorner(Qt.Corner.BottomLeftCorner, _LEFT)
        window.setCorner(Qt.Corner.BottomRightCorner, _RIGHT)
        self._beside: dict[QDockWidget, int] = {}
        """With the width that each opens at."""
        self.late_panels: dict[str, Callable[[], QWidget]] = {}
        """What makes and docks each, by title, for the layouts that show it."""
        self.are_out = False
        """They stay away from the empty window."""

    def _dock(self, title: str, panel: QWidget) -> QDockWidget:
        dock = self.by_panel[panel] = QDockWidget(title, self._window)
        dock.setObjectName(title)
        dock.setWidget(panel)
        dock.hide()
        dock.visibilityChanged.connect(partial(self._in_sight.__setitem__, panel))
        return dock

    def add_below(self, title: str, panel: QWidget) -> None:
        """For a panel that is made when it is first asked for, so that the window starts quickly."""
        self._window.addDockWidget(_BOTTOM, dock := self._dock(title, panel))
        self._window.tabifyDockWidget(self.by_panel[self.search], dock)

    def add_beside(self, title: str, panel: QWidget, width: int = 0) -> None:
        """As `add_below`, but over the corpus, for a panel that needs height."""
        dock = self._dock(title, panel)
        self._beside[dock] = width
        self._window.addDockWidget(_LEFT, dock)
        self._window.tabifyDockWidget(self.by_panel[self.corpus], dock)

    def bring_out(self, layout: str) -> None:
        if not self.are_out:
            self.reset()
            self._window.restoreState(QByteArray.fromBase64(layout.encode()))

    def reset(self) -> None:
        self.arrange(FIRST_VIEW)

    def arrange(self, titles: Sequence[str]) -> None:
        """Put every panel in its usual place, and show only these."""
        for title in self.late_panels.keys() & titles:
            self.late_panels[title]()
        window, self.are_out = self._window, True
        corpus, jobs, cloud, spectrum, barcode, ipa, search, *below = self.by_panel.values()
        for dock in self.by_panel.values():
            dock.setFloating(False)
            window.removeDockWidget(dock)
        for area, dock in ((_LEFT, corpus), (_LEFT, jobs), (_RIGHT, cloud), (_RIGHT, barcode)):
            window.addDockWidget(area, dock)
        window.tabifyDockWidget(cloud, spectrum)
        window.tabifyDockWidget(barcode, ipa)
        window.addDockWidget(_BOTTOM, search)
        for dock in below:
            window.tabifyDockWidget(corpus if dock in self._beside else search, dock)
        panels = {dock.windowTitle(): panel for panel, dock in self.by_panel.items()}
        for title in titles:
            self.reveal(panels[title])
        widths = [width for dock, width in self._beside.items() if not dock.isHidden()]
        left, right = max(window.width() // 7, 210, *widths), max(window.width() // 4, 300)
        window.resizeDocks([corpus, cloud, ipa], [left, right, right], Qt.Orientation.Horizontal)
        window.resizeDocks([corpus, jobs, cloud, barcode], [700, 300, 510, 490], Qt.Orientation.Vertical)

    @property
    def layout(self) -> str:
        return bytes(self._window.saveState().toBase64().data()).decode()

    def reveal(self, panel: QWidget, height_share: float = _BOTTOM_SHARE) -> None:
        dock = self.by_panel[panel]
        was_hidden = dock.isHidden()
        dock.show()
        if was_hidden and self._window.dockWidgetArea(dock) == _BOTTOM:
            self._window.resizeDocks(
                [dock], [int(height_share * self._window.height())], Qt.Orientation.Vertical
            )
        if was_hidden and (width := self._beside.get(dock)):
            self._window.resizeDocks([dock], [width], Qt.Orientation.Horizontal)
        dock.raise_()

    def clear_below(self) -> list[QWidget]:
        """Close the panels under the timeline, and return them."""
        below = [
            panel
            for panel, dock in self.by_panel.items()
            if self._window.dockWidgetArea(dock) == _BOTTOM and not (dock.isHidden() or dock.isFloating())
        ]
        for panel in below:
            self.by_panel[panel].hide()
        return below

    def toggle(self, panel: QWidget) -> None:
        """One that lies behind another comes forward."""
        if not self._in_sight.get(panel):
            self.reveal(panel)
        else:
            self.by_panel[panel].hide()

    def focus_next(self, centre: QWidget) -> None:
        """Tab plays in the timeline, so this is the keyboard's way from panel to panel."""
        usable = (panel for panel in self.by_panel if panel is not self.slice)
        stops = [centre, *(panel for panel in usable if self._in_sight.get(panel))]
        focus = QApplication.focusWidget()
        here = next((place for place, stop in enumerate(stops) if focus and stop.isAncestorOf(focus)), -1)
        stop = stops[(here + 1) % len(stops)]
        stop.activateWindow()
        stop.setFocus()
