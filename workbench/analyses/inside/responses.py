"""What a network's filters make of a stretch of sound. The numerical code is loaded when it is called for."""

from functools import lru_cache

import numpy as np

from workbench.analyses.exploring.worker import Stretch
from workbench.analyses.pieces import Piece
from workbench.analyses.recipes.base import RATE_HZ, Recipe
from workbench.analyses.worker import measure_piece
from workbench.core.errors import FileError
from workbench.formats.audio import Sound
from workbench.learning.convolutions import Tap, Tensor
from workbench.store.digests import current_digest

MAX_STRETCH_S = 2
CONTEXT_MS = 50
"""Shown on each side of a stretch that the phone network hears."""

_tap = lru_cache(maxsize=2)(Tap)


def find_responses(graph: bytes, recipes: tuple[Recipe, ...], stretch: Stretch) -> list[Tensor]:
    """The picture that the network takes, and each layer's response to it, as (channels, bands, frames).

    Without `recipes`, the graph is a member of the phone network.
    """
    if stretch.span[1] - stretch.span[0] > MAX_STRETCH_S:
        raise _refusal(stretch, f"longer than {MAX_STRETCH_S} s")
    tap = _tap(graph)
    if recipes:
        return tap.run({tap.inputs[0]: _features(recipes, stretch)})
    # Only the layers after the convolutions ask which frames are the token's, and how long it is.
    pooled, durations_s = np.zeros((1, 11), np.int64), np.ones(1, np.float32)
    found = tap.run({"bands": _bands(stretch), "pooled": pooled, "durations_s": durations_s})
    return [each.swapaxes(1, 2) for each in found]


def _features(recipes: tuple[Recipe, ...], stretch: Stretch) -> Tensor:
    sound, channel, span = stretch
    tables = measure_piece(Piece(sound, current_digest(sound), [span], recipes, channel=channel))
    for values, [note] in tables:
        if not np.isfinite(values).all():
            raise _refusal(stretch, note)
    return np.hstack([table.values for table in tables])


def _bands(stretch: Stretch) -> Tensor:
    from workbench.acoustics.filterbank import FRAME, filterbank
    from workbench.analyses.measuring import obstacle
    from workbench.analyses.speech import Speech, sample_bounds

    with Sound(stretch.sound, stretch.channel) as sound:
        if note := obstacle(stretch.span, sound.duration_s):
            raise _refusal(stretch, note)
        speech, bounds = Speech(sound), sample_bounds([stretch.span])
        margin = CONTEXT_MS * RATE_HZ // 1000 + FRAME // 2
        samples = speech.samples(bounds[0, 0] - margin, bounds[0, 1] + margin)
        return filterbank(samples / speech.levels(bounds[:, 0]))


def _refusal(stretch: Stretch, note: str) -> FileError:
    start, end = stretch.span
    return FileError(stretch.sound, f"the network cannot take {start:.3f} to {end:.3f} s ({note})")
