"""From a TextGrid file to an annotation, keeping every item as written."""

import re
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from workbench.core.annotation import Annotation, Item, Tier
from workbench.core.errors import FileError, Problem
from workbench.core.wording import counted
from workbench.formats.text import file_content, with_plain_line_ends
from workbench.formats.textgrid.regular import regular_textgrid
from workbench.formats.textgrid.style import CHRONOLOGICAL, Style, decode
from workbench.formats.textgrid.values import BINARY_SIGNATURE, BinaryValues, Malformed, TextValues, Values

TEXTGRID_SUFFIX = ".textgrid"
MAX_TEXTGRID_BYTES = 200_000_000

_HEAD_LENGTH = 4096
_LONG_FORM = re.compile(r"\sxmin\s*=")


def read_textgrid(path: Path) -> Annotation:
    """Read a TextGrid in any of Praat's forms, or raise a `FileError` that says where it is wrong."""
    return parse_textgrid(textgrid_content(path), path)[0]


def textgrid_content(path: Path) -> bytes:
    return file_content(path, MAX_TEXTGRID_BYTES)


def parse_textgrid(content: bytes, path: Path) -> tuple[Annotation, Style]:
    """What a file's bytes say, and how they say it. The path is only for messages."""
    if not content:
        raise FileError(path, "the file is empty")
    values: Values
    try:
        if content.startswith(BINARY_SIGNATURE):
            values = BinaryValues(content)
            return _tier_by_tier(values), Style("binary")
        text, style = decode(content)
        values = TextValues(text := with_plain_line_ends(text))
        if CHRONOLOGICAL not in text[:_HEAD_LENGTH] and "ooTextFile" not in text[:_HEAD_LENGTH]:
            raise FileError(path, "not a TextGrid: it lacks Praat's first line")
        if values.text() == CHRONOLOGICAL:
            return _chronological(values), replace(style, form="chronological")
        is_long = _LONG_FORM.search(text, 0, _HEAD_LENGTH)
        annotation = regular_textgrid(text) or _tier_by_tier(values)
        return annotation, replace(style, form="long" if is_long else "short")
    except Malformed as error:
        raise FileError(path, f"not a valid TextGrid: {error} ({values.place()})") from None


def irregularities(path: Path, annotation: Annotation) -> list[Problem]:
    """What Praat's editor would not have made, though the file can be read."""
    found = []
    for tier in annotation.tiers:
        if tier.kind == "interval":
            steps = [after.start - before.end for before, after in pairwise(tier.items)]
            counts = {
                "gap": sum(step > 0 for step in steps),
                "overlap": sum(step < 0 for step in steps),
                "zero-length interval": sum(item.end == item.start for item in tier.items),
                "reversed interval": sum(item.end < item.start for item in tier.items),
            }
            found += [
                Problem(path, f"tier '{tier.name}' has {counted(count, noun)}")
                for noun, count in counts.items()
                if count
            ]
    return found


def _tier_by_tier(values: Values) -> Annotation:
    if (kind := values.class_name()) != "TextGrid":
        raise Malformed(f"it holds a Praat '{kind[:30]}'")
    start, end = values.time(), values.time()
    tiers = []
    for _ in range(values.count() if values.exists() else 0):
        tier = empty_tier(values)
        try:
            tiers.append(filled_tier(tier, [values.item(tier.kind) for _ in range(values.count())]))
        except Malformed as error:
            raise Malformed(f"in tier '{tier.name}', {error}") from None
    if not values.at_end():
        raise Malformed("it holds more tiers or intervals than its 'size' lines say")
    return Annotation(start, end, tuple(tiers))


def _chronological(values: Values) -> Annotation:
    start, end = values.time(), values.time()
    tiers = [empty_tier(values) for _ in range(values.count())]
    items: list[list[Item]] = [[] for _ in tiers]
    while not values.at_end():
        number = values.count()
        if not 1 <= number <= len(tiers):
            raise Malformed(f"there is no tier {number}")
        items[number - 1].append(values.item(tiers[number - 1].kind))
    return Annotation(start, end, tuple(map(filled_tier, tiers, items)))


def empty_tier(values: Values) -> Tier:
    kind = values.class_name()
    if kind not in ("IntervalTier", "TextTier"):
        raise Malformed(f"'{kind[:30]}' is not a kind of tier")
    name, start, end = values.text(), values.time(), values.time()
    return Tier(name, "interval" if kind == "IntervalTier" else "point", start, end, ())


def filled_tier(tier: Tier, items: list[Item]) -> Tier:
    if not items and tier.kind == "interval":
        items = [Item(tier.start, tier.end, "")]  # As in Praat, such a tier always has an interval.
    return replace(tier, items=tuple(items))
