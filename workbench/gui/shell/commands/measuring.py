"""Measuring the corpus."""

from workbench.gui.shell.commands.command import Command, Menu
from workbench.gui.shell.commands.parts import Parts
from workbench.gui.shell.dialogs.measuring import MeasureDialog


def measuring_rows(parts: Parts) -> Menu:
    return [
        Command(
            "Measure…",
            lambda: MeasureDialog(parts.window, parts.workspace).open(),
            enabled=parts.has_corpus,
            icon="table-large",
        )
    ]
