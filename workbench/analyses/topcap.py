"""The TopCap recipe (Feng, Yi, Qu, Yu and Zhu, arXiv 2311.15210)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from workbench.acoustics.period import period
from workbench.analyses.recipes import TopCapRecipe
from workbench.topology import Embedding, Engine

_PUBLISHED = TopCapRecipe()


def topcap_embedding(samples: NDArray[np.floating], recipe: TopCapRecipe = _PUBLISHED) -> Embedding:
    """Choose the delay so that a point spans six periods, or the whole token if that is shorter."""
    delay = max(1, round(recipe.periods * period(samples) / recipe.dimension))
    if recipe.dimension * delay > len(samples):
        delay = max(1, len(samples) // recipe.dimension)
    return Embedding(recipe.dimension, delay, recipe.skip)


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
    kept = {}
    for row, samples in enumerate(tokens):
        if len(samples) < recipe.min_samples:
            notes[row] = f"shorter than {recipe.min_samples} samples"
            continue
        embedding = topcap_embedding(samples, recipe)
        if embedding.point_count(len(samples)) < recipe.min_points:
            notes[row] = f"fewer than {recipe.min_points} points"
        else:
            kept[row] = samples, embedding

    for row, barcode in zip(kept, engine.barcodes(list(kept.values()), exact=exact), strict=True):
        if len(barcode.h1) == 0:
            notes[row] = "no loop"
            continue
        birth, death = barcode.h1[np.argmax(barcode.h1[:, 1] - barcode.h1[:, 0])]
        values[row] = birth, death - birth
        if barcode.points < barcode.total_points:
            notes[row] = (
                f"subsampled to {barcode.points} of {barcode.total_points} points;"
                f" bar ends are within {barcode.error_bound:.3g}"
            )
    return values, notes
