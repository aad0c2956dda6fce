"""The kinds of cloud that the engine is timed on."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import pdist, squareform

from tests.benchmarks.engine_peers import Matrix
from tests.benchmarks.engine_speech import VOICED, VOICELESS, VOWELS, speech_tokens
from workbench.analyses.features.topcap import topcap_embedding
from workbench.topology import Embedding, delay_embed

Cloud = NDArray[np.float64]


def _speech(corpus: Path, phones: frozenset[str], skip: int, sizes: range, count: int) -> list[Cloud]:
    """Return clouds at evenly spaced ranks of size, so that a few stand for them all."""
    signals = [
        (token, replace(topcap_embedding(token), skip=skip)) for token in speech_tokens(corpus, phones)
    ]
    sized = [(embedding.point_count(len(token)), token, embedding) for token, embedding in signals]
    ranked = sorted((entry for entry in sized if entry[0] in sizes), key=lambda entry: entry[0])
    count = min(count, len(ranked))
    return [delay_embed(*ranked[(2 * i + 1) * len(ranked) // (2 * count)][1:]) for i in range(count)]


def _noise(_corpus: Path, points: int, count: int) -> list[Cloud]:
    embedding = Embedding(100, 1, 5)
    length = embedding.span + (points - 1) * embedding.skip
    return [delay_embed(noise, embedding) for noise in np.random.default_rng(0).normal(size=(count, length))]


_tokens = partial(_speech, skip=5, sizes=range(40, 2001), count=60)
_skip_1 = partial(_speech, skip=1, sizes=range(500, 2001), count=4)

KINDS: dict[str, Callable[[Path], list[Cloud]]] = {
    "voiced": partial(_tokens, phones=VOICED),
    "voiceless": partial(_tokens, phones=VOICELESS),
    "vowels": partial(_tokens, phones=VOWELS),
    "voiced-skip-1": partial(_skip_1, phones=VOICED),
    "voiceless-skip-1": partial(_skip_1, phones=VOICELESS),
    "noise-64": partial(_noise, points=64, count=100),
    "noise-1000": partial(_noise, points=1000, count=3),
}


def distance_matrix(cloud: Cloud) -> Matrix:
    """Rounded to single precision, which some peers work in, so that all must give the very same bars."""
    return squareform(pdist(cloud).astype(np.float32)).astype(np.float64)
