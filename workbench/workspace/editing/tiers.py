"""Edits to whole tiers."""

from dataclasses import replace
from typing import Literal

from workbench.core.annotation import Tier, interval_tier
from workbench.core.changes import TierSplice
from workbench.core.errors import PhonotopeError
from workbench.workspace.editing.editor import Editor


def add_tier(editor: Editor, name: str, kind: Literal["interval", "point"]) -> None:
    start, end = editor.annotation.start, editor.annotation.end
    tier = interval_tier(name, start, end, []) if kind == "interval" else Tier(name, kind, start, end, ())
    _insert(editor, "add tier", len(editor.annotation.tiers), tier)


def duplicate_tier(editor: Editor, name: str) -> None:
    number, tier = editor.selected_tier()
    _insert(editor, "duplicate tier", number + 1, replace(tier, name=name))


def _insert(editor: Editor, title: str, at: int, tier: Tier) -> None:
    editor.hidden.discard(tier.name)
    editor.edit(title, [TierSplice(at, at, (tier,))])
    editor.view.select(*editor.view.selection, at)


def rename_tier(editor: Editor, name: str) -> None:
    number, tier = editor.selected_tier()
    editor.hidden.discard(name)
    editor.edit("rename tier", [TierSplice(number, number + 1, (replace(tier, name=name),))])


def move_tier(editor: Editor, step: int) -> None:
    """Change places with the next tier shown, upwards if `step` is -1."""
    (number, tier), shown = editor.selected_tier(), editor.shown_tiers
    if 0 <= (row := shown.index(number) + step) < len(shown):
        other = shown[row]
        editor.edit("move tier", [TierSplice(number, number + 1, ()), TierSplice(other, other, (tier,))])
        editor.view.select(*editor.view.selection, other)


def remove_tier(editor: Editor) -> None:
    number = editor.selected_tier()[0]
    if len(editor.annotation.tiers) == 1:
        raise PhonotopeError("This is the only tier, and Praat cannot open a TextGrid without one.")
    editor.edit("remove tier", [TierSplice(number, number + 1, ())])


def hide_tier(editor: Editor) -> None:
    editor.hidden.add(editor.selected_tier()[1].name)
    editor.refresh()


def show_all_tiers(editor: Editor) -> None:
    editor.hidden.clear()
    editor.refresh()
