"""From an annotation to an EAF file of independent tiers."""

import mimetypes
import os
import re
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from workbench.core.annotation import Annotation, Tier
from workbench.core.wording import counted
from workbench.formats.eaf.document import EXTENT_PROPERTY
from workbench.formats.exports import Export, distinct_names, marked_items, own_extents

_TYPE = "default-lt"
_SCHEMA = {
    "xmlns:xsi": "http://www.w3.org/2001/XMLSchema-instance",
    "xsi:noNamespaceSchemaLocation": "http://www.mpi.nl/tools/elan/EAFv3.0.xsd",
}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_EXACT_WITHIN_MS = 1e-6

_ROUNDED = "times finer than a millisecond, in {}: they are rounded"
_POINT = "points and intervals shorter than a millisecond, in {}: they are made to last one"
_MOVED = "overlaps and times before 0, in {}: they start later"
_CONTROL = "control characters, in {}: they become spaces"


class _Aligned(NamedTuple):
    start_ms: int
    end_ms: int
    label: str


def eaf_export(annotation: Annotation, target: Path, sound: Path | None) -> Export:
    losses, changes = own_extents(annotation), Counter[str]()
    if annotation.start:
        losses.append(f"the start at {annotation.start:g} s: ELAN's time starts at 0")
    names = distinct_names([_xml_text(tier.name, changes) for tier in annotation.tiers], losses)
    tiers = [_aligned(tier, changes) for tier in annotation.tiers]
    losses += [change.format(counted(labels, "label")) for change, labels in changes.items() if labels]

    now = datetime.now(UTC).isoformat(timespec="seconds")
    root = Element("ANNOTATION_DOCUMENT", _SCHEMA, AUTHOR="", DATE=now, FORMAT="3.0", VERSION="3.0")
    header = SubElement(root, "HEADER", MEDIA_FILE="", TIME_UNITS="milliseconds")
    if sound:
        _link(header, sound.absolute(), target.absolute())
    SubElement(header, "PROPERTY", NAME="lastUsedAnnotationId").text = str(sum(map(len, tiers)))
    SubElement(header, "PROPERTY", NAME=EXTENT_PROPERTY).text = repr(float(annotation.end))
    _add_tiers(root, dict(zip(names, tiers, strict=True)))
    SubElement(
        root, "LINGUISTIC_TYPE", GRAPHIC_REFERENCES="false", LINGUISTIC_TYPE_ID=_TYPE, TIME_ALIGNABLE="true"
    )
    indent(root, "    ")
    # A bare carriage return would be read back as a line feed.
    return Export(tostring(root, "UTF-8", xml_declaration=True).replace(b"\r", b"&#13;") + b"\n", losses)


def _aligned(tier: Tier, changes: Counter[str]) -> list[_Aligned]:
    """ELAN's annotations last whole milliseconds, and those of one tier never overlap."""
    aligned, reached = [], 0
    for item in sorted(marked_items(tier), key=lambda item: item.start):
        start, end = round(item.start * 1000), round(item.end * 1000)
        changes[_ROUNDED] += (
            max(abs(start - item.start * 1000), abs(end - item.end * 1000)) > _EXACT_WITHIN_MS
        )
        changes[_POINT] += end <= start
        changes[_MOVED] += start < reached
        start = max(start, reached)
        reached = max(end, start + 1)
        aligned.append(_Aligned(start, reached, _xml_text(item.label, changes)))
    return aligned


def _xml_text(text: str, changes: Counter[str]) -> str:
    text, replaced = _NOT_IN_XML.subn(" ", text)
    changes[_CONTROL] += bool(replaced)
    return text


def _link(header: Element, sound: Path, target: Path) -> None:
    kind = mimetypes.guess_type(sound.name)[0] or "audio/*"
    media = SubElement(header, "MEDIA_DESCRIPTOR", MEDIA_URL=sound.as_uri(), MIME_TYPE=kind)
    with suppress(ValueError):  # Windows has no relative path to another drive.
        relative = Path(os.path.relpath(sound, target.parent)).as_posix()
        media.set("RELATIVE_MEDIA_URL", "./" * (relative[:3] != "../") + quote(os.fsencode(relative)))


def _add_tiers(root: Element, tiers: dict[str, list[_Aligned]]) -> None:
    order, numbers = SubElement(root, "TIME_ORDER"), count(1)
    edges: list[tuple[int, Element, str]] = []
    for name, items in tiers.items():
        tier = SubElement(root, "TIER", LINGUISTIC_TYPE_REF=_TYPE, TIER_ID=name)
        for item in items:
            holder = SubElement(tier, "ANNOTATION")
            aligned = SubElement(holder, "ALIGNABLE_ANNOTATION", ANNOTATION_ID=f"a{next(numbers)}")
            SubElement(aligned, "ANNOTATION_VALUE").text = item.label
            edges += [(item.start_ms, aligned, "TIME_SLOT_REF1"), (item.end_ms, aligned, "TIME_SLOT_REF2")]
    for slot, (time_ms, aligned, reference) in enumerate(sorted(edges, key=lambda edge: edge[0]), 1):
        SubElement(order, "TIME_SLOT", TIME_SLOT_ID=f"ts{slot}", TIME_VALUE=str(time_ms))
        aligned.set(reference, f"ts{slot}")
