"""Adding, moving and removing boundaries and points."""

from collections.abc import Iterable

from workbench.core.annotation import Annotation, Item, Tier
from workbench.core.changes import Change, ItemSplice, apply
from workbench.core.errors import PhonotopeError
from workbench.core.tokens import Span
from workbench.workspace.editing.lookup import edges_near, indices_in, nearest_boundary, place_at, started_by

SHORTEST_INTERVAL_S = 1e-5

_ALIGNED_WITHIN_S = 1e-6
"""Scripts and aligners round one moment differently on different tiers, and even for two neighbours."""


def adding(annotation: Annotation, number: int, times_s: Iterable[float]) -> list[Change]:
    """Boundaries where there are none yet. A split interval's label stays on the left, as in Praat."""
    changes: list[Change] = []
    for time_s in sorted(set(times_s)):
        tier = annotation.tiers[number]
        place = place_at(tier, time_s)
        if nearest_boundary(tier, time_s, _ALIGNED_WITHIN_S) is not None:
            continue
        if tier.kind == "point" and tier.start <= time_s <= tier.end:
            at = started_by(tier, time_s)
            change = ItemSplice(number, at, at, (Item(time_s, time_s, ""),))
        elif place and not any(_aligned(edge, time_s) for edge in place.item[:2]):
            halves = place.item._replace(end=time_s), Item(time_s, place.item.end, "")
            change = ItemSplice(number, place.first, place.last, halves)
        else:
            continue
        changes.append(change)
        annotation = apply(annotation, [change])[0]
    return changes


def removing(tier: Tier, number: int, time_s: float) -> list[Change]:
    """Joined intervals keep both labels, as in Praat."""
    if nearest_boundary(tier, time_s, 0) is None:
        thing = "boundary" if tier.kind == "interval" else "point"
        raise PhonotopeError(f"Select a {thing} first: click it, or an interval that starts at it.")
    first, last = _touching(tier, time_s)
    if tier.kind == "point":
        return [ItemSplice(number, last - 1, last, ())]
    items, (low, high) = tier.items[first:last], _room(tier, time_s)
    start, end = min(items[0].start, low), max(high, *(item.end for item in items))
    return [ItemSplice(number, first, last, (Item(start, end, "".join(item.label for item in items)),))]


def aligned_boundaries(annotation: Annotation, time_s: float) -> dict[int, float]:
    """Each tier's boundary at a moment, by tier."""
    found = (nearest_boundary(tier, time_s, _ALIGNED_WITHIN_S) for tier in annotation.tiers)
    return {number: boundary for number, boundary in enumerate(found) if boundary is not None}


def moving(
    annotation: Annotation, boundaries: dict[int, float], wanted_s: float
) -> tuple[list[Change], float]:
    """Move boundaries to one moment, as near to the wanted one as their neighbours allow."""
    lows, highs = zip(
        *(_room(annotation.tiers[number], at) for number, at in boundaries.items()), strict=True
    )
    low, high = max(lows) + SHORTEST_INTERVAL_S, min(highs) - SHORTEST_INTERVAL_S
    if low > high:
        return [], next(iter(boundaries.values()))
    new = min(max(wanted_s, low), high)
    changes: list[Change] = []
    for number, old in boundaries.items():
        first, last = _touching(annotation.tiers[number], old)
        items = annotation.tiers[number].items[first:last]
        moved = (
            Item(new if _aligned(start, old) else start, new if _aligned(end, old) else end, label)
            for start, end, label in items
        )
        changes.append(ItemSplice(number, first, last, tuple(moved)))
    return changes, new


def _aligned(one_s: float, other_s: float) -> bool:
    return abs(one_s - other_s) <= _ALIGNED_WITHIN_S


def _around(time_s: float) -> Span:
    return time_s - _ALIGNED_WITHIN_S, time_s + _ALIGNED_WITHIN_S


def _touching(tier: Tier, time_s: float) -> tuple[int, int]:
    """The slice of items that start or end at a boundary."""
    near = indices_in(tier, _around(time_s))
    touching = [index for index in near if any(_aligned(edge, time_s) for edge in tier.items[index][:2])]
    return touching[0], touching[-1] + 1


def _room(tier: Tier, time_s: float) -> Span:
    """From the previous edge to the next."""
    edges = {edge for edge in edges_near(tier, _around(time_s)) if not _aligned(edge, time_s)}
    return (
        max((edge for edge in edges if edge < time_s), default=time_s),
        min((edge for edge in edges if edge > time_s), default=time_s),
    )
