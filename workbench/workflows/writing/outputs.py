"""Writing a table, model or task where the user says, without costing them another file."""

import filecmp
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import BinaryIO

from workbench.core.errors import FileError
from workbench.corpus.pairing import is_sound, plain_name
from workbench.formats.annotations import Format, format_of, is_annotation
from workbench.store.safe_write import check_writable, replacing
from workbench.store.versions import keep_version


@dataclass
class Output:
    file: BinaryIO
    kept: Path | None = None
    """Once written: the copy of a different file that had this name."""


def free_path(folder: Path, stem: str, *suffixes: str) -> Path:
    """A name to suggest, with the first suffix, numbered until it is free with any of them."""
    taken = {plain_name(path.name) for path in folder.glob("*")}
    stems = (f"{stem} {number}" if number > 1 else stem for number in count(1))
    free = (each for each in stems if taken.isdisjoint(plain_name(each + suffix) for suffix in suffixes))
    return folder / (next(free) + suffixes[0])


def check_output(path: Path) -> None:
    if any(is_sound(name) or _is_users_annotation(name) for name in (path, path.resolve())):
        raise FileError(path, "this is the name of a recording or annotation; choose another")
    check_writable(path)


def _is_users_annotation(path: Path) -> bool:
    """Our own tables of tokens read as annotations too, and may be replaced."""
    return is_annotation(path) and format_of(path) is not Format.TABLE


@contextmanager
def writing_output(path: Path) -> Iterator[Output]:
    check_output(path)
    with replacing(path) as file:
        output = Output(file)
        yield output
        file.flush()
        if path.exists() and path.stat().st_size and not filecmp.cmp(path, file.name, shallow=False):
            output.kept = keep_version(path)
