"""The embedding of a cloud that is to be looked at."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.features.topcap import topcap_embedding
from workbench.analyses.shapes.shape import ChosenEmbedding
from workbench.core.errors import PhonotopeError
from workbench.topology import Embedding

MIN_SAMPLES = 160

_MIN_POINTS = 120
_MAX_POINTS = 800
_MAX_CHOSEN_POINTS = 1500
_MAX_DIMENSION = 500


def automatic_embedding(samples: NDArray[np.floating]) -> Embedding:
    """Keep TopCap's embedding unless it gives too few points to see a loop, or too many to answer at once."""
    embedding, length = topcap_embedding(samples), len(samples)
    if embedding.point_count(length) < _MIN_POINTS:
        delay = max(1, min(embedding.delay, length // 2 // embedding.dimension))
        embedding = replace(embedding, delay=delay)
        starts = length - embedding.span
        return replace(embedding, skip=max(1, min(embedding.skip, starts // _MIN_POINTS)))
    starts = length - embedding.span
    return replace(embedding, skip=max(embedding.skip, math.ceil(starts / _MAX_POINTS)))


def affordable_embedding(chosen: ChosenEmbedding, length: int) -> Embedding:
    """The one chosen, with a larger skip if it would give too many points."""
    embedding = Embedding(*chosen)
    if embedding.dimension > _MAX_DIMENSION:
        raise PhonotopeError(f"The dimension must be at most {_MAX_DIMENSION}, not {embedding.dimension}.")
    if embedding.span > length:
        raise PhonotopeError(
            f"One point would reach over {embedding.span:,} samples, but there are only {length:,}."
            " Lower the dimension or the delay."
        )
    starts = length - embedding.span + 1
    return replace(embedding, skip=max(embedding.skip, math.ceil(starts / _MAX_CHOSEN_POINTS)))
