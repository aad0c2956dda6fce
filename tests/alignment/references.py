"""Reference alignments, how far another lies from them, and long recordings joined from short ones."""

from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile

from workbench.core.annotation import Item
from workbench.formats.textgrid import read_textgrid
from workbench.phonology.phones import is_pause


class Reference(NamedTuple):
    sound: Path
    words: list[Item]
    phones: list[Item]

    @property
    def text(self) -> str:
        return " ".join(word.label for word in self.words)


def labelled(textgrid: Path) -> dict[str, list[Item]]:
    """Each tier's intervals, but for pauses."""
    tiers = read_textgrid(textgrid).tiers
    return {tier.name: [item for item in tier.items if not is_pause(item.label)] for tier in tiers}


def references(folder: Path) -> list[Reference]:
    tiers = {sound: labelled(sound.with_suffix(".TextGrid")) for sound in sorted(folder.rglob("*.flac"))}
    return [Reference(sound, own["words"], own["phones"]) for sound, own in tiers.items()]


def errors_ms(reference: Sequence[Item], found: Sequence[Item]) -> list[float]:
    """For the start and the end of every reference interval.

    Intervals are paired by their labels, in order and without stress. An unpaired one is infinitely off.
    """
    errors = np.full((len(reference), 2), np.inf)
    labels = ([item.label.rstrip("012") for item in items] for items in (reference, found))
    for ours, theirs, length in SequenceMatcher(None, *labels, autojunk=False).get_matching_blocks():
        for step in range(length):
            errors[ours + step] = np.subtract(reference[ours + step][:2], found[theirs + step][:2])
    return np.abs(1000 * errors).round(3).ravel().tolist()


def share_within(errors: Iterable[float], tolerance_ms: float = 20) -> float:
    return float(np.mean(np.array(list(errors)) <= tolerance_ms))


def joined(parts: Iterable[Reference], path: Path) -> list[Reference]:
    """Write 16 kHz recordings one after another, and return them with their new times."""
    moved = []
    with soundfile.SoundFile(path, "w", 16_000, 1) as file:
        for sound, *tiers in parts:
            offset_s = file.frames / 16_000
            samples = soundfile.read(sound, dtype="int16")[0]
            file.write(samples[: len(samples) // 160 * 160])  # Keeps the reference on its grid of 10 ms.
            shifted = (
                [Item(start + offset_s, end + offset_s, label) for start, end, label in tier]
                for tier in tiers
            )
            moved.append(Reference(path, *shifted))
    return moved


def errors_of_parts_ms(parts: Iterable[Reference], phones: Sequence[Item]) -> list[float]:
    """Pairing part by part keeps a repeated sentence from being matched with another of its copies."""
    starts, errors = np.array([phone.start for phone in phones]), []
    for part in parts:
        first, last = np.searchsorted(starts, [part.phones[0].start - 0.1, part.phones[-1].end + 0.1])
        errors += errors_ms(part.phones, phones[first:last])
    return errors
