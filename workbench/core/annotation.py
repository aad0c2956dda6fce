"""Time-aligned labels, whatever file they came from."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self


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

    def with_tier(self, tier: Tier) -> Self:
        """Add a tier at the bottom, numbering its name if that is taken.

        A tier that is already there, under its name or a numbered one, is not added twice.
        """
        name, number = tier.name, 1
        while namesakes := [other for other in self.tiers if other.name == name]:
            if replace(tier, name=name) in namesakes:
                return self
            number += 1
            name = f"{tier.name} {number}"
        return replace(self, tiers=(*self.tiers, replace(tier, name=name)))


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
