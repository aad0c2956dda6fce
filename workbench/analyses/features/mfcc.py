"""The ordinary acoustic features that topology is measured against."""

from functools import cache

import librosa.version
import numpy as np
from numpy.typing import NDArray

from workbench.acoustics.cepstrum import MEL_BANDS, mel_filters, mfcc
from workbench.analyses.recipes.acoustic import MfccRecipe, MfccStatisticsRecipe
from workbench.analyses.recipes.base import RATE_HZ
from workbench.analyses.speech import Speech
from workbench.core.folders import cache_folder
from workbench.store.cache import memoised

_FRAMES_PER_THIRD = 3
_FRAME, _HOP, _FRAMES_AT_ONCE = 400, 160, 1000


def mfcc_features(speech: Speech, bounds: NDArray[np.int64], recipe: MfccRecipe) -> NDArray[np.float32]:
    """Two frames on each side, the mean of each third of the token, and the spread within it."""
    starts, ends = bounds[:, :1], bounds[:, 1:]
    far = recipe.context_ms * RATE_HZ // 1000
    near = far // 3
    fractions = (np.arange(3 * _FRAMES_PER_THIRD) + 0.5) / (3 * _FRAMES_PER_THIRD)
    inside = starts + np.rint((ends - starts) * fractions).astype(np.int64)
    centres = np.hstack([starts - far, starts - near, inside, ends + near, ends + far])

    length = recipe.window_ms * RATE_HZ // 1000
    frames = speech.levelled_windows(bounds[:, 0], centres, length)
    before, inner, after = np.split(mfcc(frames, recipe.coefficients, _filters(length)), [2, -2], axis=1)
    thirds = inner.reshape(len(bounds), 3, _FRAMES_PER_THIRD, -1).mean(axis=2)
    spread = inner.std(axis=1, keepdims=True)
    return np.concatenate([before, thirds, after, spread], axis=1).reshape(len(bounds), -1)


def mfcc_statistics(
    speech: Speech, bounds: NDArray[np.int64], recipe: MfccStatisticsRecipe
) -> NDArray[np.float64]:
    """Over frames of 25 ms, one every 10 ms."""
    rows = []
    for first, last in bounds.tolist():
        sums, starts = np.zeros((2, 2 * recipe.coefficients)), range(first, last, _HOP)
        for part in range(0, len(starts), _FRAMES_AT_ONCE):
            own = starts[part : part + _FRAMES_AT_ONCE]
            speech.forget_before(own[0] - 2 * _FRAME)
            centres = np.array([[own[0] - _HOP, *own]])
            [frames] = speech.levelled_windows(np.array(own[:1]), centres, _FRAME)
            cepstra = mfcc(frames, recipe.coefficients, _filters(_FRAME)).astype(np.float64)
            values = np.hstack([cepstra[1:], np.diff(cepstra, axis=0)])
            sums += values.sum(axis=0), np.square(values).sum(axis=0)
        means, squares = sums / len(starts)
        rows.append([*means, *np.sqrt(np.maximum(squares - means**2, 0)), np.log((last - first) / RATE_HZ)])
    return np.array(rows)


@cache
def _filters(frame_length: int) -> NDArray[np.float32]:
    """Kept on disk, or every new worker would spend a second loading the module that makes them."""
    name = f"librosa {librosa.version.version}, {MEL_BANDS} bands, {frame_length} samples at {RATE_HZ} Hz"
    stored = memoised(
        cache_folder() / "mel filters" / name, lambda: mel_filters(frame_length, RATE_HZ).tobytes()
    )
    return np.frombuffer(stored, np.float32).reshape(-1, MEL_BANDS)
