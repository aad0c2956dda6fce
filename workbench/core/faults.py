"""Describing an unexpected error so that the description may be passed on.

An error's message can quote a label, a speaker or a file, and no filter could know them all. So a
description is built only from what belongs to the program: kinds of error, and places in its code.
"""

import errno
import os
import platform
import re
import sys
import traceback
from collections.abc import Iterator
from pathlib import PurePath

from workbench import __version__

_MOST_PLACES = 40
_PRINTED_PLACE = re.compile(r'^  File "(.+\.pyx?)", line (\d+),? in ([\w<>.]+)$', re.MULTILINE)


def installation() -> str:
    kind = "installer" if getattr(sys, "frozen", False) else "source"
    system = f"{platform.system()} {platform.release()} on {platform.machine()}"
    return f"Phonotope {__version__} ({kind}), Python {platform.python_version()}, {system}"


def describe_fault(error: BaseException) -> str:
    """The error and those that led to it, each with its places, innermost first."""
    return "\ncaused by ".join("\n".join([_kind(each), *_places(each)]) for each in _chain(error))


def printed_places(text: str) -> list[str]:
    """The places in a traceback that exists only as text, in its own order."""
    return [_place(*found) for found in _PRINTED_PLACE.findall(text)][:_MOST_PLACES]


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    seen: set[int] = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__


def _kind(error: BaseException) -> str:
    name = type(error).__name__
    if isinstance(error, OSError) and error.errno and error.errno in errno.errorcode:
        return f"{name} ({errno.errorcode[error.errno]})"
    if isinstance(error, ImportError) and error.name:
        return f"{name} ({error.name})"
    return name


def _places(error: BaseException) -> list[str]:
    if type(error).__name__ == "RemoteTraceback":  # How a worker's traceback arrives.
        return printed_places(str(error))[::-1]
    frames = list(traceback.walk_tb(error.__traceback__))[::-1][:_MOST_PLACES]
    return [_place(frame.f_code.co_filename, str(line), frame.f_code.co_name) for frame, line in frames]


def _place(source: str, line: str, function: str) -> str:
    return f"  {_as_imported(PurePath(source))}:{line} in {function}"


def _as_imported(source: PurePath) -> str:
    """Without the folder of the installation, which may bear the user's name."""
    if not source.is_absolute():
        return source.as_posix()
    # Whatever folder the program was started in may be on the path too, so the nearest one counts.
    roots = [root for root in map(os.path.abspath, sys.path) if source.is_relative_to(root)]
    return source.relative_to(max(roots, key=len)).as_posix() if roots else source.name
