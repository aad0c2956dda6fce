"""Moving the selection from item to item, by step or by search."""

from workbench.core.annotation import Item, Tier
from workbench.core.errors import PhonotopeError
from workbench.workspace.editing.editor import Editor
from workbench.workspace.editing.labels import Search, replacing
from workbench.workspace.editing.lookup import indices_in, place_at, started_by


def step_item(editor: Editor, step: int) -> None:
    """Select the next item, or the previous one if `step` is -1, going round at the ends."""
    tier = editor.selected_tier()[1]
    if tier.items:
        start = editor.view.selection[0]
        edge = editor.place.item.start if editor.place else start
        editor.select(_after(tier, start) if step > 0 else _before(tier, edge))


def extend_selection(editor: Editor, step: int) -> None:
    tier, (start, end) = editor.selected_tier()[1], editor.view.selection
    if tier.items:
        holding_end = place_at(tier, end) if tier.kind == "interval" else None
        if step > 0:
            end = max(end, (holding_end.item if holding_end else _after(tier, end)).end)
        else:
            start = min(start, _before(tier, start).start)
        editor.select(Item(start, end, ""))


def step_tier(editor: Editor, step: int) -> None:
    shown = editor.shown_tiers
    number = shown[(shown.index(editor.selected_tier()[0]) + step) % len(shown)]
    place = place_at(editor.annotation.tiers[number], sum(editor.view.selection) / 2)
    editor.select(
        place.item if place and editor.view.has_selection else Item(*editor.view.selection, ""), number
    )


def _after(tier: Tier, time_s: float) -> Item:
    return tier.items[started_by(tier, time_s) % len(tier.items)]


def _before(tier: Tier, time_s: float) -> Item:
    item = tier.items[indices_in(tier, (time_s, time_s)).start]
    return item if item.start < time_s else tier.items[-1]


def _searched(editor: Editor, search: Search) -> list[int]:
    return editor.shown_tiers if search.every_tier else [editor.selected_tier()[0]]


def find_next(editor: Editor, search: Search) -> tuple[int, int]:
    """Select the next match, going round at the end. Returns which it is, from 1, and of how many."""
    tiers = editor.annotation.tiers
    hits = sorted(
        (tiers[number].items[index].start, number, index)
        for number in _searched(editor, search)
        for index in search.hits(tiers[number])
    )
    if not hits:
        where = "any tier" if search.every_tier else f"the tier '{editor.selected_tier()[1].name}'"
        raise PhonotopeError(f"'{search.text}' is not on {where}.")
    here = editor.view.selection[0], editor.selected_tier()[0]
    rank = next((rank for rank, hit in enumerate(hits) if hit[:2] > here), 0)
    _, number, index = hits[rank]
    editor.select(tiers[number].items[index], number)
    return rank + 1, len(hits)


def replace_selected(editor: Editor, search: Search, replacement: str) -> None:
    """Replace in the selected label, if it is a match."""
    if (place := editor.place) and place.first in search.hits(editor.selected_tier()[1]):
        editor.set_label(search.replaced(place.item.label, replacement))


def replace_all(editor: Editor, search: Search, replacement: str) -> int:
    changes, count = replacing(editor.annotation, _searched(editor, search), search, replacement)
    editor.edit("replace all", changes)
    return count
