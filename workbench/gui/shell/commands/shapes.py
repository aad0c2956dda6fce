"""Looking at the shape of the selection."""

from workbench.gui.shell.commands.command import Menu
from workbench.gui.shell.commands.parts import Parts


def shapes_rows(parts: Parts) -> Menu:
    return []
