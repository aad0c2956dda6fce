"""Which file of one person is which of the other. Neither needs to have the sounds."""

import os
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from workbench.core.errors import FileError, Problem
from workbench.core.progress import Progress
from workbench.corpus.pairing import MAX_FILES, find_corpus, is_sound, plain_name, sound_beside
from workbench.formats.annotations import ANNOTATION_SUFFIXES, is_annotation


class File(NamedTuple):
    name: str
    """Its path within what was given."""
    path: Path
    sound: Path | None
    """Labels that count samples need its rate."""

    @property
    def stem(self) -> PurePosixPath:
        return PurePosixPath(self.name).with_suffix("")


_KEYS: tuple[Callable[[File], str], ...] = (
    lambda file: str(file.stem),
    lambda file: plain_name(str(file.stem)),
    lambda file: plain_name("/".join(file.stem.parts[-2:])),
    lambda file: plain_name(file.stem.name),
)
"""The same place, else the same name wherever it is the only one."""


def file_pairs(first: Path, second: Path | None, progress: Progress) -> list[tuple[File, File]]:
    """Without `second`, each file goes with itself. Two single files go together whatever their names."""
    ours = _annotations(first, second, progress)
    if second is None:
        return [(file, file) for file in ours]
    theirs = _annotations(second, first, progress)
    if not (first.is_dir() or second.is_dir()):
        return [(ours[0], theirs[0])]
    partner: dict[File, File] = {}
    for key in _KEYS:
        taken = set(partner.values())
        sides: defaultdict[str, tuple[list[File], list[File]]] = defaultdict(lambda: ([], []))
        for side, files in enumerate(
            ([f for f in ours if f not in partner], [f for f in theirs if f not in taken])
        ):
            for file in files:
                sides[key(file)][side].append(file)
        partner |= {own[0]: others[0] for own, others in sides.values() if len(own) == len(others) == 1}
    if not partner:
        raise FileError(second, f"none of its annotations can be paired by name with one of {first}")
    if first.is_dir() and second.is_dir():
        for files, paired, other in ((ours, set(partner), second), (theirs, set(partner.values()), first)):
            cause = f"left out, as it has no single namesake in {other}"
            progress.report(*(Problem(file.path, cause) for file in files if file not in paired))
    return [(file, partner[file]) for file in ours if file in partner]


def _annotations(path: Path, other: Path | None, progress: Progress) -> list[File]:
    if not path.exists():
        raise FileError(path, "no such file or folder")
    if path.is_dir():
        if files := _below(path, other and other.resolve(), progress):
            return files
        raise FileError(path, "holds no TextGrids or other annotations")
    if not is_sound(path):
        return [File(_name(path), path, sound_beside(path))]
    if annotation := find_corpus(path, progress).recordings[0].annotation:
        return [File(_name(annotation), annotation, path)]
    raise FileError(path, "has no TextGrid of the same name")


def _name(path: Path) -> str:
    """With its folder, which tells apart the namesakes of different speakers."""
    return f"{path.absolute().parent.name}/{path.name}".lstrip("/")


def _below(top: Path, other: Path | None, progress: Progress) -> list[File]:
    """The best annotation of each name. The other person's folder may lie inside, and is passed over."""
    files, seen = [], 0
    for place, folders, names in os.walk(top):
        progress.check()
        if (seen := seen + len(names)) > MAX_FILES:
            raise FileError(top, f"holds more than {MAX_FILES:,} files")
        folder = Path(place)
        folders[:] = sorted(each for each in folders if each[0] != "." and (folder / each).resolve() != other)
        paths = [folder / name for name in sorted(names) if name[0] != "."]
        sounds = {path.stem: path for path in paths if is_sound(path)}
        best: dict[str, Path] = {}
        candidates = (path for path in paths if path.suffix.lower() in ANNOTATION_SUFFIXES)
        for path in sorted(candidates, key=lambda path: ANNOTATION_SUFFIXES.index(path.suffix.lower())):
            if path.stem not in best and is_annotation(path):
                best[path.stem] = path
        files += [
            File(path.relative_to(top).as_posix(), path, sounds.get(stem))
            for stem, path in sorted(best.items())
        ]
    return files
