"""Small details of a token's spectrogram."""

import zlib

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from workbench.acoustics.spectrogram import SpectrumAnalyser, pre_emphasis_db
from workbench.analyses.exploring.recipes import PatchRecipe, Samples
from workbench.analyses.recipes.base import RATE_HZ
from workbench.core.errors import PhonotopeError
from workbench.topology.patches import image_patches

_CEILING_HZ = 5000
_RANGE_DB = 50


def token_patches(samples: Samples, recipe: PatchRecipe) -> NDArray[np.floating]:
    """(patches, 9) in dB, NaN for any it lacks. Time runs along each line; low frequencies come first."""
    window_s = recipe.window_ms / 1000
    analyser = SpectrumAnalyser(window_s, RATE_HZ, 0.5 / window_s, _CEILING_HZ)
    bins = slice(2, None, 2)  # Without 0 Hz, beside which pre-emphasis would put a cliff.
    # The Gaussian's deviation is window / √24 in time, and 1 / 2π of its inverse in frequency. At this hop
    # it blurs a cell alike in both, so that neither direction is favoured.
    hop = round(analyser.frequencies_hz[bins][0] * 2 * np.pi * window_s**2 / 24 * RATE_HZ)
    if len(samples) < analyser.length + 2 * hop:
        raise PhonotopeError("too short for a patch")
    if samples.min() == samples.max():
        raise PhonotopeError("silent")  # Its only detail would be the slope of the pre-emphasis.
    frames = sliding_window_view(samples.astype(np.float32), analyser.length)[::hop]
    levels = (analyser.levels_db(frames) + pre_emphasis_db(analyser.frequencies_hz))[:, bins]
    patches = image_patches(np.maximum(levels, levels.max() - _RANGE_DB).T)
    random = np.random.default_rng(zlib.crc32(samples.tobytes()))
    drawn = patches[random.permutation(len(patches))[: recipe.patches]]
    return np.pad(drawn, ((0, recipe.patches - len(drawn)), (0, 0)), constant_values=np.nan)
