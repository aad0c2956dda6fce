"""What the index keeps of one recording."""

from typing import Any, NamedTuple, Self

import numpy as np

from workbench.core.annotation import Annotation
from workbench.core.errors import FileError, Problem
from workbench.core.tokens import Recording
from workbench.corpus.channels import detect_channels
from workbench.formats.annotations import read_annotation
from workbench.formats.audio import Sound, SoundFacts

ITEM = np.dtype([("start", "<f8"), ("end", "<f8"), ("label", "<i4")])

Vocabulary = dict[str, int]
"""Each label's number, in the order met. The empty label is 0."""


class TierFacts(NamedTuple):
    name: str
    kind: str
    items: int


class Entry(NamedTuple):
    stamp: str
    sound: SoundFacts | None
    end_s: float | None
    """Of the annotation, if there is a readable one."""
    tiers: tuple[TierFacts, ...]
    channels: dict[str, int]
    """Of the speakers who were found to have their own."""
    sound_problems: list[str]
    annotation_problems: list[str]
    items: bytes
    """Tier after tier, each in order of time, as `ITEM`."""

    @classmethod
    def read(cls, recording: Recording, stamp: str, vocabulary: Vocabulary) -> Self:
        entry = cls(stamp, None, None, (), {}, [], [], b"")
        try:
            with Sound(recording.sound) as sound:
                entry = entry._replace(sound=sound.facts, sound_problems=_causes(sound.problems))
        except FileError as error:
            return entry._replace(sound_problems=[error.cause])
        if recording.annotation:
            try:
                reading = read_annotation(recording.annotation, recording.sound)
                entry = entry.showing(reading.annotation, vocabulary)._replace(
                    annotation_problems=_causes(reading.problems)
                )
                return entry._replace(channels=detect_channels(recording.sound, reading.annotation))
            except FileError as error:
                return entry._replace(annotation_problems=[error.cause])
        return entry

    def showing(self, annotation: Annotation, vocabulary: Vocabulary) -> Self:
        rows = (
            (start, end, vocabulary.setdefault(label, len(vocabulary)))
            for tier in annotation.tiers
            for start, end, label in sorted(tier.items)
        )
        tiers = tuple(TierFacts(tier.name, tier.kind, len(tier.items)) for tier in annotation.tiers)
        return self._replace(end_s=annotation.end, tiers=tiers, items=np.fromiter(rows, ITEM).tobytes())

    @classmethod
    def from_json(cls, stored: list[Any], items: bytes) -> Self:
        stamp, sound, end_s, tiers, *rest = stored
        return cls._make(
            (stamp, sound and SoundFacts(*sound), end_s, tuple(map(TierFacts._make, tiers)), *rest, items)
        )


def _causes(problems: list[Problem]) -> list[str]:
    return [problem.cause for problem in problems]
