"""All the menus."""

from collections.abc import Callable

from PySide6.QtWidgets import QMessageBox

from workbench import __version__
from workbench.gui.shell.commands.actions import Actions
from workbench.gui.shell.commands.aligning import aligning_rows
from workbench.gui.shell.commands.atlas import atlas_rows
from workbench.gui.shell.commands.classify_menu import classify_menu
from workbench.gui.shell.commands.command import Command, Menu
from workbench.gui.shell.commands.comparing import comparing_rows
from workbench.gui.shell.commands.corpus_menu import corpus_rows
from workbench.gui.shell.commands.editing_menus import boundary_menu, edit_menu, select_menu, tier_menu
from workbench.gui.shell.commands.exploring import exploring_rows
from workbench.gui.shell.commands.file_menu import file_menu
from workbench.gui.shell.commands.measuring import measuring_rows
from workbench.gui.shell.commands.parts import Parts
from workbench.gui.shell.commands.reviewing import reviewing_rows
from workbench.gui.shell.commands.shapes import shapes_rows
from workbench.gui.shell.commands.tracking import tracking_rows
from workbench.gui.shell.commands.viewing_menus import analysis_menu, play_menu, view_menu
from workbench.gui.shell.dialogs.command_list import CommandList

_ABOUT = f"""Phonotope {__version__} lets phoneticians see the shape of speech.

It is free software under the GNU General Public License, version 3 or later, and comes with no warranty.

Pitch, formants, intensity and slow playback are computed by Praat \
(Paul Boersma and David Weenink), through Parselmouth."""


def menus(parts: Parts, actions: Callable[[], Actions]) -> dict[str, Menu]:
    window = parts.window
    return {
        "&File": file_menu(parts),
        "&Edit": edit_menu(parts),
        "&View": view_menu(parts),
        "&Select": select_menu(parts),
        "&Boundary": boundary_menu(parts),
        "&Tier": tier_menu(parts),
        "&Analysis": analysis_menu(parts),
        "&Play": play_menu(parts),
        "C&orpus": [*corpus_rows(parts), None, *measuring_rows(parts), None, *aligning_rows(parts)],
        "&Classify": [*classify_menu(parts), None, *reviewing_rows(parts), *comparing_rows(parts)],
        "E&xplore": [
            *shapes_rows(parts),
            None,
            *exploring_rows(parts),
            None,
            *tracking_rows(parts),
            None,
            *atlas_rows(parts),
        ],
        "&Help": [
            Command(
                "Find a command…",
                lambda: CommandList.palette_of(window, actions()).open(),
                "Ctrl+K;Ctrl+Shift+P",
            ),
            Command("Keyboard shortcuts", lambda: CommandList.shortcuts_of(window, actions()).show(), "F1"),
            Command(
                "About Phonotope",
                lambda: QMessageBox.about(window, "About Phonotope", _ABOUT),
            ),
        ],
    }
