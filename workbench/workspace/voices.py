"""The analysis settings of each speaker in the open corpus."""

from dataclasses import asdict
from pathlib import Path

from psygnal import Signal

from workbench.analyses.tracks import VoiceSettings
from workbench.core.errors import FileError, PhonotopeError
from workbench.corpus.settings import SETTINGS_NAME, read_speaker_settings, write_speaker_settings
from workbench.workspace.background import Background, OnError


def read_voices(folder: Path) -> dict[str, VoiceSettings]:
    voices = {}
    for speaker, stored in read_speaker_settings(folder).items():
        try:
            voices[speaker] = VoiceSettings(
                **{name: stored[name] for name in VoiceSettings.declared() if name in stored}
            )
        except PhonotopeError as error:
            raise FileError(folder / SETTINGS_NAME, f"for the speaker '{speaker}', {error}") from error
    return voices


class Voices:
    changed = Signal()

    def __init__(self, disk: Background, on_error: OnError) -> None:
        self._disk = disk
        self._on_error = on_error
        self._folder = Path()
        self._settings: dict[str, VoiceSettings] = {}

    def open(self, folder: Path, settings: dict[str, VoiceSettings]) -> None:
        self._folder, self._settings = folder, settings

    def of(self, speaker: str) -> VoiceSettings:
        return self._settings.get(speaker, VoiceSettings())

    def change(self, speaker: str, settings: VoiceSettings) -> None:
        self._settings[speaker], folder = settings, self._folder
        self._disk.run(
            lambda: write_speaker_settings(folder, speaker, asdict(settings)), lambda _: None, self._on_error
        )
        self.changed.emit()
