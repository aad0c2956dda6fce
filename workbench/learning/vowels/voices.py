"""Taking out what speakers differ in, by their vowels as a whole and without any label."""

import numpy as np
from numpy.typing import NDArray

from workbench.learning.vowels.code import F1, F2, FORMANTS, Octaves

MIN_TOKENS = 8
_MIN_SPREAD_OCTAVES = 0.2
"""Repetitions of one vowel spread less than this, and their mean says nothing of the voice."""
_STRETCHED = FORMANTS[:, :2].ravel()


def known_mean(values: Octaves) -> Octaves:
    """Of each column, and NaN without a warning for one that has no value."""
    counts = np.isfinite(values).sum(axis=0)
    means: Octaves = np.nansum(values, axis=0) / np.where(counts, counts, np.nan)
    return means


def normalised(vowels: Octaves, speakers: NDArray[np.intp]) -> tuple[Octaves, NDArray[np.bool_]]:
    """Moved to the average voice, and whether each token was: its speaker needs enough different vowels.

    Each speaker's mean is taken out in full. The spread of F1 and F2 is less sure, and is evened half way.
    """
    order = np.argsort(speakers, kind="stable")
    voices = []
    for rows in np.split(order, np.flatnonzero(np.diff(speakers[order])) + 1):
        if len(rows) >= MIN_TOKENS:
            mean = known_mean(vowels[rows])
            spread = np.sqrt(known_mean((vowels[rows] - mean) ** 2))
            if np.hypot(spread[F1], spread[F2]) >= _MIN_SPREAD_OCTAVES:
                voices.append((rows, mean, spread[_STRETCHED].clip(_MIN_SPREAD_OCTAVES / 4)))
    moved, was_moved = vowels.copy(), np.zeros(len(vowels), bool)
    if voices:
        usual_mean = known_mean(np.array([mean for _, mean, _ in voices]))
        usual_spread = known_mean(np.array([spread for *_, spread in voices]))
        for rows, mean, spread in voices:
            offsets = vowels[rows] - mean
            offsets[:, _STRETCHED] *= np.sqrt(usual_spread / spread)
            moved[rows], was_moved[rows] = usual_mean + offsets, True
    return moved, was_moved
