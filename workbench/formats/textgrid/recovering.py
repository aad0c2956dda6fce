"""What is left of a damaged TextGrid. The editor never uses this, as saving it would lose the rest."""

import re
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from workbench.core.annotation import Annotation, Item, Tier
from workbench.core.errors import FileError
from workbench.core.wording import counted
from workbench.formats.drafts import MAX_PROBLEMS, MAX_TIERS, Draft, Reading
from workbench.formats.text import decoded, with_plain_line_ends
from workbench.formats.textgrid.reading import empty_tier, filled_tier, parse_textgrid, textgrid_content
from workbench.formats.textgrid.regular import regular_textgrid
from workbench.formats.textgrid.values import BINARY_SIGNATURE, Malformed, TextValues

_TIER_START = re.compile(r'"(?:IntervalTier|TextTier)"')
_ITEM_START = re.compile(r"(?:intervals|points) ?\[\d+\]")


def recover_textgrid(path: Path) -> Reading:
    """A whole file as it is. Of a damaged one in the long or short form, each item that is beyond doubt."""
    content = textgrid_content(path)
    is_binary = content.startswith(BINARY_SIGNATURE)
    text = "" if is_binary else with_plain_line_ends(decoded(content).text)
    try:
        return Reading(regular_textgrid(text) or parse_textgrid(content, path)[0], [], [])
    except FileError as refusal:
        draft = Draft(path)
        annotation = _Salvage(text, draft).annotation()
        if annotation is None:
            raise
        return Reading(annotation, draft.problems or [refusal.problem], [])


class _Salvage:
    """Each tier is read on its own, and in the long form each item, so that damage does not spread."""

    def __init__(self, text: str, draft: Draft) -> None:
        self._text, self._draft = text, draft
        self._item_count = 0

    def annotation(self) -> Annotation | None:
        edges = [*(found.start() for found in _TIER_START.finditer(self._text)), len(self._text)]
        head = TextValues(self._text, 0, edges[0])
        try:
            if (
                not head.text().startswith("ooTextFile")
                or head.text() != "TextGrid"
                or len(edges) > MAX_TIERS
            ):
                return None
            start, end, _, promised = head.time(), head.time(), head.exists(), head.count()
        except Malformed:
            return None
        tiers = [tier for span in pairwise(edges) if (tier := self._tier(*span))]
        if len(tiers) != promised:
            self._draft.report(
                f"it promises {counted(promised, 'tier')} ({head.place()}) but has {len(tiers)}"
            )
        return Annotation(start, end, tuple(tiers)) if self._item_count else None

    def _tier(self, first: int, last: int) -> Tier | None:
        marks = [found.start() for found in _ITEM_START.finditer(self._text, first, last)]
        values = TextValues(self._text, first, marks[0] if marks else last)
        try:
            tier, promised = empty_tier(values), values.count()
        except Malformed as error:
            self._draft.report(f"a tier is left out: {error} ({values.place()})")
            return None
        size_place = values.place()
        items = self._marked_items(tier, [*marks, last]) if marks else self._unmarked_items(tier, values)
        self._item_count += len(items)
        if len(items) != promised:
            promise = counted(promised, tier.kind)
            self._draft.report(
                f"tier '{tier.name}' promises {promise} ({size_place}); {len(items):,} are read"
            )
        return replace(tier, items=tuple(items)) if items else filled_tier(tier, [])

    def _marked_items(self, tier: Tier, edges: list[int]) -> list[Item]:
        items, damaged = [], 0
        for span in pairwise(edges):
            values = TextValues(self._text, *span)
            try:
                item = values.item(tier.kind)
                if not values.at_end():
                    raise Malformed("more follows its label, which may hold a single quotation mark")
                items.append(item)
            except Malformed as error:
                # Finding a line's number takes a pass through the text.
                place = values.place() if (damaged := damaged + 1) <= MAX_PROBLEMS else ""
                self._draft.report(f"in tier '{tier.name}', one {tier.kind} is left out: {error} ({place})")
        return items

    def _unmarked_items(self, tier: Tier, values: TextValues) -> list[Item]:
        items = []
        try:
            while not values.at_end():
                items.append(values.item(tier.kind))
        except Malformed as error:
            self._draft.report(f"the rest of tier '{tier.name}' is left out: {error} ({values.place()})")
            del items[-1:]  # A stray quotation mark in its label shows only in what follows.
        return items
