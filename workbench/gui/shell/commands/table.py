"""All the menus. A command imports its dialog or panel when it is run, so the window starts quickly."""

from collections.abc import Callable

from workbench.gui.shell.commands.actions import Actions
from workbench.gui.shell.commands.atlas import atlas_rows
from workbench.gui.shell.commands.classify_menu import classify_menu
from workbench.gui.shell.commands.command import Menu
from workbench.gui.shell.commands.corpus_menu import corpus_menu
from workbench.gui.shell.commands.editing_menus import boundary_menu, edit_menu, select_menu, tier_menu
from workbench.gui.shell.commands.exploring import exploring_rows
from workbench.gui.shell.commands.file_menu import file_menu
from workbench.gui.shell.commands.help_menu import help_menu
from workbench.gui.shell.commands.parts import Parts
from workbench.gui.shell.commands.shapes import shapes_rows
from workbench.gui.shell.commands.tracking import tracking_rows
from workbench.gui.shell.commands.viewing_menus import analysis_menu, play_menu, view_menu


def menus(parts: Parts, actions: Callable[[], Actions]) -> dict[str, Menu]:
    return {
        "&File": file_menu(parts),
        "&Edit": edit_menu(parts),
        "&View": view_menu(parts),
        "&Select": select_menu(parts),
        "&Boundary": boundary_menu(parts),
        "&Tier": tier_menu(parts),
        "&Analysis": analysis_menu(parts),
        "&Play": play_menu(parts),
        "C&orpus": corpus_menu(parts),
        "&Classify": classify_menu(parts, actions),
        "E&xplore": [
            *shapes_rows(parts),
            None,
            *exploring_rows(parts),
            None,
            *tracking_rows(parts),
            None,
            *atlas_rows(parts),
        ],
        "&Help": help_menu(parts, actions),
    }
