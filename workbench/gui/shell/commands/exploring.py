"""Exploring parameters and signals."""

from workbench.gui.shell.commands.command import Menu
from workbench.gui.shell.commands.parts import Parts


def exploring_rows(parts: Parts) -> Menu:
    return []
