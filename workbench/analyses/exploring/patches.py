"""Small details of a token's spectrogram."""

import zlib

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from workbench.acoustics.spectrogram import SpectrumAnalyser, pre_emphasis_db
from workbench.analyses.exploring.recipes import PatchRecipe, Samples
from workbench.analyses.recipes import RATE_HZ
from workbench.core.errors import PhonotopeError
from workbench.topology.patches import image_patches

_CEILING_HZ = 5000
_RANGE_DB = 50
_HOPS_PER_WINDOW = 2.5
"""With steps of 0.65 / window in frequency, the window blurs a cell alike in both directions."""


def token_patches(samples: Samples, recipe: PatchRecipe) -> NDArray[np.floating]:
    """(patches, 9) in dB, with NaN for any it lacks. Time runs along each line; low frequencies come first."""
    window_s = recipe.window_ms / 1000
    analyser = SpectrumAnalyser(window_s, RATE_HZ, 0.65 / window_s, _CEILING_HZ)
    hop = round(window_s * RATE_HZ / _HOPS_PER_WINDOW)
    if len(samples) < analyser.length + 2 * hop:
        raise PhonotopeError("too short for a patch")
    frames = sliding_window_view(samples.astype(np.float32), analyser.length)[::hop]
    # The first bin is left out: pre-emphasis would put a cliff beside it.
    levels = (analyser.levels_db(frames) + pre_emphasis_db(analyser.frequencies_hz))[:, 1:]
    patches = image_patches(np.maximum(levels, levels.max() - _RANGE_DB).T)
    random = np.random.default_rng(zlib.crc32(samples.tobytes()))
    drawn = patches[random.permutation(len(patches))[: recipe.patches]]
    return np.pad(drawn, ((0, recipe.patches - len(drawn)), (0, 0)), constant_values=np.nan)
