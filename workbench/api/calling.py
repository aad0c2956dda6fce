"""What every call from Python needs."""

import os
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from pathlib import Path
from typing import overload

from workbench.core.progress import Progress

Location = str | os.PathLike[str]


class PhonotopeWarning(UserWarning):
    """Something wrong with one file, which did not stop the work on the others."""


@overload
def as_path(location: Location) -> Path: ...
@overload
def as_path(location: None) -> None: ...
def as_path(location: Location | None) -> Path | None:
    return None if location is None else Path(location).expanduser()


def as_names(given: str | Sequence[str]) -> tuple[str, ...]:
    """One name is not taken for its letters."""
    return (given,) if isinstance(given, str) else tuple(given)


@contextmanager
def reporting() -> Iterator[Progress]:
    progress = Progress()
    try:
        yield progress
    finally:
        for problem in progress.problems:
            warnings.warn(str(problem), PhonotopeWarning, stacklevel=1)


@contextmanager
def script_hidden() -> Iterator[None]:
    """Python would run the user's script again in each worker, unless it goes by this name."""
    main = sys.modules["__main__"]
    own, main.__spec__ = getattr(main, "__spec__", None), ModuleSpec("__main__", None)
    try:
        yield
    finally:
        main.__spec__ = own
