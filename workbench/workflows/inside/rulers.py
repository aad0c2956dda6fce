"""The hertz and milliseconds of the bands and frames that a network hears."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.inside.responses import CONTEXT_MS
from workbench.analyses.recipes.base import RATE_HZ, Recipe
from workbench.analyses.recipes.pictures import CepstrogramRecipe, SpectrogramRecipe, StftRecipe
from workbench.core.charts import Axis

_MEL_TICKS_HZ = (250, 500, 1000, 2000, 4000, 7000)
_STEPS_MS = (10, 20, 50, 100, 200, 500)
_MOST_TICKS = 7


class Ruler(NamedTuple):
    title: str
    centres: NDArray[np.float64]
    """Of each band or frame, rising."""
    marked: tuple[float, ...]

    @property
    def axis(self) -> Axis:
        """For a picture whose cell i is centred on i."""
        inside = [value for value in self.marked if self.centres[0] <= value <= self.centres[-1]]
        places = np.interp(inside, self.centres, range(len(self.centres))).tolist()
        return Axis(self.title, ticks=[(at, f"{value:g}") for at, value in zip(places, inside, strict=True)])


def frequency_ruler(recipe: Recipe | None, bands: int) -> Ruler:
    """Without a recipe, it is the phone network's."""
    from workbench.acoustics.filterbank import band_centres_hz

    if isinstance(recipe, CepstrogramRecipe):
        return Ruler("Cepstral coefficient", np.arange(bands, dtype=float), tuple(range(0, bands, 5)))
    if isinstance(recipe, StftRecipe):
        return Ruler("Frequency (Hz)", np.arange(bands) * RATE_HZ / recipe.frame, tuple(range(0, 8000, 1000)))
    return Ruler("Frequency (Hz)", band_centres_hz(bands), _MEL_TICKS_HZ)


def time_ruler(recipe: Recipe | None, frames: int, duration_ms: float) -> Ruler:
    """From the token's start."""
    from workbench.acoustics.filterbank import HOP

    sample_ms = 1000 / RATE_HZ
    if isinstance(recipe, SpectrogramRecipe):
        outside = (np.arange(recipe.outside) + 0.5) / recipe.outside * recipe.context_ms
        inside = (np.arange(recipe.inside) + 0.5) / recipe.inside * duration_ms
        centres = np.concatenate([-outside[::-1], inside, duration_ms + outside])
    elif isinstance(recipe, StftRecipe):
        heard_ms = (recipe.frame + (frames - 1) * recipe.hop) * sample_ms
        cut_ms = max(duration_ms - heard_ms, 0) / 2
        centres = cut_ms + (recipe.frame / 2 + np.arange(frames) * recipe.hop) * sample_ms
    else:
        centres = np.arange(frames) * HOP * sample_ms - CONTEXT_MS
    step = next((each for each in _STEPS_MS if np.ptp(centres) <= each * _MOST_TICKS), _STEPS_MS[-1])
    marked = range(int(centres[0] // step) * step, int(centres[-1]) + 1, step)
    return Ruler("Time from the token's start (ms)", centres, tuple(marked))


def filter_reach(recipe: Recipe | None, bands: int, frames: int) -> str:
    """What a filter of the first layer covers, as a sentence."""
    from workbench.acoustics.filterbank import FINE_BANDS, HOP

    if isinstance(recipe, SpectrogramRecipe):
        span = f"{frames / recipe.inside:.0%} of the token"
    else:
        span = f"{frames * (recipe.hop if isinstance(recipe, StftRecipe) else HOP) * 1000 / RATE_HZ:g} ms"
    if isinstance(recipe, CepstrogramRecipe):
        return f"Each covers {span}."
    count = recipe.shape[0] if isinstance(recipe, SpectrogramRecipe | StftRecipe) else FINE_BANDS
    centres = frequency_ruler(recipe, count).centres
    low, high = (round(float(hz), -1) for hz in bands * np.interp([500, 4000], centres, np.gradient(centres)))
    width = f"{low:,.0f} Hz" if low == high else f"{low:,.0f} Hz around 500 Hz or {high:,.0f} around 4,000"
    return f"Each covers {span}, and {width}."
