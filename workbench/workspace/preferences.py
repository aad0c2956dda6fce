"""The user's choices, kept from one run to the next."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, fields
from pathlib import Path

from workbench.core.errors import FileError
from workbench.store.folders import data_folder
from workbench.store.safe_write import write_safely
from workbench.store.versions import keep_version
from workbench.workflows.compute import DEVICES, MAX_JOBS

PREFERENCES_FORMAT = 1
THEMES = ("system", "light", "dark")

_ALLOWED = {"theme": THEMES, "device": DEVICES, "jobs": range(MAX_JOBS + 1)}


@dataclass(frozen=True)
class Preferences:
    theme: str = "system"
    device: str = "auto"
    jobs: int = 0
    """Worker processes; 0 means one for each core."""
    scheduler: str = ""
    last_folder: str = ""
    geometry: str = ""
    layout: str = ""


def _path() -> Path:
    return data_folder() / "preferences.json"


def load_preferences() -> Preferences:
    """Each stored value that makes sense, and defaults for the rest. A damaged file is kept as a version."""
    try:
        stored = dict(json.loads(_path().read_bytes()))
    except OSError:
        return Preferences()
    except (ValueError, TypeError):
        with suppress(FileError):
            keep_version(_path())
        return Preferences()
    usable = {
        each.name: value
        for each in fields(Preferences)
        if type(value := stored.get(each.name)) is type(each.default) and value in _ALLOWED.get(each.name, [value])
    }
    return Preferences(**usable)  # type: ignore[arg-type]


def save_preferences(preferences: Preferences) -> None:
    stored = {"phonotope_preferences": PREFERENCES_FORMAT, **asdict(preferences)}
    write_safely(_path(), json.dumps(stored, indent=2).encode())
