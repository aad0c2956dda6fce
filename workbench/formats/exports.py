"""What the writers of other programs' formats have in common."""

from typing import NamedTuple

from workbench.core.annotation import Annotation, Item, Tier
from workbench.core.wording import listed


class Export(NamedTuple):
    content: bytes
    losses: list[str]
    """What the format cannot hold, and what becomes of it."""


def marked_items(tier: Tier) -> list[Item]:
    """All but the empty intervals that only fill the room between labels."""
    if tier.kind == "point":
        return list(tier.items)
    blank = [False, *(not item.label for item in tier.items), False]
    return [item for at, item in enumerate(tier.items) if item.label or blank[at] or blank[at + 2]]


def distinct_names(names: list[str], losses: list[str]) -> list[str]:
    """For formats that know a tier by its name alone."""
    given: dict[str, None] = {}
    for name in names:
        stem = name if name.strip() else "tier"
        spare, count = stem, 1
        while spare in given or (spare != name and spare in names):
            count += 1
            spare = f"{stem} {count}"
        given[spare] = None
    if changed := [new for new, old in zip(given, names, strict=True) if new != old]:
        losses.append(f"tiers without a name of their own: they become {listed(changed)}")
    return list(given)


def own_extents(annotation: Annotation) -> list[str]:
    """The loss of a format in which all tiers cover the same time."""
    extent = annotation.start, annotation.end
    names = [tier.name for tier in annotation.tiers if (tier.start, tier.end) != extent]
    return [f"the separate start and end times of {listed(names)}"] if names else []
