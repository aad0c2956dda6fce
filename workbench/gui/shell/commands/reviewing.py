"""Reviewing a model's predictions."""

from workbench.gui.shell.commands.command import Menu
from workbench.gui.shell.commands.parts import Parts


def reviewing_rows(parts: Parts) -> Menu:
    return []
