"""What a person said of each token, which the TextGrid holds on a tier of its own."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from operator import attrgetter
from typing import Generic, TypeVar

from workbench.core.annotation import Annotation, Item, interval_tier
from workbench.core.changes import Change, ItemSplice, TierSplice
from workbench.core.tokens import Span
from workbench.phonology.tasks import plain_label
from workbench.workflows.review.ledger import Guess, Run, Runs, run_behind
from workbench.workflows.writing.tiers import outside

SKIPPED = "(skipped)"

_Labelled = TypeVar("_Labelled", Item, Guess)


class ByTime(Generic[_Labelled]):
    """Finds the same token on another tier, even if a boundary has been moved on one of them."""

    def __init__(self, items: Iterable[_Labelled]) -> None:
        self._items: list[_Labelled] = sorted((item for item in items if item.label), key=attrgetter("start"))
        self._starts = [item.start for item in self._items]

    def __bool__(self) -> bool:
        return bool(self._items)

    def find(self, span: Span) -> _Labelled | None:
        """The one that holds the span's middle, and has its own middle in the span."""
        middle = (span[0] + span[1]) / 2
        if place := bisect_right(self._starts, middle):
            item = self._items[place - 1]
            if middle <= item.end and span[0] <= (item.start + item.end) / 2 <= span[1]:
                return item
        return None

    def label_at(self, span: Span) -> str:
        return item.label if (item := self.find(span)) else ""


def tier_number(annotation: Annotation, name: str | None) -> int | None:
    named = (number for number, tier in enumerate(annotation.tiers) if tier.name == name)
    return next((number for number in named if annotation.tiers[number].kind == "interval"), None)


def items_on(annotation: Annotation, name: str | None) -> tuple[Item, ...]:
    return () if (number := tier_number(annotation, name)) is None else annotation.tiers[number].items


class Decisions:
    """For one task and speaker: the reviewed tier or, failing that, a label typed over a prediction."""

    def __init__(self, annotation: Annotation, runs: Runs, reviewed_name: str) -> None:
        layers = [ByTime(items_on(annotation, reviewed_name))]
        for tier in reversed(annotation.tiers):
            if (run := run_behind(tier, runs)) and run.reviewed_name == reviewed_name:
                layers.append(ByTime(_typed_over(tier.items, run)))
        self._layers = [layer for layer in layers if layer]

    def __bool__(self) -> bool:
        return bool(self._layers)

    def at(self, span: Span) -> str:
        """A class, `SKIPPED`, or nothing."""
        found = ""
        for layer in self._layers:
            found = plain_label(layer.label_at(span)) or found
            if found not in ("", SKIPPED):
                break
        return found


def _typed_over(items: Iterable[Item], run: Run) -> list[Item]:
    if not (changed := [item for item in items if item.label and item not in run.confidences]):
        return []
    said = ByTime(run.guesses)
    return [item for item in changed if said.label_at((item.start, item.end)) != item.label]


def deciding(annotation: Annotation, run: Run, span: Span, decision: str) -> list[Change]:
    """Write a decision on the reviewed tier, which lies above the predictions. An empty one erases."""
    new = Item(*span, decision)
    if (number := tier_number(annotation, run.reviewed_name)) is None:
        above = tier_number(annotation, run.tier)
        above = len(annotation.tiers) if above is None else above
        tier = interval_tier(run.reviewed_name, annotation.start, annotation.end, [new])
        return [TierSplice(above, above, (tier,))] if decision else []

    items, start_of = annotation.tiers[number].items, attrgetter("start")
    # With a neighbour on each side, so that empty stretches join up again.
    first = max(bisect_right(items, new.start, key=start_of) - 2, 0)
    last = min(bisect_left(items, new.end, key=start_of) + 1, len(items))
    near = items[first:last]
    same = ByTime(near).find(span)
    kept = [part for item in near if item.label and item != same for part in outside(item, span)]
    start, end = min(item.start for item in (*near, new)), max(item.end for item in (*near, new))
    made = interval_tier("", start, end, [*kept, new] if decision else kept).items
    if len(near) == len(items) and not (kept or decision):
        return [TierSplice(number, number + 1, ())]
    return [ItemSplice(number, first, last, made)]
