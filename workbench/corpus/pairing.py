"""Finding the recordings of a folder, and the TextGrid that belongs to each."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from workbench.core.errors import FileError, Problem, naming
from workbench.core.progress import Progress
from workbench.core.tokens import Recording
from workbench.formats.audio import SOUND_SUFFIXES, UNSUPPORTED_SOUND_SUFFIXES
from workbench.formats.textgrid import TEXTGRID_SUFFIX

MAX_FILES = 2_000_000

_SOUND_RANK = {suffix: rank for rank, suffix in enumerate(SOUND_SUFFIXES + UNSUPPORTED_SOUND_SUFFIXES)}


@dataclass(frozen=True)
class Corpus:
    path: Path
    """What was opened: the folder, or one file in it."""
    folder: Path
    recordings: tuple[Recording, ...]


def is_sound(path: Path) -> bool:
    return path.suffix.lower() in _SOUND_RANK


def is_textgrid(path: Path) -> bool:
    return path.suffix.lower() == TEXTGRID_SUFFIX


def find_corpus(path: Path, progress: Progress) -> Corpus:
    """Pair the files below a folder. A single sound or TextGrid gives a corpus of one recording."""
    progress.begin("Looking for recordings", 0)
    with naming(path, "opened"):
        path.stat()
        if path.is_dir():
            folder, files = path, list(_files_below(path, progress))
        else:
            folder, files = path.parent, _file_and_partners(path)

    namesakes: defaultdict[str, list[Path]] = defaultdict(list)
    for file in sorted(files):
        namesakes[_stem(file)].append(file)
    sound_folders = {name for file in files if is_sound(file) for name in file.parent.parts}
    recordings = [
        _recording(folder, sound, textgrid)
        for group in namesakes.values()
        for sound, textgrid in _pairs(group, sound_folders, progress)
    ]
    if not recordings:
        cause = "holds no recordings" if path.is_dir() else "is neither a recording nor the TextGrid of one"
        raise FileError(path, f"{cause} (WAV, FLAC, AIFF, Ogg or MP3)")
    return Corpus(path, folder, tuple(sorted(recordings, key=_reading_order)))


def _files_below(folder: Path, progress: Progress) -> Iterator[Path]:
    def report(error: OSError) -> None:
        progress.report(Problem(Path(error.filename), f"cannot be read ({error.strerror})"))

    visited, seen = set(), 0
    for parent, folders, names in os.walk(folder, onerror=report, followlinks=True):
        progress.check()
        if (real := os.path.realpath(parent)) in visited:
            folders.clear()
            continue
        visited.add(real)
        if (seen := seen + len(names)) > MAX_FILES:
            raise FileError(folder, f"holds more than {MAX_FILES:,} files; open a folder inside it")
        folders[:] = sorted(name for name in folders if not _is_hidden(name))
        files = (Path(parent, name) for name in names if not _is_hidden(name))
        yield from (file for file in files if is_sound(file) or is_textgrid(file))


def _file_and_partners(path: Path) -> list[Path]:
    if not is_sound(path) and not is_textgrid(path):
        return []
    is_partner = is_textgrid if is_sound(path) else is_sound
    return [
        path,
        *(file for file in path.parent.iterdir() if is_partner(file) and _stem(file) == _stem(path)),
    ]


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def plain_name(name: str) -> str:
    """As Windows and macOS compare names, so that a corpus pairs alike everywhere."""
    return unicodedata.normalize("NFC", name).casefold()


def _stem(path: Path) -> str:
    return plain_name(path.stem)


def _pairs(
    namesakes: list[Path], sound_folders: set[str], progress: Progress
) -> Iterator[tuple[Path, Path | None]]:
    """Pair files of one name: side by side, else in parallel folders, else wherever the only match is.

    Exact names go first, as SAMPA's "as" and "aS" are different recordings.
    """

    def belong(sound: Path, textgrid: Path) -> bool:
        """Speakers read the same list, so a TextGrid in the folder of one is never another's."""
        return sound_folders.intersection(textgrid.parent.parts) <= set(sound.parent.parts)

    sounds: dict[Path, Path] = {}
    for sound in sorted(filter(is_sound, namesakes), key=lambda file: _SOUND_RANK[file.suffix.lower()]):
        if (used := sounds.setdefault(sound.with_suffix(""), sound)) != sound:
            progress.report(Problem(sound, f"left out, as {used.name} has the same name"))
    lone_sounds, lone_textgrids = list(sounds.values()), list(filter(is_textgrid, namesakes))

    for place in (
        lambda file: file.with_suffix(""),
        lambda file: file.parent,
        lambda file: file.parent.name,
        lambda file: file.parent.parent,
        lambda file: None,
    ):
        places: defaultdict[object, tuple[list[Path], list[Path]]] = defaultdict(lambda: ([], []))
        for file in lone_sounds + lone_textgrids:
            places[place(file)][is_textgrid(file)].append(file)
        lone_sounds, lone_textgrids = [], []
        for sounds_here, textgrids_here in places.values():
            if len(sounds_here) == len(textgrids_here) == 1 and belong(sounds_here[0], textgrids_here[0]):
                yield sounds_here[0], textgrids_here[0]
            else:
                lone_sounds += sounds_here
                lone_textgrids += textgrids_here

    yield from ((sound, None) for sound in lone_sounds)
    if lone_sounds:
        cause = "it is unclear which recording this belongs to; put the TextGrid beside it"
    elif sounds:
        cause = "left out, as the recording of this name has another TextGrid"
    else:
        cause = "no recording has this name"
    progress.report(*(Problem(textgrid, cause) for textgrid in lone_textgrids))


def _recording(folder: Path, sound: Path, textgrid: Path | None) -> Recording:
    inside = Path(os.fsencode(sound.relative_to(folder)).decode(errors="replace"))
    return Recording(inside.as_posix(), sound, textgrid, inside.parts[0] if len(inside.parts) > 1 else None)


def _reading_order(recording: Recording) -> tuple[str, str]:
    """Speaker 2 before speaker 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), recording.name.casefold()), recording.name
