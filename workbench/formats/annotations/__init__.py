"""Reading and writing annotations in every format, by the file's name and first lines."""

import re
from contextlib import suppress
from enum import StrEnum
from pathlib import Path

from workbench.core.annotation import Annotation
from workbench.core.errors import FileError, naming
from workbench.formats.annotations.audacity import audacity_export, read_audacity
from workbench.formats.annotations.csv_table import csv_export, is_annotation_header, read_csv_annotation
from workbench.formats.annotations.label_files import read_esps, read_htk, read_timit
from workbench.formats.audio import Sound, SoundFacts
from workbench.formats.drafts import Reading
from workbench.formats.eaf import eaf_export, read_eaf
from workbench.formats.exports import Export
from workbench.formats.tables.reading import find_header
from workbench.formats.text import with_plain_line_ends
from workbench.formats.textgrid import recover_textgrid, textgrid_bytes

__all__ = [
    "ANNOTATION_SUFFIXES",
    "WRITTEN_FORMATS",
    "Format",
    "Reading",
    "annotation_export",
    "format_of",
    "is_annotation",
    "read_annotation",
    "written_format",
]


class Format(StrEnum):
    TEXTGRID = "Praat TextGrid"
    EAF = "ELAN file"
    TIMIT = "TIMIT labels"
    HTK = "HTK labels"
    ESPS = "ESPS labels"
    AUDACITY = "Audacity labels"
    TABLE = "CSV table"


_BY_SUFFIX = {
    ".textgrid": Format.TEXTGRID,
    ".eaf": Format.EAF,
    ".phn": Format.TIMIT,
    ".phones": Format.ESPS,
    ".esps": Format.ESPS,
    ".lab": None,
    ".rec": None,
    ".wrd": Format.TIMIT,
    ".words": Format.ESPS,
    ".txt": None,
    ".csv": None,
    ".tsv": None,
}
"""None where the name is also that of transcripts or other tables."""

ANNOTATION_SUFFIXES = tuple(_BY_SUFFIX)
"""Best first, for a recording that has several."""

WRITTEN_FORMATS = {
    ".TextGrid": Format.TEXTGRID,
    ".eaf": Format.EAF,
    ".txt": Format.AUDACITY,
    ".csv": Format.TABLE,
}

_LINE_READERS = {
    Format.TIMIT: read_timit,
    Format.HTK: read_htk,
    Format.ESPS: read_esps,
    Format.AUDACITY: read_audacity,
    Format.TABLE: read_csv_annotation,
}
_HEAD_BYTES = 4096
_TIME = r"-?\d+(?:[.,]\d*)?(?:[eE][-+]?\d+)?"
_ESPS_START = re.compile(rf"^#[ \t]*\n\s*{_TIME}(?:[ \t]+-?\d+)?(?!\S)", re.MULTILINE)
_AUDACITY_LINE = re.compile(rf" *{_TIME} *\t *{_TIME} *(?:\t|$)")
_HTK_LINE = re.compile(rf"\s*{_TIME}\s+({_TIME})(?!\S)")
_LONGEST_NUMBER_IN_PROSE = 4


def is_annotation(path: Path) -> bool:
    """Whether the file holds labels with times. A plain transcript does not."""
    try:
        return format_of(path) is not None
    except FileError:
        return False


def format_of(path: Path) -> Format | None:
    suffix = path.suffix.lower()
    if suffix not in _BY_SUFFIX or _BY_SUFFIX[suffix]:
        return _BY_SUFFIX.get(suffix)
    with naming(path, "read"):
        if path.exists() and not path.is_file():
            return None
        with path.open("rb") as file:
            content = file.read(_HEAD_BYTES)
    # Only ASCII tells the formats apart, and the head may end inside a character.
    head = with_plain_line_ends(content.replace(b"\0", b"").decode("ascii", "ignore"))
    lines = [line for line in head.split("\n") if line.strip()]
    if lines and '"ooTextFile' in lines[0] and '"TextGrid"' in head:
        return Format.TEXTGRID
    if suffix in (".lab", ".rec"):
        return Format.ESPS if _ESPS_START.search(head) else Format.HTK if _are_htk(lines) else None
    if find_header(head, is_annotation_header):
        return Format.TABLE
    return Format.AUDACITY if any(map(_AUDACITY_LINE.match, lines)) else None


def _are_htk(lines: list[str]) -> bool:
    """A transcript may begin with two numbers too, as in "19 20 and so on"."""
    ends = [found[1] for found in map(_HTK_LINE.match, lines) if found]
    if len(ends) == 1:
        return len(ends[0]) > _LONGEST_NUMBER_IN_PROSE or not ends[0].isdecimal()
    return 2 * len(ends) > len(lines)


def read_annotation(path: Path, sound: Path | None = None) -> Reading:
    """Read what can be read, or raise a `FileError` that says where the file is wrong.

    The sound gives TIMIT its sample rate, and all formats but TextGrids their duration.
    """
    found = format_of(path) or _refuse_unless_table(path)
    if found is Format.TEXTGRID:
        return recover_textgrid(path)
    facts = _facts(sound)
    draft = read_eaf(path, sound) if found is Format.EAF else _LINE_READERS[found](path, facts)
    return draft.finish(facts.duration_s if facts else None)


def _refuse_unless_table(path: Path) -> Format:
    """The reader of tables has more to say about what one lacks."""
    if path.suffix.lower() in (".csv", ".tsv") and path.is_file():
        return Format.TABLE
    is_text = path.suffix.lower() in _BY_SUFFIX
    cause = "it has no times, like a plain transcript" if is_text else "its name has an unknown ending"
    raise FileError(path, f"not an annotation: {cause}")


def _facts(sound: Path | None) -> SoundFacts | None:
    """A sound that cannot be read is reported by whoever needs its samples."""
    if sound:
        with suppress(FileError), Sound(sound) as opened:
            return opened.facts
    return None


def written_format(target: Path) -> Format:
    for suffix, found in WRITTEN_FORMATS.items():
        if suffix.lower() == target.suffix.lower():
            return found
    choices = ", ".join(f"{suffix} ({found})" for suffix, found in WRITTEN_FORMATS.items())
    raise FileError(target, f"the name must end in one of {choices}")


def annotation_export(annotation: Annotation, target: Path, sound: Path | None = None) -> Export:
    """The bytes for a file of this name, and what they lack. An ELAN file links to the sound."""
    match written_format(target):
        case Format.EAF:
            return eaf_export(annotation, target, sound)
        case Format.AUDACITY:
            return audacity_export(annotation)
        case Format.TABLE:
            return csv_export(annotation)
    return Export(textgrid_bytes(annotation), [])
