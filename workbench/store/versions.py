"""Copies of users' files as they were before the program replaced them."""

import hashlib
import os
import shutil
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from workbench.core.errors import naming
from workbench.core.folders import data_folder
from workbench.store.safe_write import replacing

MAX_BYTES_PER_FILE = 500_000_000

_ALWAYS_KEPT = 10
_MOMENT = "%Y-%m-%d %H.%M.%S.%f UTC"


class Version(NamedTuple):
    replaced_at: datetime
    path: Path


def versions_folder() -> Path:
    return data_folder() / "earlier versions"


def keep_version(path: Path) -> Path:
    """Copy a file that is about to be replaced, and return the copy."""
    copy = _folder_of(path) / f"{datetime.now(UTC).strftime(_MOMENT)}{path.suffix}"
    with naming(path, "read"), path.open("rb") as original, replacing(copy) as file:
        shutil.copyfileobj(original, file)
    with suppress(OSError):
        _thin_out(earlier_versions(path))
    return copy


def earlier_versions(path: Path) -> list[Version]:
    """Newest first."""
    versions = []
    for copy in _folder_of(path).glob("*"):
        with suppress(ValueError):
            moment = datetime.strptime(copy.name.removesuffix(path.suffix), _MOMENT)
            versions.append(Version(moment.replace(tzinfo=UTC), copy))
    return sorted(versions, reverse=True)


def _folder_of(path: Path) -> Path:
    path = path.resolve()
    return versions_folder() / f"{path.stem[:60]} {hashlib.sha256(os.fsencode(path)).hexdigest()[:12]}"


def _thin_out(versions: list[Version]) -> None:
    """Past the limit, drop the oldest copies, but never the file as it first came."""
    total = 0
    for age, version in enumerate(versions[:-1]):
        total += version.path.stat().st_size
        if total > MAX_BYTES_PER_FILE and age >= _ALWAYS_KEPT:
            version.path.unlink()
