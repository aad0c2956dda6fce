"""Finding the recordings of a folder, and the annotation that belongs to each."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from workbench.core.errors import FileError, Problem, naming
from workbench.core.progress import Progress
from workbench.core.tokens import Recording
from workbench.formats.annotations import ANNOTATION_SUFFIXES, is_annotation
from workbench.formats.audio import SOUND_SUFFIXES
from workbench.formats.textgrid import TEXTGRID_SUFFIX

MAX_FILES = 2_000_000
SOUND_KINDS = "WAV, FLAC, AIFF, SPHERE, Ogg, MP3, m4a or video"

_RANK = {suffix: rank for rank, suffix in enumerate(SOUND_SUFFIXES + ANNOTATION_SUFFIXES)}
_TEXTGRID_RANK = _RANK[TEXTGRID_SUFFIX]
_TABLE_RANKS = (_RANK[".csv"], _RANK[".tsv"])
_DIGITS = re.compile(r"\d+")


@dataclass(frozen=True)
class Corpus:
    path: Path
    """What was opened: the folder, or one file in it."""
    folder: Path
    recordings: tuple[Recording, ...]


@dataclass(frozen=True, eq=False)
class _Folder:
    path: Path
    inside: str
    """The path within the corpus, with a slash after each part."""


class _File(NamedTuple):
    """Names are kept as text, since taking paths apart would be most of the work."""

    rank: int
    folder: _Folder
    stem: str
    name: str

    @property
    def path(self) -> Path:
        return self.folder.path / self.name

    @property
    def is_sound(self) -> bool:
        return self.rank < _TEXTGRID_RANK


_PLACES: tuple[Callable[[_File], object], ...] = (
    attrgetter("folder", "stem"),
    attrgetter("folder"),
    attrgetter("folder.path.name"),
    attrgetter("folder.path.parent"),
    lambda _: None,
)
"""Side by side, else in parallel folders, else wherever the only match is.

Exact names go first, as SAMPA's "as" and "aS" are different recordings.
"""


def is_sound(path: Path) -> bool:
    return path.suffix.lower() in SOUND_SUFFIXES


def is_textgrid(path: Path) -> bool:
    return path.suffix.lower() == TEXTGRID_SUFFIX


def plain_name(name: str) -> str:
    """As Windows and macOS compare names, so that a corpus pairs alike everywhere."""
    return unicodedata.normalize("NFC", name).casefold()


def sound_beside(annotation: Path) -> Path | None:
    sounds = [file for file in _namesakes(annotation) if file.is_sound]
    return min(sounds, key=lambda file: (file.stem != annotation.stem, file.rank)).path if sounds else None


def textgrid_of(recording: Recording) -> Path:
    """Where its TextGrid is, or will be. An annotation in another format is never written to."""
    path = recording.annotation or recording.sound
    return path if is_textgrid(path) else path.with_suffix(".TextGrid")


def find_corpus(path: Path, progress: Progress) -> Corpus:
    """Pair the files below a folder. A single sound or annotation gives a corpus of one recording."""
    progress.begin("Looking for recordings", 0)
    with naming(path, "opened"):
        path.stat()
        if path.is_dir():
            folder, files = path, list(_files_below(path, progress))
        else:
            folder, files = path.parent, _file_and_partners(path)

    namesakes: defaultdict[str, list[_File]] = defaultdict(list)
    for file in sorted(files, key=attrgetter("rank")):
        namesakes[plain_name(file.stem)].append(file)
    with_sound = {file.folder for file in files if file.is_sound}
    sound_folders = {name for each in with_sound for name in each.path.parts}
    recordings = [
        _recording(sound, annotation)
        for group in namesakes.values()
        for sound, annotation in _pairs(group, sound_folders, progress)
    ]
    if not recordings:
        cause = "holds no recordings" if path.is_dir() else "is neither a recording nor the annotation of one"
        raise FileError(path, f"{cause} ({SOUND_KINDS})")
    return Corpus(path, folder, tuple(sorted(recordings, key=_reading_order)))


def _files_below(top: Path, progress: Progress) -> Iterator[_File]:
    def report(error: OSError) -> None:
        progress.report(Problem(Path(error.filename), f"cannot be read ({error.strerror})"))

    visited, seen = set(), 0
    for parent, folders, names in os.walk(top, onerror=report, followlinks=True):
        progress.check()
        if (real := os.path.realpath(parent)) in visited:
            folders.clear()
            continue
        visited.add(real)
        if (seen := seen + len(names)) > MAX_FILES:
            raise FileError(top, f"holds more than {MAX_FILES:,} files; open a folder inside it")
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name != "__MACOSX")
        path = Path(parent)
        folder = _Folder(path, "".join(f"{part}/" for part in path.parts[len(top.parts) :]))
        yield from _files(folder, [name for name in names if not name.startswith(".")])


def _files(folder: _Folder, names: list[str]) -> Iterator[_File]:
    for name in sorted(names):
        stem, dot, ending = name.rpartition(".")
        if (rank := _RANK.get(dot + ending.lower())) is not None:
            yield _File(rank, folder, stem, name)


def _namesakes(path: Path) -> list[_File]:
    with naming(path.parent, "opened"):
        files = _files(_Folder(path.parent, ""), [file.name for file in path.parent.iterdir()])
    stem = plain_name(path.stem)
    return [file for file in files if plain_name(file.stem) == stem]


def _file_and_partners(path: Path) -> list[_File]:
    if not is_sound(path) and not is_annotation(path):
        return []
    name = plain_name(path.name)
    files = _namesakes(path)
    own = [file for file in files if file.name == path.name] or [
        f for f in files if plain_name(f.name) == name
    ]
    return own[:1] + [file for file in files if file.is_sound != is_sound(path)]


def _pairs(
    namesakes: list[_File], sound_folders: set[str], progress: Progress
) -> Iterator[tuple[_File, _File | None]]:
    """The files come best first. Each kind of annotation gets only the sounds that better kinds left."""
    sounds: dict[tuple[_Folder, str], _File] = {}
    for sound in (file for file in namesakes if file.is_sound):
        if (used := sounds.setdefault((sound.folder, sound.stem), sound)) is not sound:
            progress.report(Problem(sound.path, f"left out, as {used.name} has the same name"))
    lone_sounds, unpaired = list(sounds.values()), list[_File]()
    for rank, kind in groupby((file for file in namesakes if not file.is_sound), attrgetter("rank")):
        if rank == _TEXTGRID_RANK or lone_sounds or not sounds:
            annotations = [file for file in kind if rank == _TEXTGRID_RANK or is_annotation(file.path)]
            pairs, lone_sounds, left = _match(lone_sounds, annotations, sound_folders)
            unpaired += left
            yield from pairs
    yield from ((sound, None) for sound in lone_sounds)

    if lone_sounds:
        cause = "it is unclear which recording this belongs to; put it beside that"
    elif sounds:
        cause = "left out, as the recording of this name has another TextGrid"
    else:
        cause = "no recording has this name"
    for file in unpaired:
        # A table may be about the whole corpus, and other formats are often kept beside their TextGrids.
        if file.rank == _TEXTGRID_RANK or (file.rank not in _TABLE_RANKS and (lone_sounds or not sounds)):
            progress.report(Problem(file.path, cause))


def _match(
    sounds: list[_File], annotations: list[_File], sound_folders: set[str]
) -> tuple[list[tuple[_File, _File]], list[_File], list[_File]]:
    """The pairs, then the sounds and the annotations that are left."""

    def belong(sound: _Folder, annotation: _Folder) -> bool:
        """Speakers read the same list, so an annotation in the folder of one is never another's."""
        return sound is annotation or sound_folders.intersection(annotation.path.parts) <= set(
            sound.path.parts
        )

    pairs = []
    for place in _PLACES:
        if not sounds or not annotations:
            break
        places: defaultdict[object, tuple[list[_File], list[_File]]] = defaultdict(lambda: ([], []))
        for side, files in enumerate((sounds, annotations)):
            for file in files:
                places[place(file)][side].append(file)
        sounds, annotations = [], []
        for here, partners in places.values():
            if len(here) == len(partners) == 1 and belong(here[0].folder, partners[0].folder):
                pairs.append((here[0], partners[0]))
            else:
                sounds += here
                annotations += partners
    return pairs, sounds, annotations


def _recording(sound: _File, annotation: _File | None) -> Recording:
    name = os.fsencode(sound.folder.inside + sound.name).decode(errors="replace")
    speaker = name.partition("/")[0] if sound.folder.inside else None
    return Recording(name, sound.path, annotation.path if annotation else None, speaker)


def _reading_order(recording: Recording) -> tuple[str, str]:
    """Speaker 2 before speaker 10."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(12), recording.name.casefold()), recording.name
