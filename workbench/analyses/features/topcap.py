"""The TopCap recipe (Feng, Yi, Qu, Yu and Zhu, arXiv 2311.15210)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from workbench.acoustics.period import period, spectral_period
from workbench.analyses.recipes.topcap import CIRCULAR_POINTS, TRIM_LEVEL, TopCapRecipe
from workbench.topology import Embedding, Engine, rips_persistence
from workbench.topology.barcode import Bars

_PUBLISHED = TopCapRecipe()


def topcap_embedding(samples: NDArray[np.floating], recipe: TopCapRecipe = _PUBLISHED) -> Embedding:
    """Choose the delay so that a point spans six periods, or the whole token if that is shorter."""
    delay = _delay(samples, recipe)
    if recipe.dimension * delay > len(samples):
        delay = max(1, len(samples) // recipe.dimension)
    return Embedding(recipe.dimension, delay, recipe.skip)


def _delay(samples: NDArray[np.floating], recipe: TopCapRecipe) -> int:
    length = spectral_period(samples) if recipe.period == "fft" else period(samples)
    return max(1, round(recipe.periods * length / recipe.dimension))


def trimmed(samples: NDArray[np.floating]) -> NDArray[np.floating]:
    """From the first to the last sample whose size is above `TRIM_LEVEL`."""
    loud = np.flatnonzero(np.abs(samples) > TRIM_LEVEL)
    return samples[loud[0] : loud[-1] + 1] if len(loud) else samples[:0]


def circular_cloud(samples: NDArray[np.floating], recipe: TopCapRecipe) -> NDArray[np.floating]:
    """Points at evenly spaced starts, as if the token went on with its own beginning."""
    count = min(len(samples), CIRCULAR_POINTS)
    starts = np.arange(count) * len(samples) // count
    return samples[(starts[:, None] + np.arange(recipe.dimension) * _delay(samples, recipe)) % len(samples)]


def topcap_features(
    tokens: Sequence[NDArray[np.floating]],
    engine: Engine,
    recipe: TopCapRecipe = _PUBLISHED,
    *,
    exact: bool = False,
) -> tuple[NDArray[np.float64], list[str]]:
    """Birth and lifetime of each token's longest loop, (tokens, 2), and a note on each.

    A token that the recipe drops has NaN, and the reason in its note.
    """
    values = np.full((len(tokens), 2), np.nan)
    notes = [""] * len(tokens)
    straight = {}
    loops: dict[int, Bars] = {}
    for row, token in enumerate(tokens):
        samples = trimmed(token) if recipe.trim else token
        if recipe.trim and len(samples) == 0:
            notes[row] = f"no sample above {TRIM_LEVEL}"
        elif recipe.circular == "always":
            loops[row] = _circular_loops(samples, recipe)
        elif isinstance(embedding := _embedding_or_obstacle(samples, recipe), Embedding):
            straight[row] = samples, embedding
        elif recipe.circular == "if-short":
            loops[row] = _circular_loops(samples, recipe)
        else:
            notes[row] = embedding

    for row, barcode in zip(straight, engine.barcodes(list(straight.values()), exact=exact), strict=True):
        loops[row] = barcode.h1
        if barcode.points < barcode.total_points:
            notes[row] = (
                f"subsampled to {barcode.points} of {barcode.total_points} points;"
                f" bar ends are within {barcode.error_bound:.3g}"
            )
    for row, bars in loops.items():
        if len(bars):
            birth, death = bars[np.argmax(bars[:, 1] - bars[:, 0])]
            values[row] = birth, death - birth
        else:
            notes[row] = "no loop"
    return values, notes


def _embedding_or_obstacle(samples: NDArray[np.floating], recipe: TopCapRecipe) -> Embedding | str:
    if len(samples) < recipe.min_samples:
        return f"shorter than {recipe.min_samples} samples"
    embedding = topcap_embedding(samples, recipe)
    if embedding.point_count(len(samples)) < recipe.min_points:
        return f"fewer than {recipe.min_points} points"
    return embedding


def _circular_loops(samples: NDArray[np.floating], recipe: TopCapRecipe) -> Bars:
    from scipy.spatial.distance import pdist, squareform

    if len(samples) == 0:
        return np.empty((0, 2))
    return rips_persistence(squareform(pdist(circular_cloud(samples, recipe))))[1]
