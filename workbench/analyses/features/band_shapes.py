"""Features from persistence alone: barcodes of short windows in three frequency bands."""

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.features.band_windows import BandWindows
from workbench.analyses.recipes.bands import BandShapeRecipe
from workbench.analyses.recipes.base import RATE_HZ
from workbench.analyses.speech import Speech
from workbench.topology import Embedding, Engine, WindowBars

_FILTER_MARGIN = 256
_LOG_FLOOR = 1e-5


def band_shape_features(
    speech: Speech, bounds: NDArray[np.int64], engine: Engine, recipe: BandShapeRecipe
) -> NDArray[np.float64]:
    """One row per token, in the order of `recipe.columns`."""
    starts, ends = bounds[:, :1], bounds[:, 1:]
    context = recipe.context_ms * RATE_HZ // 1000
    inner = starts + np.rint((ends - starts) * recipe.inner_fractions).astype(np.int64)
    centres = np.hstack([starts - context, inner, ends + context])

    window = recipe.window_ms * RATE_HZ // 1000
    windows = BandWindows(speech, bounds[:, 0], centres, window, _FILTER_MARGIN)

    per_band = []
    for band in recipe.bands:
        point_span = (recipe.dimension - 1) * band.delay + 1
        skip = (window - point_span) // (recipe.points - 1)
        length = point_span + (recipe.points - 1) * skip
        middle = windows.filtered(band.low_hz, band.high_hz, length)
        bars = engine.window_bars(middle, Embedding(recipe.dimension, band.delay, skip))
        per_band.append(_statistics(bars, recipe.points).reshape(len(bounds), -1))
    return np.hstack(per_band)


def _statistics(bars: WindowBars, points: int) -> NDArray[np.float64]:
    """One row per window, in the order of `BandShapeRecipe.statistics`."""
    counts = np.diff(bars.offsets)
    windows = len(counts)
    owners = np.repeat(np.arange(windows), counts)
    births, lifetimes = bars.h1[:, 0], bars.h1[:, 1] - bars.h1[:, 0]

    lifetime, birth = np.zeros(windows), np.zeros(windows)
    np.maximum.at(lifetime, owners, lifetimes)
    longest = lifetimes == lifetime[owners]
    np.maximum.at(birth, owners[longest], births[longest])
    total = np.bincount(owners, lifetimes, minlength=windows)
    join = bars.h0.mean(axis=1)

    scaled = np.log(np.stack([lifetime, birth, join]) * bars.scale + _LOG_FLOOR)
    return np.column_stack([lifetime, birth, counts / points, total, join, *scaled])
