"""Comparing two annotations."""

from functools import cache
from typing import TYPE_CHECKING

from workbench.gui.shell.commands.command import Command
from workbench.gui.shell.commands.parts import Parts
from workbench.gui.widgets.unsaved import after_saving

if TYPE_CHECKING:
    from workbench.gui.panels.comparison import ComparisonPanel
    from workbench.workflows.comparing.tiers import Sides


def comparing_row(parts: Parts) -> Command:
    window, workspace = parts.window, parts.workspace

    @cache
    def panel() -> "ComparisonPanel":
        from workbench.gui.panels.comparison import ComparisonPanel

        made = ComparisonPanel(workspace, parts.player)
        made.again.clicked.connect(lambda: after_saving(window, workspace.shelf, made.compare))
        parts.docks.add_below("Comparison", made)
        return made

    def start(sides: "Sides") -> None:
        from workbench.gui.panels.comparison import HEIGHT_SHARE

        parts.docks.reveal(panel(), HEIGHT_SHARE)
        panel().compare(sides)
        panel().setFocus()

    def ask() -> None:
        from workbench.gui.shell.dialogs.comparing import CompareDialog

        CompareDialog(window, workspace, start).open()

    return Command(
        "Compare two annotations…",
        lambda: after_saving(window, workspace.shelf, ask),
        enabled=parts.has_corpus,
    )
