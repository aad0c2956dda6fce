"""Exporting what a view shows, as a figure or a table."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QToolButton, QToolTip, QWidget

from workbench.core.charts import Chart
from workbench.core.errors import PhonotopeError
from workbench.formats.figures import FIGURE_KINDS, Charts
from workbench.gui.widgets.dialogs import Dialog, ask_file_to_write
from workbench.gui.widgets.posting import Postbox
from workbench.gui.widgets.text import plain_label, tooltip
from workbench.workflows.writing.outputs import free_path
from workbench.workspace.background import Background

ChartSource = Callable[[], Charts | None]
"""Called on the window's thread when the user exports. None means that nothing is shown."""


class ExportMenu(QMenu):
    """A row for each kind of file. It serves as a submenu, a context menu or a button's menu."""

    exported = Signal(Path)
    _last_folder = Path.home()

    def __init__(self, owner: QWidget, source: ChartSource) -> None:
        super().__init__("&Export figure", owner)
        self._owner, self._source = owner, source
        self._postbox = Postbox()
        self._postbox.setParent(self)
        for suffix, kind in FIGURE_KINDS.items():
            self.addAction(f"{kind}…").triggered.connect(partial(self._ask, suffix))

    def _ask(self, suffix: str, _checked: bool = False) -> None:
        if not (charts := self._source()):
            self._tell("There is nothing to export yet.")
            return
        title = (charts if isinstance(charts, Chart) else charts[0]).title
        name = " ".join(re.findall(r"[\w-]+", title))[:60] or "figure"
        suggestion = free_path(ExportMenu._last_folder, name, suffix)
        if path := ask_file_to_write(self._owner, "Export figure", suggestion, FIGURE_KINDS[suffix]):
            ExportMenu._last_folder = path.parent
            self.write(charts, path)

    def write(self, charts: Charts, path: Path) -> None:
        from workbench.workflows.writing.figures import write_figure

        writer = Background(self._postbox.post)

        def done(_kept: Path | None) -> None:
            writer.close()
            self._tell(f"Exported {path}")
            self.exported.emit(path)

        def complain(error: PhonotopeError) -> None:
            writer.close()
            Dialog(self._owner, "The figure was not exported", plain_label(str(error), wrap=True)).show()

        writer.run(partial(write_figure, charts, path), done, complain)

    def _tell(self, text: str) -> None:
        QToolTip.showText(self._owner.mapToGlobal(self._owner.rect().bottomLeft()), tooltip(text))


class ExportButton(QToolButton):
    def __init__(self, source: ChartSource) -> None:
        super().__init__()
        self.setText("Export")
        self.setToolTip("Save this plot as a figure, or its data as a table")
        self.setAutoRaise(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.exports = ExportMenu(self, source)
        self.setMenu(self.exports)
