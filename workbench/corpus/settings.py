"""Each speaker's analysis settings, in one small file that travels with the corpus."""

import json
from pathlib import Path
from typing import Any

from workbench.core.errors import FileError, naming
from workbench.store.safe_write import write_safely

SETTINGS_FORMAT = 1
SETTINGS_NAME = "phonotope-settings.json"


def read_speaker_settings(folder: Path) -> dict[str, dict[str, Any]]:
    return _read(folder / SETTINGS_NAME)["speakers"]


def write_speaker_settings(folder: Path, speaker: str, values: dict[str, Any]) -> None:
    """Change one speaker's values, and leave the rest as the file has it now."""
    path = folder / SETTINGS_NAME
    stored = _read(path)
    stored["speakers"].setdefault(speaker, {}).update(values)
    write_safely(path, json.dumps(stored, ensure_ascii=False, indent=2).encode())


def _read(path: Path) -> dict[str, Any]:
    if not path.exists():
        return {"phonotope_corpus": SETTINGS_FORMAT, "speakers": {}}
    try:
        with naming(path, "read"):
            stored = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise FileError(path, f"is damaged ({error})") from error
    match stored:
        case {"phonotope_corpus": int(version)} if version > SETTINGS_FORMAT:
            raise FileError(path, "was saved by a newer Phonotope; update to use it")
        case {"phonotope_corpus": 1, "speakers": dict(speakers)} if all(
            isinstance(values, dict) for values in speakers.values()
        ):
            return stored
    raise FileError(path, "does not hold Phonotope's settings")
