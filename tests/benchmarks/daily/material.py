"""The files that a day's work starts from."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile

from tests.benchmarks.corpus_speech import grow_corpus
from workbench.core.annotation import interval_tier
from workbench.formats.textgrid import read_textgrid, textgrid_bytes

PATTERN = "[voiced fricative]"
STRETCH = 1.0, 1.1
ATLAS_PAGES = "loops", "map", "vowels", "profiles", "transitions", "mapper", "patches"


class Material(NamedTuple):
    folder: Path

    @property
    def corpus(self):
        return self.folder / "corpus"

    @property
    def transcribed(self):
        """The same recordings, with transcripts in place of TextGrids."""
        return self.folder / "transcribed"

    @property
    def joined(self):
        """All of them as one recording."""
        return self.folder / "joined.flac"

    @property
    def first(self):
        return min(self.corpus.rglob("*.flac"))


def prepare(source, folder, minutes):
    material = Material(folder)
    grow_corpus(source, material.corpus, minutes / 60)
    sounds = sorted(material.corpus.rglob("*.flac"))
    for sound in sounds:
        _transcribe(sound, material.transcribed / sound.relative_to(material.corpus))
    samples, rates = zip(*(soundfile.read(sound, dtype="int16") for sound in sounds), strict=True)
    soundfile.write(material.joined, np.concatenate(samples), rates[0])
    _mark_vowel_examples(material.first.with_suffix(".TextGrid"))
    return material


def _transcribe(sound, copy):
    copy.parent.mkdir(parents=True, exist_ok=True)
    copy.hardlink_to(sound)
    words = _tier(read_textgrid(sound.with_suffix(".TextGrid")), "words")
    copy.with_suffix(".txt").write_text(" ".join(item.label for item in words.items))


def _mark_vowel_examples(textgrid):
    annotation = read_textgrid(textgrid)
    by_length = sorted(_tier(annotation, "phones").items, key=lambda item: item.end - item.start)
    longest = {item.label: item for item in by_length if item.label.startswith(tuple("AEIOU"))}
    marks = interval_tier("reviewed vowels", annotation.start, annotation.end, list(longest.values()))
    textgrid.write_bytes(textgrid_bytes(replace(annotation, tiers=(*annotation.tiers, marks))))


def _tier(annotation, name):
    return next(tier for tier in annotation.tiers if tier.name == name)
