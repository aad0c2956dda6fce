"""Handing the annotation to other programs."""

from workbench.gui.shell.commands.command import Command, Menu
from workbench.gui.shell.commands.parts import Parts
from workbench.gui.shell.dialogs.converting import ExportDialog


def converting_rows(parts: Parts) -> Menu:
    return [
        Command(
            "Export the annotation to ELAN, Audacity or CSV…",
            lambda: ExportDialog(parts.window, parts.workspace).open(),
            enabled=parts.has_tier,
        )
    ]
