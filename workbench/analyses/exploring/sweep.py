"""One signal's longest loop under many embeddings."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.exploring.recipes import Samples, SweepRecipe
from workbench.core.errors import PhonotopeError
from workbench.topology import Embedding, Engine


def longest_lifetimes(samples: Samples, recipe: SweepRecipe, engine: Engine) -> NDArray[np.float64]:
    """(dimensions, delays). It is NaN where the cloud runs out of points, and 0 where it has no loop."""
    embeddings = [
        Embedding(dimension, delay, recipe.skip_at(dimension, delay, len(samples)))
        for dimension, delay in product(recipe.dimensions, recipe.delays)
    ]
    fitting = [
        cell for cell, each in enumerate(embeddings) if each.point_count(len(samples)) >= recipe.min_points
    ]
    if not fitting:
        raise PhonotopeError(f"too short for a cloud of {recipe.min_points} points")
    lifetimes = np.full(len(embeddings), np.nan)
    barcodes = engine.barcodes((samples, embeddings[cell]) for cell in fitting)
    lifetimes[fitting] = [np.diff(barcode.h1).max(initial=0) for barcode in barcodes]
    return lifetimes.reshape(len(recipe.dimensions), -1)
