"""Hours of distinct recordings, made by playing real ones a little faster or slower."""

from dataclasses import replace
from itertools import cycle
from pathlib import Path

import numpy as np
import soundfile
import soxr

from workbench.core.annotation import Annotation, Item
from workbench.core.progress import Progress
from workbench.corpus.pairing import find_corpus
from workbench.formats.textgrid import read_textgrid, textgrid_bytes


def grow_corpus(source: Path, target: Path, hours: float) -> int:
    """Write FLAC files and their TextGrids, by speaker. Returns the number of recordings."""
    random, seconds, count = np.random.default_rng(0), 0.0, 0
    recordings = cycle(find_corpus(source, Progress()).recordings)
    while seconds < hours * 3600:
        recording, stretch = next(recordings), random.uniform(0.9, 1.1)
        samples, rate = soundfile.read(recording.sound, dtype="float32")
        samples = soxr.resample(samples, rate, rate * stretch).clip(-1, 1)
        sound = (target / recording.name).with_name(f"{count}.flac")
        sound.parent.mkdir(parents=True, exist_ok=True)
        soundfile.write(sound, samples, rate)
        annotation = _stretched(read_textgrid(recording.annotation), stretch)
        sound.with_suffix(".TextGrid").write_bytes(textgrid_bytes(annotation))
        seconds, count = seconds + len(samples) / rate, count + 1
    return count


def _stretched(annotation: Annotation, factor: float) -> Annotation:
    tiers = tuple(
        replace(
            tier,
            end=tier.end * factor,
            items=tuple(Item(start * factor, end * factor, label) for start, end, label in tier.items),
        )
        for tier in annotation.tiers
    )
    return replace(annotation, end=annotation.end * factor, tiers=tiers)
