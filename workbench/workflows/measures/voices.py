"""The analysis settings that a corpus holds for its speakers."""

from pathlib import Path

from workbench.analyses.tracks import VoiceSettings
from workbench.core.errors import FileError, PhonotopeError
from workbench.corpus.settings import SETTINGS_NAME, read_speaker_settings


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
