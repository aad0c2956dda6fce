"""Writes that leave either the old file or the new one, whatever happens on the way."""

import os
import secrets
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from workbench.core.errors import FileError, naming

_PAUSES_S = (0.02, 0.05, 0.1, 0.3, 0.6)


def check_writable(path: Path) -> None:
    """Refuse now what would fail after a long job."""
    with naming(path, "written"):
        if path.is_dir():
            raise FileError(path, "this is a folder; name a file to write")
        if path.exists() and not path.is_file():
            raise FileError(path, "this is not an ordinary file")
        nearest = next(place for place in (path, *path.absolute().parents) if place.exists())
        if nearest != path and not nearest.is_dir():
            raise FileError(path, f"cannot be written ({nearest} is not a folder)")
        if not os.access(nearest, os.W_OK):
            raise FileError(path, "cannot be written (it or its folder is read-only)")
        if nearest == path:
            _once_free(path, lambda: path.open("r+b").close())


def _once_free(path: Path, action: Callable[[], object]) -> None:
    """Windows refuses a file that is open elsewhere. A search or a virus scanner soon lets go of it."""
    for pause_s in _PAUSES_S:
        with suppress(PermissionError):
            action()
            return
        time.sleep(pause_s)
    raise FileError(
        path, "cannot be written (permission denied; if it is open in Excel or elsewhere, close it)"
    )


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Open a temporary sibling that takes the place of `path` once it is whole and on disk."""
    check_writable(path)
    target = path.resolve()  # Write through a link, not over it.
    temporary = target.with_name(f".phonotope-{secrets.token_hex(6)}.tmp")
    try:
        with naming(path, "written"):
            target.parent.mkdir(parents=True, exist_ok=True)
            with temporary.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, temporary)
            _once_free(path, lambda: temporary.replace(target))
        _sync_folder(target.parent)
    finally:
        with suppress(OSError):
            temporary.unlink()


def _sync_folder(folder: Path) -> None:
    """Make the new name outlast a power cut. Windows and some network drives do not offer this."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def write_safely(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)
