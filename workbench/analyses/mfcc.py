"""The ordinary acoustic features that topology is measured against."""

import numpy as np
from numpy.typing import NDArray

from workbench.acoustics.cepstrum import mfcc
from workbench.analyses.recipes import RATE_HZ, MfccRecipe
from workbench.analyses.speech import Speech

_FRAMES_PER_THIRD = 3


def mfcc_features(speech: Speech, bounds: NDArray[np.int64], recipe: MfccRecipe) -> NDArray[np.float32]:
    """Two frames on each side, the mean of each third of the token, and the spread within it."""
    starts, ends = bounds[:, :1], bounds[:, 1:]
    far = recipe.context_ms * RATE_HZ // 1000
    near = far // 3
    fractions = (np.arange(3 * _FRAMES_PER_THIRD) + 0.5) / (3 * _FRAMES_PER_THIRD)
    inside = starts + np.rint((ends - starts) * fractions).astype(np.int64)
    centres = np.hstack([starts - far, starts - near, inside, ends + near, ends + far])

    frames = speech.levelled_windows(bounds[:, 0], centres, recipe.window_ms * RATE_HZ // 1000)
    before, inner, after = np.split(mfcc(frames, recipe.coefficients, RATE_HZ), [2, -2], axis=1)
    thirds = inner.reshape(len(bounds), 3, _FRAMES_PER_THIRD, -1).mean(axis=2)
    spread = inner.std(axis=1, keepdims=True)
    return np.concatenate([before, thirds, after, spread], axis=1).reshape(len(bounds), -1)
