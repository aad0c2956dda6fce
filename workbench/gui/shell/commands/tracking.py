"""Periodicity over time."""

from workbench.gui.shell.commands.command import Menu
from workbench.gui.shell.commands.parts import Parts


def tracking_rows(parts: Parts) -> Menu:
    return []
