"""Real speech tokens for the engine's benchmark and tests."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.recipes.base import RATE_HZ
from workbench.formats.audio import Sound
from workbench.formats.textgrid import read_textgrid

Samples = NDArray[np.float32]

LIBRISPEECH = Path(__file__).parents[3] / "shared" / "data" / "librispeech"

VOICED = frozenset({"V", "L", "NG", "M", "N", "Y", "ZH"})
VOICELESS = frozenset({"F", "TH", "T", "S", "K", "CH"})
VOWELS = frozenset({"AA", "AE", "AH", "AO", "AW", "AY", "EH", "ER", "EY", "IH", "IY", "OW", "OY", "UH", "UW"})


def speech_tokens(corpus: Path, phones: frozenset[str]) -> list[Samples]:
    """Return the tokens of some phones in a seeded random order, so that the first few are a fair sample."""
    tokens = [samples for label, samples in _labelled_tokens(corpus) if label in phones]
    return [tokens[index] for index in np.random.default_rng(0).permutation(len(tokens))]


@cache
def _labelled_tokens(corpus: Path) -> list[tuple[str, Samples]]:
    tokens = []
    for path in sorted(corpus.rglob("*.flac")):
        with Sound(path) as sound:
            if sound.sample_rate != RATE_HZ:
                continue
            samples = sound.read(0, sound.frames)
        [phones] = [t for t in read_textgrid(path.with_suffix(".TextGrid")).tiers if t.name == "phones"]
        for start, end, label in phones.items:
            tokens.append((label.rstrip("012"), samples[int(start * RATE_HZ) : int(end * RATE_HZ)]))
    return tokens
