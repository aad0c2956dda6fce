"""Features from the small networks that ship with the program. `installers/phone_network` trains them."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.acoustics.filterbank import FRAME, HOP, filterbank
from workbench.analyses.recipes.base import RATE_HZ
from workbench.analyses.recipes.network import FOLDER, NetworkRecipe
from workbench.analyses.speech import Speech
from workbench.core.resources import resource
from workbench.learning.graphs import open_graph

_OUTSIDE = RATE_HZ // 40
_INSIDE = (np.arange(9) + 0.5) / 9
_REACH_FRAMES = 18
"""How far the layers look to each side of a frame."""
_LONGEST_PHONE_S = 0.5
_VECTOR = 16
"""ONNX Runtime rounds otherwise for the tokens that are left over from whole vectors."""


def network_features(speech: Speech, bounds: NDArray[np.int64], recipe: NetworkRecipe) -> NDArray[np.float32]:
    """One row per token, in the order of `recipe.columns`."""
    features = np.empty((len(bounds), len(recipe.columns)), np.float32)
    levels = speech.levels(bounds[:, 0])
    for level in np.unique(levels):
        own = np.flatnonzero(levels == level)
        own = np.pad(own, (0, -len(own) % _VECTOR), "edge")
        bands, pooled = _frames_within_reach(speech, pooled_frames(bounds[own]), level)
        durations_s = np.minimum(np.diff(bounds[own])[:, 0] / RATE_HZ, _LONGEST_PHONE_S).astype(np.float32)
        inputs = {"bands": bands, "pooled": pooled, "durations_s": durations_s}
        answers = [_member(member).run(None, inputs) for member in recipe.members]
        phones, periodic = (np.mean(each, axis=0) for each in zip(*answers, strict=True))
        voiced, voiceless, _ = np.split(
            phones, np.cumsum([len(recipe.voiced), len(recipe.voiceless)]), axis=1
        )
        odds = np.logaddexp.reduce(voiced, axis=1) - np.logaddexp.reduce(voiceless, axis=1)
        features[own] = np.column_stack([phones, odds, periodic])
    return features


def pooled_frames(bounds: NDArray[Any]) -> NDArray[np.int64]:
    """The frames that stand for each token, (tokens, 11): one before it, nine inside and one after."""
    starts, ends = bounds[:, :1], bounds[:, 1:]
    centres = np.hstack([starts - _OUTSIDE, starts + (ends - starts) * _INSIDE, ends + _OUTSIDE])
    return np.rint((centres - FRAME / 2) / HOP).astype(np.int64)


def _frames_within_reach(
    speech: Speech, pooled: NDArray[np.int64], level: np.float32
) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
    """Only the frames that the pooled ones depend on, and where those lie among them."""
    needed = np.unique(np.unique(pooled)[:, None] + np.arange(-_REACH_FRAMES, _REACH_FRAMES + 1))
    samples = speech.samples(needed[0] * HOP, needed[-1] * HOP + FRAME) / level
    return filterbank(samples)[needed - needed[0]], np.searchsorted(needed, pooled)


@cache
def _member(number: int) -> Any:
    return open_graph(resource(f"{FOLDER}/{number}.onnx").read_bytes())
