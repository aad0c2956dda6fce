"""Time-aligned labels, whatever file they came from."""

from dataclasses import dataclass
from typing import Literal, NamedTuple


class Item(NamedTuple):
    """An interval, or a point if it starts where it ends. Times are in seconds."""

    start: float
    end: float
    label: str


@dataclass(frozen=True)
class Tier:
    name: str
    kind: Literal["interval", "point"]
    start: float
    end: float
    items: tuple[Item, ...]


@dataclass(frozen=True)
class Annotation:
    start: float
    end: float
    tiers: tuple[Tier, ...]


def interval_tier(name: str, start: float, end: float, labelled: list[Item]) -> Tier:
    """Make a tier as Praat expects it: empty intervals fill the gaps, and overlaps are trimmed."""
    items, reached = [], start
    for item in sorted(labelled):
        item_start, item_end = max(item.start, reached), min(item.end, end)
        if item_end <= item_start:
            continue
        if item_start > reached:
            items.append(Item(reached, item_start, ""))
        items.append(Item(item_start, item_end, item.label))
        reached = item_end
    if reached < end:
        items.append(Item(reached, end, ""))
    return Tier(name, "interval", start, end, tuple(items))
