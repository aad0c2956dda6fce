"""From an annotation to a TextGrid's bytes. Every time reads back to the same number."""

import heapq
import struct
from collections.abc import Iterator
from itertools import islice, repeat

from workbench.core.annotation import Annotation, Item, Tier
from workbench.formats.textgrid.style import CHRONOLOGICAL, Style, encode
from workbench.formats.textgrid.values import BINARY_SIGNATURE, UTF16_FOLLOWS

_CLASS_NAMES = {"interval": "IntervalTier", "point": "TextTier"}
_HEADER = 'File type = "ooTextFile"\nObject class = "TextGrid"\n'
_LINES_PER_JOIN = 10_000


def textgrid_bytes(annotation: Annotation, style: Style | None = None) -> bytes:
    """By default in the long form and UTF-8, which is also used where the style cannot hold a label."""
    style = style or Style()
    if style.form == "binary":
        if all(len(text) < UTF16_FOLLOWS for text in _texts(annotation)):
            return b"".join(_binary(annotation))
        style = Style()
    lines = {"long": _long, "short": _short, "chronological": _chronological}[style.form](annotation)
    # One join of a long file would hold up the window's thread.
    blocks = iter(lambda: "\n".join(islice(lines, _LINES_PER_JOIN)), "")
    return encode("\n".join([*blocks, ""]), style)


def _long(annotation: Annotation) -> Iterator[str]:
    yield _HEADER
    yield f"xmin = {_time(annotation.start)} \nxmax = {_time(annotation.end)} "
    yield f"tiers? <exists> \nsize = {len(annotation.tiers)} \nitem []: "
    for place, tier in enumerate(annotation.tiers, 1):
        items, names = (
            ("intervals", ("xmin", "xmax", "text"))
            if tier.kind == "interval"
            else ("points", ("number", "mark"))
        )
        yield f"    item [{place}]:"
        for name, value in zip(("class", "name", "xmin", "xmax"), _tier_values(tier), strict=True):
            yield f"        {name} = {value} "
        yield f"        {items}: size = {len(tier.items)} "
        template = f"        {items} [{{}}]:" + "".join(f"\n            {name} = {{}} " for name in names)
        for number, item in enumerate(tier.items, 1):
            yield template.format(number, *_item_values(tier, item))


def _short(annotation: Annotation) -> Iterator[str]:
    yield from (
        _HEADER,
        _time(annotation.start),
        _time(annotation.end),
        "<exists>",
        str(len(annotation.tiers)),
    )
    for tier in annotation.tiers:
        yield from (*_tier_values(tier), str(len(tier.items)))
        for item in tier.items:
            yield from _item_values(tier, item)


def _chronological(annotation: Annotation) -> Iterator[str]:
    tiers = annotation.tiers
    yield _quoted(CHRONOLOGICAL)
    yield f"{_time(annotation.start)} {_time(annotation.end)}   ! Time domain."
    yield f"{len(tiers)}   ! Number of tiers."
    for tier in tiers:
        yield " ".join(_tier_values(tier))
    numbered = [zip(tier.items, repeat(number)) for number, tier in enumerate(tiers, 1)]
    for item, number in heapq.merge(*numbered, key=lambda entry: entry[0].start):
        tier = tiers[number - 1]
        *times, label = _item_values(tier, item)
        yield f"\n! {' '.join(tier.name.split())}:\n{number} {' '.join(times)}\n    {label}"


def _tier_values(tier: Tier) -> tuple[str, ...]:
    return _quoted(_CLASS_NAMES[tier.kind]), _quoted(tier.name), _time(tier.start), _time(tier.end)


def _item_values(tier: Tier, item: Item) -> tuple[str, ...]:
    if tier.kind == "interval":
        return _time(item.start), _time(item.end), _quoted(item.label)
    return _time(item.start), _quoted(item.label)


def _time(seconds: float) -> str:
    return repr(float(seconds)).removesuffix(".0")


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _texts(annotation: Annotation) -> Iterator[str]:
    for tier in annotation.tiers:
        yield tier.name
        yield from (item.label for item in tier.items)


def _binary(annotation: Annotation) -> Iterator[bytes]:
    yield BINARY_SIGNATURE + _binary_class("TextGrid")
    yield struct.pack(">dd?i", annotation.start, annotation.end, True, len(annotation.tiers))
    for tier in annotation.tiers:
        yield _binary_class(_CLASS_NAMES[tier.kind]) + _binary_text(tier.name)
        yield struct.pack(">ddi", tier.start, tier.end, len(tier.items))
        for start, end, label in tier.items:
            times = struct.pack(">dd", start, end) if tier.kind == "interval" else struct.pack(">d", start)
            yield times + _binary_text(label)


def _binary_class(name: str) -> bytes:
    return bytes([len(name)]) + name.encode()


def _binary_text(text: str) -> bytes:
    if text.isascii():
        return struct.pack(">H", len(text)) + text.encode()
    return struct.pack(">HH", UTF16_FOLLOWS, len(text)) + text.encode("utf-16-be")
