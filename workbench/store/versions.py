"""Copies of users' files as they were before the program replaced them."""

import hashlib
import os
import shutil
from datetime import datetime
from pathlib import Path

from workbench.core.errors import naming
from workbench.store.folders import data_folder
from workbench.store.safe_write import replacing


def versions_folder() -> Path:
    return data_folder() / "earlier versions"


def keep_version(path: Path) -> Path:
    """Copy a file that is about to be replaced, and return the copy."""
    place = hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:12]
    moment = datetime.now().strftime("%Y-%m-%d %H.%M.%S.%f")
    copy = versions_folder() / f"{path.stem[:60]} {place}" / f"{moment}{path.suffix}"
    with naming(path, "read"), path.open("rb") as original, replacing(copy) as file:
        shutil.copyfileobj(original, file)
    return copy
