"""Comparing two annotations."""

from workbench.gui.shell.commands.command import Menu
from workbench.gui.shell.commands.parts import Parts


def comparing_rows(parts: Parts) -> Menu:
    return []
