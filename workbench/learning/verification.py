"""Telling whether two tokens are of one speaker, by the angle between their features."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.learning.fitting import sample_keeping_classes

Pairs = NDArray[np.int64]
"""(pairs, 2), of row numbers."""

_PAIRS_AT_ONCE = 500
_DRAWS_PER_PAIR = 4
_MOST_TO_LEARN_FROM = 1500
_TINY = 1e-6
_FLOOR = 0.1
"""Of the mean variance within speakers. A direction that varies less than this is hardly shrunk."""


class ErrorRates(NamedTuple):
    """At each threshold, from accepting no pair to accepting all."""

    false_accepts: NDArray[np.float64]
    false_rejects: NDArray[np.float64]

    @classmethod
    def of(cls, scores: NDArray[np.floating], is_same: NDArray[np.bool_]) -> "ErrorRates":
        thresholds = np.append(np.unique(scores), np.inf)[::-1]
        same, different = np.sort(scores[is_same]), np.sort(scores[~is_same])
        return cls(
            1 - np.searchsorted(different, thresholds) / len(different),
            np.searchsorted(same, thresholds) / len(same),
        )

    @property
    def equal(self) -> float:
        """The equal error rate, where the two cross."""
        return float(np.interp(0, self.false_accepts - self.false_rejects, self.false_accepts))


def draw_pairs(
    rows: NDArray[np.int64], speakers: NDArray[np.int64], recordings: NDArray[np.int64], most: int
) -> Pairs:
    """A seeded sample, of up to `most` of one speaker and as many of two. No pair is of one recording."""
    random, draws = np.random.default_rng(0), _DRAWS_PER_PAIR * most
    rows = rows[np.argsort(speakers[rows], kind="stable")]
    first = random.choice(rows, draws)
    low, high = (np.searchsorted(speakers[rows], speakers[first], side) for side in ("left", "right"))
    kinds = []
    for is_same, second in ((True, rows[random.integers(low, high)]), (False, random.choice(rows, draws))):
        wanted = ((speakers[first] == speakers[second]) == is_same) & (
            recordings[first] != recordings[second]
        )
        pairs = np.unique(np.sort(np.column_stack([first, second])[wanted]), axis=0)
        kinds.append(random.permutation(pairs)[:most])
    return np.vstack(kinds)


def score_pairs(
    features: NDArray[np.float32], known: NDArray[np.int64], speakers: NDArray[np.int64], unheard: Pairs
) -> NDArray[np.float32]:
    """The cosine of each unheard pair, once what varies within the known rows' speakers is played down.

    This is within-class covariance normalisation. It is worked out through the rows, which are
    usually fewer than the columns.
    """
    known = sample_keeping_classes(known, speakers, _MOST_TO_LEARN_FROM)
    centre, scale, strays = _within_speakers(features[known], speakers[known])
    variances, mixtures = np.linalg.eigh(strays @ strays.T)
    is_real = variances > 1e-6 * variances[-1]
    variances, mixtures = variances[is_real], mixtures[:, is_real]
    directions = strays.T @ (mixtures / np.sqrt(variances))
    floor = _FLOOR * variances.sum() / max(len(variances), 1)

    rows, places = np.unique(unheard, return_inverse=True)
    voices = (features[rows] - centre) * scale
    voices -= (voices @ directions * (1 - np.sqrt(floor / (floor + variances)))) @ directions.T
    voices /= np.linalg.norm(voices, axis=1, keepdims=True) + _TINY
    parts = np.array_split(places.reshape(-1, 2), len(unheard) // _PAIRS_AT_ONCE + 1)
    return np.concatenate([np.einsum("ij,ij->i", voices[part[:, 0]], voices[part[:, 1]]) for part in parts])


def _within_speakers(
    features: NDArray[np.float32], speakers: NDArray[np.int64]
) -> tuple[NDArray[np.float32], NDArray[np.float32], NDArray[np.float32]]:
    """Each column's centre and scale, and how each row then strays from its speaker's mean.

    A column is scaled up by how well it parts the speakers.
    """
    centre, spread = features.mean(axis=0), features.std(axis=0) + _TINY
    standard, speakers = (features - centre) / spread, np.unique(speakers, return_inverse=True)[1]
    means = np.array([standard[speakers == each].mean(axis=0) for each in range(speakers.max() + 1)])
    strays = standard - means[speakers]
    weight = np.sqrt(means.var(axis=0) / (strays.var(axis=0) + 1e-3))
    return centre, weight / spread, strays * weight
