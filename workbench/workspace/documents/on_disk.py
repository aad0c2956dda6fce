"""A TextGrid as its file last held it, and saving over it without losing anyone's work."""

from dataclasses import dataclass, field, replace
from itertools import count
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from workbench.core.annotation import Annotation, interval_tier
from workbench.core.errors import FileError, naming
from workbench.corpus.pairing import is_sound
from workbench.formats.textgrid import Style, parse_textgrid, textgrid_bytes, textgrid_content
from workbench.store.digests import change_stamp
from workbench.store.safe_write import check_writable, write_safely
from workbench.store.versions import keep_version

_FIRST_TIERS = ("words", "phones")


class Source(NamedTuple):
    """Where a document comes from. The paths are absolute."""

    textgrid: Path
    sound: Path
    corpus: Path
    duration_s: float


@dataclass(frozen=True)
class OnDisk:
    content: bytes | None
    """None if there is no file, or it cannot be reached."""
    annotation: Annotation
    style: Style = field(default_factory=Style)
    problem: str = ""
    """Why the file could not be read. The annotation then holds what could be recovered, if anything."""


class Saved(NamedTuple):
    on_disk: OnDisk
    rival: Path | None
    """Where another program's changes to the file were put."""


def stamp_of(path: Path) -> str:
    try:
        return change_stamp(path)
    except FileError:
        return ""


def load(source: Source, known: OnDisk | None = None) -> OnDisk:
    content = None
    try:
        content = _content_if_any(source.textgrid)
        return known if known and content and content == known.content else interpret(content, source)
    except FileError as error:
        return OnDisk(content, Annotation(0, source.duration_s, ()), problem=str(error))


def interpret(content: bytes | None, source: Source) -> OnDisk:
    """With no file, empty tiers stand ready."""
    if content is None:
        tiers = tuple(interval_tier(name, 0, source.duration_s, []) for name in _FIRST_TIERS)
        return OnDisk(None, Annotation(0, source.duration_s, tiers))
    annotation, style = parse_textgrid(content, source.textgrid)
    return OnDisk(content, in_order(annotation), style)


def in_order(annotation: Annotation) -> Annotation:
    """Items by time, as Praat puts them."""
    by_time = attrgetter("start", "end")
    return replace(
        annotation,
        tiers=tuple(replace(tier, items=tuple(sorted(tier.items, key=by_time))) for tier in annotation.tiers),
    )


def save(path: Path, annotation: Annotation, known: OnDisk) -> Saved:
    """Keep the file as a version and replace it. If it is not as we knew it, it also stays in its folder."""
    check_writable(path)
    content, rival = textgrid_bytes(annotation, known.style), None
    if (present := _content_if_any(path)) != content:
        if present is not None:
            keep_version(path)
            if present != known.content:
                rival = _set_aside(path, present)
        write_safely(path, content)
    return Saved(OnDisk(content, annotation, known.style), rival)


def save_copy(path: Path, annotation: Annotation, style: Style) -> None:
    if is_sound(path.resolve()):
        raise FileError(path, "this is the name of a recording; choose another")
    check_writable(path)
    if path.exists():
        keep_version(path)
    write_safely(path, textgrid_bytes(annotation, style))


def _content_if_any(path: Path) -> bytes | None:
    with naming(path, "read"):
        return textgrid_content(path) if path.exists() else None


def _set_aside(path: Path, content: bytes) -> Path:
    names = (path.with_stem(f"{path.stem} (other version {number})") for number in count(1))
    place = next(name for name in names if _content_if_any(name) in (None, content))
    write_safely(place, content)
    return place
