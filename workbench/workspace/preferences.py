"""The user's choices, kept from one run to the next."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from psygnal import Signal

from workbench.analyses.periodicity.settings import PRESETS
from workbench.core.errors import FileError, PhonotopeError
from workbench.core.folders import data_folder
from workbench.core.parameters import Parameters, parameter
from workbench.store.safe_write import write_safely
from workbench.store.versions import keep_version
from workbench.workflows.compute import DEVICES, MAX_JOBS
from workbench.workspace.background import Background, OnError

PREFERENCES_FORMAT = 1
THEMES = ("system", "light", "dark")
WIDE_BAND_MS = 5
NARROW_BAND_MS = 30


@dataclass(frozen=True)
class Preferences(Parameters):
    theme: str = "system"
    device: str = "auto"
    jobs: int = parameter(0, low=0, high=MAX_JOBS, help="Worker processes")
    """0 means one for each core."""
    scheduler: str = ""

    ceiling_hz: int = parameter(5000, low=100, high=192_000, unit="Hz", help="Highest frequency")
    window_ms: int = parameter(WIDE_BAND_MS, low=1, high=100, unit="ms", help="Window length")
    dynamic_range_db: int = parameter(70, low=10, high=150, unit="dB", help="Dynamic range")
    mel_axis: bool = False
    grid_lines: bool = False
    show_pitch: bool = True
    show_formants: bool = False
    show_intensity: bool = False
    show_periodicity: bool = False
    periodicity_preset: str = "voicing"
    periodicity_score: str = ""
    """The preset's own, unless this one suits it."""

    snap_to_zero_crossings: bool = False
    move_aligned_together: bool = False

    last_folder: str = ""
    geometry: str = ""
    layout: str = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.theme not in THEMES or self.device not in DEVICES:
            raise PhonotopeError("There is no such theme or device.")
        if self.periodicity_preset not in PRESETS:
            raise PhonotopeError("There is no such preset.")


class Settings:
    """The preferences in force."""

    changed = Signal(set)
    """With the names of those that changed."""

    def __init__(self, disk: Background, on_error: OnError) -> None:
        self.current = load_preferences()
        self._disk = disk
        self._on_error = on_error

    def change(self, **values: Any) -> None:
        if names := {name for name, value in values.items() if getattr(self.current, name) != value}:
            self.current = replace(self.current, **values)
            self._disk.run(lambda: _store(values), lambda _: None, self._on_error)
            self.changed.emit(names)

    def toggle(self, name: str) -> None:
        self.change(**{name: not getattr(self.current, name)})


def load_preferences() -> Preferences:
    """Each stored value that makes sense, and defaults for the rest."""
    preferences, stored = Preferences(), _stored()
    for name, default in asdict(preferences).items():
        if type(stored.get(name)) is type(default):
            with suppress(PhonotopeError):
                preferences = replace(preferences, **{name: stored[name]})
    return preferences


def _path() -> Path:
    return data_folder() / "preferences.json"


def _stored() -> dict[str, Any]:
    try:
        return dict(json.loads(_path().read_bytes()))
    except OSError:
        return {}
    except (ValueError, TypeError):
        with suppress(FileError):
            keep_version(_path())  # It is about to be written over.
        return {}


def _store(values: dict[str, Any]) -> None:
    """Only what changed, as another window may have changed the rest."""
    stored = {"phonotope_preferences": PREFERENCES_FORMAT} | _stored() | values
    write_safely(_path(), json.dumps(stored, indent=2).encode())
