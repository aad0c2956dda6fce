"""Telling a tracker's slip from the movement of a vowel."""

import numpy as np
from numpy.typing import NDArray

_LEAST_RATIO = 1.5


def jumps(formants_hz: NDArray[np.floating]) -> NDArray[np.bool_]:
    """Where a value lies far above both its neighbours, or far below both. The last axis is time.

    A diphthong moves as far, but does not come back. The first and last values are never marked.
    """
    before, own, after = formants_hz[..., :-2], formants_hz[..., 1:-1], formants_hz[..., 2:]
    is_above = own > _LEAST_RATIO * np.maximum(before, after)
    is_below = _LEAST_RATIO * own < np.minimum(before, after)
    found = np.zeros(formants_hz.shape, np.bool_)
    found[..., 1:-1] = is_above | is_below
    return found
