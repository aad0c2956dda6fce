"""What the user has said about a corpus, in one small file that travels with it."""

import json
import operator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from workbench.core.errors import FileError, naming
from workbench.phonology.alphabets import Alphabet
from workbench.store.safe_write import write_safely

SETTINGS_FORMAT = 1
SETTINGS_NAME = "phonotope-settings.json"


@dataclass(frozen=True)
class CorpusSettings:
    """None stands for whatever is detected."""

    phone_tier: str | None = None
    word_tier: str | None = None
    alphabet: Alphabet | None = None
    speakers: dict[str, dict[str, Any]] = field(default_factory=dict)
    """Each one's analysis settings, `channel` (from 1) and `metadata`."""
    queries: dict[str, dict[str, Any]] = field(default_factory=dict)

    def metadata_of(self, speaker: str) -> dict[str, str]:
        return self.speakers.get(speaker, {}).get("metadata", {})

    @property
    def metadata_fields(self) -> list[str]:
        return list(dict.fromkeys(name for speaker in self.speakers for name in self.metadata_of(speaker)))

    def channel_of(self, speaker: str, channels: int, detected: dict[str, int]) -> int | None:
        """From 0. A recording that lacks the chosen channel is mixed, as is every one if 0 was chosen."""
        if (chosen := self.speakers.get(speaker, {}).get("channel")) is None:
            return detected.get(speaker)
        return chosen - 1 if 1 <= chosen <= channels and channels > 1 else None


def read_settings(folder: Path) -> CorpusSettings:
    return _interpreted(_read(folder / SETTINGS_NAME), folder / SETTINGS_NAME)


def read_speaker_settings(folder: Path) -> dict[str, dict[str, Any]]:
    return read_settings(folder).speakers


def write_speaker_settings(folder: Path, speaker: str, values: dict[str, Any]) -> None:
    change_settings(folder, {"speakers": {speaker: values}})


def change_settings(folder: Path, changes: dict[str, Any]) -> None:
    """Merge changes into the file as it is now. None removes an entry."""
    path = folder / SETTINGS_NAME
    _interpreted(stored := _read(path), path)
    _interpreted(merged := _merged(stored, changes), path)
    write_safely(path, json.dumps(merged, ensure_ascii=False, indent=2).encode())


def _merged(stored: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    merged = stored | {
        name: _merged(stored.get(name) or {}, value) if isinstance(value, dict) else value
        for name, value in changes.items()
    }
    return {name: value for name, value in merged.items() if value is not None}


def _read(path: Path) -> Any:
    try:
        with naming(path, "read"):
            return json.loads(path.read_bytes()) if path.exists() else {"phonotope_corpus": SETTINGS_FORMAT}
    except (ValueError, RecursionError) as error:
        raise FileError(path, f"is damaged ({error})") from error


def _interpreted(stored: Any, path: Path) -> CorpusSettings:
    try:
        if stored["phonotope_corpus"] > SETTINGS_FORMAT:
            raise FileError(path, "was saved by a newer Phonotope; update to use it")
        settings = CorpusSettings(
            stored.get("phone_tier"),
            stored.get("word_tier"),
            Alphabet(stored["alphabet"]) if stored.get("alphabet") else None,
            {name: dict(values) for name, values in stored.get("speakers", {}).items()},
            {name: dict(values) for name, values in stored.get("queries", {}).items()},
        )
        for values in settings.speakers.values():
            values["metadata"] = {name: str(value) for name, value in values.get("metadata", {}).items()}
            operator.index(values.get("channel") or 0)
        if not all(isinstance(name, str | None) for name in (settings.phone_tier, settings.word_tier)):
            raise TypeError
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise FileError(path, "does not hold Phonotope's settings") from error
    return settings
