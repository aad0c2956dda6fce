"""Finding items and boundaries by time. A point counts as a boundary."""

from bisect import bisect_left, bisect_right
from operator import attrgetter
from typing import NamedTuple

from workbench.core.annotation import Item, Tier
from workbench.core.tokens import Span

_START = attrgetter("start")


class Place(NamedTuple):
    """An item, and the slice of its tier that holds it. For a gap between intervals, the slice is empty."""

    first: int
    last: int
    item: Item


def started_by(tier: Tier, time_s: float) -> int:
    """How many items start at or before a moment."""
    return bisect_right(tier.items, time_s, key=_START)


def place_at(tier: Tier, time_s: float) -> Place | None:
    """The interval that holds a moment, or the point that is at it."""
    items, after = tier.items, started_by(tier, time_s)
    before = items[after - 1] if after else None
    if tier.kind == "point":
        return Place(after - 1, after, before) if before and before.start == time_s else None
    if before and (time_s < before.end or time_s == before.end == tier.end):
        return Place(after - 1, after, before)
    gap = Item(
        before.end if before else tier.start, items[after].start if after < len(items) else tier.end, ""
    )
    return Place(after, after, gap) if gap.start <= time_s <= gap.end and gap.start < gap.end else None


def indices_in(tier: Tier, span: Span) -> range:
    """The items that may reach into a span."""
    return range(max(bisect_left(tier.items, span[0], key=_START) - 1, 0), started_by(tier, span[1]))


def edges_near(tier: Tier, span: Span) -> set[float]:
    """The tier's own ends, and the edges of the items in and next to a span."""
    around = indices_in(tier, span)
    items = tier.items[max(around.start - 1, 0) : around.stop + 1]
    return {tier.start, tier.end, *(edge for item in items for edge in item[:2])}


def nearest_boundary(tier: Tier, time_s: float, within_s: float) -> float | None:
    """Of those that can be moved, which an interval tier's own ends cannot."""
    around = indices_in(tier, (time_s, time_s))
    edges = {edge for item in tier.items[around.start : around.stop + 1] for edge in (item.start, item.end)}
    if tier.kind == "interval":
        edges -= {tier.start, tier.end}
    nearest = min(sorted(edges), key=lambda edge: abs(edge - time_s), default=None)
    return nearest if nearest is not None and abs(nearest - time_s) <= within_s else None
