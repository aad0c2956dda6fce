"""Describing one file."""

from pathlib import Path
from typing import Any

from workbench.core.errors import FileError, naming
from workbench.corpus.pairing import is_sound, is_textgrid
from workbench.formats.audio import Sound
from workbench.formats.textgrid import irregularities, read_textgrid


def describe_file(path: Path) -> dict[str, Any]:
    """What a sound or TextGrid holds, and what is wrong with it, as plain data."""
    with naming(path, "read"):
        path.stat()
    if is_textgrid(path):
        annotation = read_textgrid(path)
        return {
            "start": annotation.start,
            "end": annotation.end,
            "tiers": [
                {"name": tier.name, "kind": tier.kind, "items": tier.items} for tier in annotation.tiers
            ],
            "problems": [problem.cause for problem in irregularities(path, annotation)],
        }
    if not is_sound(path):
        raise FileError(path, "is neither a TextGrid nor a recording (WAV, FLAC, AIFF, Ogg or MP3)")
    with Sound(path) as sound:
        problems = sound.problems
        try:
            sound.read(
                sound.frames - sound.sample_rate, sound.frames
            )  # A cut compressed file fails only here.
        except FileError as error:
            problems.append(error.problem)
        return {
            "sample_rate": sound.sample_rate,
            "channels": sound.channels,
            "frames": sound.frames,
            "duration_s": sound.duration_s,
            "problems": [problem.cause for problem in problems],
        }
