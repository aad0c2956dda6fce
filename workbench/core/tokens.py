"""Recordings, and the labelled stretches of them that are measured and classified."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

Span = tuple[float, float]
"""Start and end in seconds."""


@dataclass(frozen=True)
class Recording:
    name: str
    """The sound's path within its corpus, with forward slashes."""
    sound: Path
    annotation: Path | None
    folder_speaker: str | None
    """The first-level folder, if the sound lies in one."""


class Token(NamedTuple):
    recording: Recording
    speaker: str
    tier: str
    start_s: float
    end_s: float
    label: str
    channel: int | None = None
    """The speaker's own channel, from 0, in a dialogue that has one for each. None means the mix of all."""

    @property
    def span(self) -> Span:
        return self.start_s, self.end_s

    def __str__(self) -> str:
        return f"'{self.label}' at {self.start_s:.3f}-{self.end_s:.3f} s on tier '{self.tier}'"
