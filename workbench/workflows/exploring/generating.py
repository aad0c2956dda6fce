"""A generated tone as a sound file."""

import io
from pathlib import Path

from workbench.acoustics.generator import AUDIBLE_RATE_HZ, Tone
from workbench.core.errors import FileError
from workbench.store.safe_write import write_safely


def write_tone(tone: Tone, path: Path) -> None:
    """Only as a new file: one of that name may be a recording."""
    import soundfile

    if path.suffix.lower() != ".wav":
        raise FileError(path, "the sound is written as .wav; choose that ending")
    if path.exists():
        raise FileError(path, "exists already, and a sound is never replaced; choose another name")
    soundfile.write(content := io.BytesIO(), tone.audible(), AUDIBLE_RATE_HZ, format="WAV")
    write_safely(path, content.getvalue())
