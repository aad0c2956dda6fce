"""Failures that a user can understand and act on."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path


class PhonotopeError(Exception):
    """A failure whose message is written for the user and is shown without a traceback."""


class FileError(PhonotopeError):
    """A file that cannot be read or written."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(path, cause)
        self.path = path
        self.cause = cause

    def __str__(self) -> str:
        return str(self.problem)

    @property
    def problem(self) -> "Problem":
        return Problem(self.path, self.cause)


class Cancelled(Exception):
    """The user stopped the work, or a newer request replaced it."""


@dataclass(frozen=True)
class Problem:
    """Something wrong with one file that does not stop the work on the others."""

    path: Path
    cause: str

    def __str__(self) -> str:
        return f"{self.path}: {self.cause}"


@contextmanager
def naming(path: Path, action: str) -> Iterator[None]:
    """Turn the system's complaint about a file into one that names it: "cannot be read (no such file)"."""
    try:
        yield
    except OSError as error:
        raise FileError(path, f"cannot be {action} ({(error.strerror or str(error)).lower()})") from error
