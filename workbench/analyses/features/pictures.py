"""Measuring what networks take in."""

from collections.abc import Sequence

import numpy as np
import scipy.fft
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from workbench.acoustics.filterbank import band_powers
from workbench.analyses.features.topcap import topcap_features
from workbench.analyses.recipes.base import RATE_HZ
from workbench.analyses.recipes.pictures import CepstrogramRecipe, SpectrogramRecipe, StftRecipe
from workbench.analyses.recipes.topcap import TopCapRecipe
from workbench.analyses.speech import Speech
from workbench.topology import Engine

_FRAME, _FFT_SIZE = 256, 512
_POWER_FLOOR = 1e-3


def spectrograms(speech: Speech, bounds: NDArray[np.int64], recipe: SpectrogramRecipe) -> NDArray[np.float32]:
    starts, ends = bounds[:, :1], bounds[:, 1:]
    outside = (np.arange(recipe.outside) + 0.5) / recipe.outside * recipe.context_ms * RATE_HZ / 1000
    inside = (np.arange(recipe.inside) + 0.5) / recipe.inside * (ends - starts)
    centres = np.hstack([starts - outside[::-1], starts + inside, ends + outside]).round().astype(np.int64)
    frames = speech.levelled_windows(bounds[:, 0], centres, _FRAME)
    levels = np.log(band_powers(frames, _FFT_SIZE, recipe.bands, warp=1) + _POWER_FLOOR)
    if isinstance(recipe, CepstrogramRecipe):
        levels = scipy.fft.dct(levels, norm="ortho")
    return _as_rows(levels)


def magnitudes(tokens: Sequence[NDArray[np.float32]], recipe: StftRecipe) -> NDArray[np.float32]:
    length = recipe.frame + (recipe.frames - 1) * recipe.hop
    samples = np.zeros((len(tokens), length), np.float32)
    for row, token in zip(samples, tokens, strict=True):
        middle = token[max(len(token) - length, 0) // 2 :][:length]
        row[: len(middle)] = middle
    frames = sliding_window_view(samples, recipe.frame, axis=1)[:, :: recipe.hop]
    return _as_rows(abs(scipy.fft.rfft(frames * np.hanning(recipe.frame).astype(np.float32))))


def lifetimes(tokens: Sequence[NDArray[np.float32]], engine: Engine) -> NDArray[np.float64]:
    return np.nan_to_num(topcap_features(tokens, engine, TopCapRecipe(circular="if-short"))[0][:, 1:])


def _as_rows(frames: NDArray[np.float32]) -> NDArray[np.float32]:
    return frames.transpose(0, 2, 1).reshape(len(frames), -1)
