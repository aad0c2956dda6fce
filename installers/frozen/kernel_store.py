"""Lets Numba find the kernels that were compiled when the installer was built.

Numba's own cache is tied to a path, to the executable's bytes and to one model of processor. This one is
tied to a commit and a level of processor. It serves every cached function, a library's too.
"""

import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, Self

from installers.frozen.processors import FOLDER_VARIABLE, best_level
from workbench.core.errors import FileError
from workbench.core.folders import cache_folder
from workbench.core.resources import resource
from workbench.store.safe_write import write_safely


def use_shipped_kernels() -> None:
    """Call before Numba loads. Workers inherit the choice."""
    if "NUMBA_CPU_NAME" not in os.environ:
        os.environ["NUMBA_CPU_NAME"] = best_level()
    os.environ["NUMBA_CPU_FEATURES"] = ""  # Those of the level, not of this very processor.
    os.environ["NUMBA_CACHE_LOCATOR_CLASSES"] = f"{__name__}.{Locator.__name__}"
    os.environ.setdefault(FOLDER_VARIABLE, str(cache_folder() / "kernels" / resource("commit").read_text()))


class Locator:
    """Says where one function's compiled code is kept, by the interface of Numba's cache locators."""

    def __init__(self, function: Callable[..., Any], file: str) -> None:
        self._py_file = file  # Numba's warnings read this.
        self._line = function.__code__.co_firstlineno
        self._folder = _folder_of(function.__module__)

    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> Self:
        return cls(function, file)

    def get_cache_path(self) -> str:
        return str(self._folder)

    def ensure_cache_path(self) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)

    def get_source_stamp(self) -> None:
        """A frozen source never changes."""

    def get_disambiguator(self) -> str:
        return str(self._line)


@cache
def _folder_of(module: str) -> Path:
    """A copy of the shipped folder, since Numba fails if it cannot save a kernel that was not foreseen."""
    place = Path(os.environ["NUMBA_CPU_NAME"], module)
    shipped, copy = resource("kernels") / place, Path(os.environ[FOLDER_VARIABLE], place)
    try:
        for file in shipped.glob("*"):
            if not (copy / file.name).exists():
                write_safely(copy / file.name, file.read_bytes())
    except (FileError, OSError):  # The user's disk is full or read-only.
        return shipped
    return copy
