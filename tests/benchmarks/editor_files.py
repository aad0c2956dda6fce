"""Recordings of any length, made of the example's speech."""

from pathlib import Path

import numpy as np
import soundfile
import soxr

from workbench.core.annotation import Annotation, Item, Tier
from workbench.core.resources import resource
from workbench.formats.textgrid import textgrid_bytes

RATE_HZ = 48000
PHONES = ["m", "ɑ", "s", "t", "i", "n", "ʃ", "l", "ə"]


def write_recording(path: Path, seconds, intervals):
    """A quarter of the intervals are words, and the rest phones."""
    speech = np.concatenate(
        [soundfile.read(file)[0] for file in sorted(resource("example").glob("austen/*.flac"))]
    )
    speech = soxr.resample(speech, 16000, RATE_HZ)
    path.parent.mkdir(parents=True, exist_ok=True)
    with soundfile.SoundFile(path, "w", RATE_HZ, 1) as file:
        while left := seconds * RATE_HZ - file.frames:
            file.write(speech[:left])

    edges = np.linspace(0, seconds, intervals // 4 * 3 + 1).tolist()
    words = (Item(start, end, "speech") for start, end in zip(edges[::3], edges[3::3], strict=False))
    phones = (Item(edges[n], edges[n + 1], PHONES[n % len(PHONES)]) for n in range(len(edges) - 1))
    tiers = (
        Tier("words", "interval", 0, seconds, tuple(words)),
        Tier("phones", "interval", 0, seconds, tuple(phones)),
    )
    path.with_suffix(".TextGrid").write_bytes(textgrid_bytes(Annotation(0, seconds, tiers)))
