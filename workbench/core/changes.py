"""Changes to an annotation, small enough to keep every one for undo and recovery."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from workbench.core.annotation import Annotation, Item, Tier


@dataclass(frozen=True)
class ItemSplice:
    """Put `items` in the place of a tier's items `first` up to `last`."""

    tier: int
    first: int
    last: int
    items: tuple[Item, ...]


@dataclass(frozen=True)
class TierSplice:
    first: int
    last: int
    tiers: tuple[Tier, ...]


@dataclass(frozen=True)
class NewExtent:
    start: float
    end: float


Change = ItemSplice | TierSplice | NewExtent


class Edit(NamedTuple):
    """What the user did in one step."""

    title: str
    changes: Sequence[Change]


def replacement(old: Annotation, new: Annotation) -> list[Change]:
    return [NewExtent(new.start, new.end), TierSplice(0, len(old.tiers), new.tiers)]


def apply(annotation: Annotation, changes: Sequence[Change]) -> tuple[Annotation, list[Change]]:
    """The changed annotation, and the changes that take it back."""
    inverses: list[Change] = []
    for change in changes:
        tiers = annotation.tiers
        match change:
            case ItemSplice(number, first, last, items):
                old = tiers[number].items
                inverses.append(ItemSplice(number, first, first + len(items), old[first:last]))
                tier = replace(tiers[number], items=old[:first] + items + old[last:])
                annotation = replace(annotation, tiers=(*tiers[:number], tier, *tiers[number + 1 :]))
            case TierSplice(first, last, new_tiers):
                inverses.append(TierSplice(first, first + len(new_tiers), tiers[first:last]))
                annotation = replace(annotation, tiers=tiers[:first] + new_tiers + tiers[last:])
            case NewExtent(start, end):
                inverses.append(NewExtent(annotation.start, annotation.end))
                annotation = replace(annotation, start=start, end=end)
    return annotation, inverses[::-1]


def change_from_json(stored: dict[str, Any]) -> Change:
    """From a change's fields as plain data."""

    def with_items(fields: dict[str, Any]) -> dict[str, Any]:
        return fields | {"items": tuple(map(Item._make, fields["items"]))}

    if "items" in stored:
        return ItemSplice(**with_items(stored))
    if "tiers" in stored:
        tiers = tuple(Tier(**with_items(tier)) for tier in stored["tiers"])
        return TierSplice(stored["first"], stored["last"], tiers)
    return NewExtent(**stored)
