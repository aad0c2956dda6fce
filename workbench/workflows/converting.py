"""Writing an annotation in another format, knowing beforehand what that costs."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from workbench.core.annotation import Annotation
from workbench.core.errors import FileError, Problem, naming
from workbench.corpus.pairing import is_sound, sound_beside
from workbench.formats.annotations import (
    Format,
    Reading,
    annotation_export,
    format_of,
    read_annotation,
    written_format,
)
from workbench.formats.eaf import MEDIA_LINKS
from workbench.formats.text import file_content
from workbench.formats.textgrid import MAX_TEXTGRID_BYTES, irregularities
from workbench.store.safe_write import check_writable, write_safely
from workbench.store.versions import keep_version


@dataclass(frozen=True)
class Conversion:
    """A file that is ready to be written."""

    target: Path
    format: Format
    content: bytes
    losses: list[str]
    """What the source holds and the target will not."""
    problems: list[Problem]
    """What is wrong with the source."""
    replaces: bool

    def write(self) -> Path | None:
        """Returns where the file that it replaced was kept, if there was one."""
        kept = keep_version(self.target) if _differs(self.target, self.content) else None
        write_safely(self.target, self.content)
        return kept


def plan_conversion(source: Path, target: Path, sound: Path | None = None) -> Conversion:
    """Read any annotation file and prepare the target. Without a sound, one of the same name is used."""
    with naming(source, "read"):
        source.stat()
    sound = sound or sound_beside(source)
    _check_target(source, target, sound)
    reading = read_annotation(source, sound)
    return _plan(reading.annotation, reading, source, target, sound)


def plan_export(annotation: Annotation, source: Path, target: Path, sound: Path) -> Conversion:
    """The same for an annotation in hand, which came from `source` and may have been edited since."""
    _check_target(source, target, sound)
    reading = read_annotation(source, sound) if source.exists() else Reading(annotation, [], [])
    return _plan(annotation, reading, source, target, sound)


def _plan(
    annotation: Annotation, read: Reading, source: Path, target: Path, sound: Path | None
) -> Conversion:
    kind = written_format(target)
    is_alike = source.suffix.lower() == target.suffix.lower() and format_of(source) is kind
    if is_alike and read.dropped and annotation == read.annotation:
        content, losses = file_content(source, MAX_TEXTGRID_BYTES), list[str]()
    else:
        content, losses = annotation_export(annotation, target, sound)
        losses = read.dropped + losses
    problems = read.problems + irregularities(source, annotation)
    return Conversion(target, kind, content, losses, problems, _differs(target, content))


def _check_target(source: Path, target: Path, sound: Path | None) -> None:
    written_format(target)
    check_writable(target)
    if is_sound(target.resolve()):
        raise FileError(target, "this is a link to a recording; choose another name")
    if target.resolve() == source.resolve() or (
        target.exists() and source.exists() and target.samefile(source)
    ):
        raise FileError(target, "this is the annotation's own file; choose another name")
    if target.stem.casefold() == source.stem.casefold() and (richer := _irreplaceable(source, target, sound)):
        raise FileError(target, f"left as it is, because it holds {richer}; choose another name")


def _irreplaceable(source: Path, target: Path, sound: Path | None) -> str:
    """A namesake may be what the source was made from: its transcript, or an original that holds more."""
    if not target.exists() or not target.stat().st_size:
        return ""
    if format_of(target) is None:
        return "something other than labels with times"
    with suppress(FileError):
        more = [each for each in read_annotation(target, sound).dropped if each != MEDIA_LINKS]
        if more and source.suffix.lower() != target.suffix.lower():
            return f"more than {source.name} can ({'; '.join(more)})"
    return ""


def _differs(target: Path, content: bytes) -> bool:
    with naming(target, "read"):
        size = target.stat().st_size if target.exists() else 0
        return size > 0 and (size != len(content) or target.read_bytes() != content)
