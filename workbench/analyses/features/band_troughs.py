"""Features from sublevel persistence: the troughs of short windows in many frequency bands."""

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.features.band_windows import BandWindows
from workbench.analyses.recipes.bands import TroughRecipe
from workbench.analyses.recipes.base import RATE_HZ
from workbench.analyses.speech import Speech
from workbench.topology.sublevel import sublevel_sums

_FILTER_MARGIN = 224
_TINY = 1e-6


def trough_features(speech: Speech, bounds: NDArray[np.int64], recipe: TroughRecipe) -> NDArray[np.float64]:
    """One row per token, in the order of `recipe.columns`."""
    starts, ends = bounds[:, :1], bounds[:, 1:]
    far = recipe.context_ms * RATE_HZ // 1000
    inner = starts + np.rint((ends - starts) * recipe.inner_fractions).astype(np.int64)
    centres = np.hstack([starts - far, starts - far // 3, inner, ends + far // 3, ends + far])

    window = recipe.window_ms * RATE_HZ // 1000
    windows = BandWindows(speech, bounds[:, 0], centres, window, _FILTER_MARGIN)

    def statistics(band_hz: tuple[int, int]) -> NDArray[np.float64]:
        return _statistics(sublevel_sums(windows.filtered(*band_hz, window)))

    wide = [statistics(band) for band in recipe.wide_bands_hz]
    narrow = [statistics(band)[:, 0] for band in recipe.narrow_bands_hz]
    return np.hstack([each.reshape(len(bounds), -1) for each in wide + narrow])


def _statistics(sums: NDArray[np.float64]) -> NDArray[np.float64]:
    """One row per window, in the order of `TroughRecipe.statistics`."""
    count, total, squares, longest = sums.T + _TINY
    evenness = total * total / squares / count
    return np.log(np.column_stack([total + 1e-3, count + 1, longest + 1e-4, total / longest, evenness]))
