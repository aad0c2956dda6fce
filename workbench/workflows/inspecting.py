"""Describing one file."""

from pathlib import Path
from typing import Any

from workbench.core.errors import FileError, naming
from workbench.corpus.pairing import SOUND_KINDS, is_sound, sound_beside
from workbench.formats.annotations import ANNOTATION_SUFFIXES, read_annotation
from workbench.formats.audio import Sound
from workbench.formats.textgrid import irregularities


def describe_file(path: Path) -> dict[str, Any]:
    """What a sound or annotation holds, and what is wrong with it, as plain data."""
    with naming(path, "read"):
        path.stat()
    if path.suffix.lower() in ANNOTATION_SUFFIXES:
        annotation, problems, dropped = read_annotation(path, sound_beside(path))
        return {
            "start": annotation.start,
            "end": annotation.end,
            "tiers": [
                {"name": tier.name, "kind": tier.kind, "items": tier.items} for tier in annotation.tiers
            ],
            "problems": [problem.cause for problem in problems + irregularities(path, annotation)],
        } | ({"not_shown": dropped} if dropped else {})
    if not is_sound(path):
        raise FileError(path, f"is neither an annotation nor a recording ({SOUND_KINDS})")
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
