"""The quick way through a TextGrid in the long or short form, laid out as Praat and most scripts do it.

Anything else is left to the general reader, which tests hold this one against.
"""

import math
import re
from itertools import repeat

from workbench.core.annotation import Annotation, Item, Tier

_WINDOW = 30_000
"""Characters taken at once. More would hold up the window's thread."""

_SPACE = r"[ \t\n]+"
_NUMBER = r"([-0-9][-+.e0-9]*)"
_COUNT = r"([0-9]{1,9})(?=[ \t\n])"
_STRING = r'"([^"]*(?:""[^"]*)*)"(?=[ \t\n])'


def _field(name: str, value: str) -> str:
    """The short form leaves out the name."""
    return f"{_SPACE}(?:{name} = |){value}"


_EXTENT = _field("xmin", _NUMBER) + _field("xmax", _NUMBER)
_FILE_HEAD = re.compile(
    rf'File type = "ooTextFile"{_SPACE}Object class = "TextGrid"{_EXTENT}'
    rf"{_SPACE}(?:tiers\? |)<exists>{_field('size', _COUNT)}(?:{_SPACE}item \[\]:|)"
)
_TIER_HEAD = re.compile(
    _field(rf"item ?\[[0-9]{{1,9}}\]:?{_SPACE}class", '"(IntervalTier|TextTier)"')
    + _field("name", _STRING)
    + _EXTENT
    + _field("(?:intervals|points): size", _COUNT)
)
_INDEX = rf" ?\[[0-9]{{1,9}}\]:?{_SPACE}"
_LABEL = _field("(?:text|mark)", _STRING)
# The last branch takes whatever else is met, so the matches follow one another without a gap.
_INTERVAL = re.compile(
    f"{_field(f'intervals{_INDEX}xmin', _NUMBER)}{_field('xmax', _NUMBER)}{_LABEL}|((?s:.+))"
)
_POINT = re.compile(f"{_field(f'points{_INDEX}(?:number|time)', _NUMBER)}(){_LABEL}|((?s:.+))")
_PARTS_PER_MATCH = 5


def regular_textgrid(text: str) -> Annotation | None:
    """The text must have plain line ends."""
    try:
        return _annotation(text if text.endswith("\n") else text + "\n")
    except ValueError:
        return None


def _annotation(text: str) -> Annotation | None:
    if not (head := _FILE_HEAD.match(text)):
        return None
    start, end, offset, tiers = float(head[1]), float(head[2]), head.end(), []
    for _ in range(int(head[3])):
        if not (found := _TIER_HEAD.match(text, offset)):
            return None
        kind, name, first, last, count = found.groups()
        is_interval, tier_start, tier_end = kind == "IntervalTier", float(first), float(last)
        items, offset = _items(text, found.end(), int(count), is_interval)
        if (is_interval and not items) or not math.isfinite(tier_start + tier_end):
            return None
        name = name.replace('""', '"')
        tiers.append(Tier(name, "interval" if is_interval else "point", tier_start, tier_end, tuple(items)))
    if text[offset:].strip() or not math.isfinite(start + end):
        return None
    return Annotation(start, end, tuple(tiers))


def _items(text: str, offset: int, count: int, is_interval: bool) -> tuple[list[Item], int]:
    """The items and the offset after them. Splitting yields all their fields without a loop in Python."""
    items: list[Item] = []
    while missing := count - len(items):
        window = text[offset : offset + _WINDOW]
        parts = (_INTERVAL if is_interval else _POINT).split(window, missing)
        rest = parts.pop()
        if parts and parts[-1]:
            rest = parts[-1]
            del parts[-_PARTS_PER_MATCH:]
        if not parts:
            raise ValueError("an irregular item")
        offset += len(window) - len(rest)
        firsts, lasts, labels = (
            parts[1::_PARTS_PER_MATCH],
            parts[2::_PARTS_PER_MATCH],
            parts[3::_PARTS_PER_MATCH],
        )
        starts = ends = list(map(float, firsts))
        if is_interval:
            ends = [*starts[1:], float(lasts[-1])] if firsts[1:] == lasts[:-1] else list(map(float, lasts))
        if not math.isfinite(sum(starts) + sum(ends)):
            raise ValueError("an endless time")
        if '"' in "".join(labels):
            labels = [label.replace('""', '"') for label in labels]
        # Item._make, less its check of the length.
        items += map(tuple.__new__, repeat(Item), zip(starts, ends, labels))  # noqa: B905 (a keyword is slow)
    return items, offset
