"""Knowing a file by its content, whatever its name."""

import hashlib
import os
from functools import lru_cache
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from workbench.core.errors import naming


def content_digest(path: Path) -> str:
    with naming(path, "read"), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def current_digest(path: Path) -> str:
    """The `content_digest`, without reading again a file that this process has just read."""
    return _digest_at(path, change_stamp(path))


@lru_cache(maxsize=8)
def _digest_at(path: Path, _stamp: str) -> str:
    return content_digest(path)


def array_digest(*arrays: NDArray[Any]) -> str:
    digest = hashlib.sha256()
    for array in arrays:
        digest.update(f"{array.dtype}{array.shape}".encode())
        digest.update(array.tobytes())
    return digest.hexdigest()


def change_stamp(path: Path) -> str:
    """Changes whenever the file does, and costs no reading."""
    with naming(path, "read"):
        status = path.stat()
    facts = (status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino)
    return f"{os.fsencode(path.absolute())!r} {facts}"
