"""Exploring parameters and signals."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from workbench.gui.shell.commands.command import Command, Menu
from workbench.gui.shell.commands.parts import Parts
from workbench.gui.widgets.dialogs import ask_file_to_write
from workbench.gui.widgets.unsaved import after_saving
from workbench.workflows.writing.outputs import free_path

if TYPE_CHECKING:
    from workbench.workspace.shapes.exploring import Explorer

_HEIGHT = 245
"""What the rows of the heat map need to be read."""


class _Panels:
    """Each is made, and its code loaded, when it is first asked for."""

    def __init__(self, parts: Parts) -> None:
        self._parts = parts

    @cached_property
    def _explorer(self) -> "Explorer":
        from workbench.workspace.shapes.exploring import Explorer

        return Explorer(self._parts.workspace)

    @cached_property
    def parameters(self) -> QWidget:
        from workbench.gui.panels.explorer.parameters import ParametersPanel

        panel, docks = ParametersPanel(self._parts.workspace, self._explorer), self._parts.docks
        docks.add_below("Parameters", panel)
        # With the sliders closed, nothing would tell why clouds no longer follow the period.
        docks.by_panel[panel].toggleViewAction().toggled.connect(self._release_embedding)
        return panel

    @cached_property
    def variations(self) -> QWidget:
        from workbench.gui.panels.explorer.variations import VariationsPanel

        panel = VariationsPanel(self._parts.workspace, self._explorer, self._parts.player)
        self._parts.docks.add_below("Three variations", panel)
        return panel

    def _release_embedding(self, is_open: bool) -> None:
        if not is_open and self._parts.window.isVisible():
            self._parts.workspace.shape.choose_embedding(None)

    def open(self, panel: QWidget) -> None:
        docks = self._parts.docks
        for each in (docks.cloud, docks.barcode, panel):
            docks.reveal(each)
        if (dock := docks.by_panel[panel]).height() < _HEIGHT:
            self._parts.window.resizeDocks([dock], [_HEIGHT], Qt.Orientation.Vertical)
        panel.setFocus()


def _export_variations(parts: Parts) -> None:
    from workbench.workspace.shapes.exploring import start_exporting_variations

    workspace = parts.workspace
    assert workspace.corpus
    suggestion = free_path(workspace.corpus.folder, "variations", ".csv")
    if table := ask_file_to_write(parts.window, "Save the table of variations", suggestion, "Tables"):
        start = partial(start_exporting_variations, workspace, workspace.corpus.path, table)
        after_saving(parts.window, workspace.shelf, start)


def exploring_rows(parts: Parts) -> Menu:
    panels = _Panels(parts)
    parts.docks.late_panels["Parameters"] = lambda: panels.parameters
    return [
        Command("Parameter explorer", lambda: panels.open(panels.parameters), enabled=parts.has_corpus),
        Command(
            "Three variations and signal generator",
            lambda: panels.open(panels.variations),
            enabled=parts.has_corpus,
        ),
        Command(
            "Table of the three variations…", partial(_export_variations, parts), enabled=parts.has_corpus
        ),
    ]
