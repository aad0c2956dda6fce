"""TopCap's earlier features, from the loops of equal frames of a token."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.recipes.topcap import FrameBarsRecipe, FramesRecipe
from workbench.topology import Embedding, Engine
from workbench.topology.diagram_distances import bottleneck_distance


def frame_features(
    tokens: Sequence[NDArray[np.floating]], engine: Engine, recipe: FramesRecipe
) -> tuple[NDArray[np.float64], list[str]]:
    """A row and a note for each token. One that is too short for its frames has NaN."""
    values = np.full((len(tokens), len(recipe.columns)), np.nan)
    notes = [""] * len(tokens)
    shortest = recipe.frames * 2 * recipe.dimension
    for row, samples in enumerate(tokens):
        if len(samples) < shortest:
            notes[row] = f"shorter than {shortest} samples"
            continue
        length = len(samples) // recipe.frames
        embedding = _frame_embedding(length, recipe)
        frames = samples[: length * recipe.frames].reshape(recipe.frames, length)
        loops = [barcode.h1 for barcode in engine.barcodes((frame, embedding) for frame in frames)]
        if isinstance(recipe, FrameBarsRecipe):
            values[row] = list(map(len, loops))
        else:
            values[row] = [bottleneck_distance(*pair) for pair in pairwise(loops)]
    return values, notes


def _frame_embedding(length: int, recipe: FramesRecipe) -> Embedding:
    """A point spans at most half of the frame, and the points are spread over all of it."""
    delay = min(recipe.delay, length // (2 * recipe.dimension))
    starts = Embedding(recipe.dimension, delay, 1).point_count(length)
    return Embedding(recipe.dimension, delay, -(-starts // recipe.points))
