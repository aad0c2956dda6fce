"""Editing and selecting, with Praat's keys."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from workbench.gui.shell.commands.command import Command, Menu
from workbench.gui.shell.commands.parts import Parts
from workbench.gui.widgets.dialogs import ask_name
from workbench.workspace.editing import navigation, tiers
from workbench.workspace.editing.nudging import Nudger

_NUMBERED_TIERS = 8


def edit_menu(parts: Parts) -> Menu:
    editor, find_bar = parts.workspace.editor, parts.timeline.find_bar
    on_tier = partial(Command, enabled=parts.has_tier)

    searcher = parts.workspace.searcher
    label, on_label = parts.timeline.label, partial(on_tier, in_timeline=True)

    def undo_edit() -> None:
        if document := editor.document:
            before = document.annotation
            editor.undo()
            parts.workspace.shelf.warn_if_undone_alone(document, before)

    def show_symbols() -> None:
        parts.docks.reveal(parts.docks.ipa)
        parts.docks.ipa.currentWidget().setFocus()

    return [
        Command(
            "Undo",
            lambda: searcher.undo_relabelling() if searcher.relabelled_last else undo_edit(),
            "Ctrl+Z",
            lambda: searcher.relabelled_last or (editor.document and editor.document.undoable),
            icon="undo",
        ),
        Command(
            "Redo",
            editor.redo,
            "Ctrl+Y;Ctrl+Shift+Z",
            lambda: editor.document and editor.document.redoable,
            icon="redo",
        ),
        None,
        on_label("Cut", label.cut, "Ctrl+X"),
        on_label("Copy", label.copy, "Ctrl+C"),
        on_label("Paste", label.paste, "Ctrl+V"),
        None,
        on_tier("Find and replace…", find_bar.open_bar, "Ctrl+F;Ctrl+H"),
        on_tier("Find again", find_bar.find_next, "Ctrl+G"),
        None,
        on_tier("Insert an IPA symbol", show_symbols, "Ctrl+E"),
    ]


def select_menu(parts: Parts) -> Menu:
    editor, nudger = parts.workspace.editor, Nudger(parts.workspace)
    on_tier = partial(Command, enabled=parts.has_tier, in_timeline=True)
    on_sound = partial(Command, enabled=parts.has_recording, in_timeline=True)
    return [
        on_tier("Previous interval", lambda: navigation.step_item(editor, -1), "Alt+Left"),
        on_tier("Next interval", lambda: navigation.step_item(editor, 1), "Alt+Right"),
        on_tier("Previous tier", lambda: navigation.step_tier(editor, -1), "Alt+Up"),
        on_tier("Next tier", lambda: navigation.step_tier(editor, 1), "Alt+Down"),
        on_tier(
            "Extend the selection left", lambda: navigation.extend_selection(editor, -1), "Alt+Shift+Left"
        ),
        on_tier(
            "Extend the selection right", lambda: navigation.extend_selection(editor, 1), "Alt+Shift+Right"
        ),
        None,
        on_sound("Move the cursor earlier", lambda: nudger.move_cursor(-1), "Up"),
        on_sound("Move the cursor later", lambda: nudger.move_cursor(1), "Down"),
        on_sound("Move the selection's start earlier", lambda: nudger.move_edge(0, -1), "Shift+Up"),
        on_sound("Move the selection's start later", lambda: nudger.move_edge(0, 1), "Shift+Down"),
        on_sound("Move the selection's end earlier", lambda: nudger.move_edge(1, -1), "Ctrl+Up"),
        on_sound("Move the selection's end later", lambda: nudger.move_edge(1, 1), "Ctrl+Down"),
        Command(
            "Move the cursor to a zero crossing", nudger.selection_to_zero, "Ctrl+0", parts.has_recording
        ),
    ]


def boundary_menu(parts: Parts) -> Menu:
    editor, nudger = parts.workspace.editor, Nudger(parts.workspace)
    on_tier = partial(Command, enabled=parts.has_tier, in_timeline=True)

    def on_numbered_tier(number: int) -> Command:
        return Command(
            f"Add an interval on tier {number + 1}",
            lambda: editor.add_boundaries([number]),
            f"Ctrl+{number + 1}",
            lambda: number in editor.shown_tiers,
        )

    return [
        on_tier("Add a boundary", editor.add_boundaries, "Return;Enter"),
        on_tier("Add a boundary on all tiers", lambda: editor.add_boundaries(editor.shown_tiers), "Ctrl+F9"),
        ("Add on a tier", [on_numbered_tier(number) for number in range(_NUMBERED_TIERS)]),
        on_tier("Remove the boundary", editor.remove_boundary, "Alt+Backspace"),
        None,
        on_tier("Nudge the boundary earlier", lambda: nudger.move_boundary(-1), "Ctrl+Shift+Up;Alt+,"),
        on_tier("Nudge the boundary later", lambda: nudger.move_boundary(1), "Ctrl+Shift+Down;Alt+."),
        on_tier("Move the boundary to a zero crossing", nudger.boundary_to_zero, "Ctrl+9"),
        None,
        parts.switch("Snap to zero crossings", "snap_to_zero_crossings"),
        parts.switch("Move aligned boundaries together", "move_aligned_together"),
    ]


def tier_menu(parts: Parts) -> Menu:
    editor = parts.workspace.editor
    on_tier = partial(Command, enabled=parts.has_tier)

    def with_name(title: str, suggestion: str, act: Callable[[str], None]) -> None:
        if (name := ask_name(parts.window, title, suggestion)) is not None:
            act(name)

    def add(kind: Literal["interval", "point"]) -> None:
        with_name(
            f"New {kind} tier",
            f"tier {len(editor.annotation.tiers) + 1}",
            lambda name: tiers.add_tier(editor, name, kind),
        )

    def rename() -> None:
        with_name("Rename the tier", editor.selected_tier()[1].name, partial(tiers.rename_tier, editor))

    def duplicate() -> None:
        with_name(
            "Duplicate the tier",
            f"{editor.selected_tier()[1].name} copy",
            partial(tiers.duplicate_tier, editor),
        )

    return [
        Command("Add an interval tier…", lambda: add("interval"), enabled=parts.has_recording),
        Command("Add a point tier…", lambda: add("point"), enabled=parts.has_recording),
        on_tier("Duplicate the tier…", duplicate),
        on_tier("Rename the tier…", rename, "F2"),
        None,
        on_tier("Move the tier up", lambda: tiers.move_tier(editor, -1), "Alt+Shift+Up"),
        on_tier("Move the tier down", lambda: tiers.move_tier(editor, 1), "Alt+Shift+Down"),
        on_tier("Hide the tier", lambda: tiers.hide_tier(editor)),
        Command("Show all tiers", lambda: tiers.show_all_tiers(editor), enabled=lambda: editor.hidden),
        None,
        on_tier("Remove the tier", lambda: tiers.remove_tier(editor)),
    ]
