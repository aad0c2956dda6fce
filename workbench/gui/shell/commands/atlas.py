"""The atlas of a corpus."""

from workbench.gui.shell.commands.command import Menu
from workbench.gui.shell.commands.parts import Parts


def atlas_rows(parts: Parts) -> Menu:
    return []
