"""Cutting a token into the stretches that a speech model hears at once."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.attention.recipe import AttentionRecipe
from workbench.analyses.attention.speech_models import FIELD, HOP
from workbench.analyses.recipes.base import RATE_HZ


class Window(NamedTuple):
    """Samples `first` up to `last`, of which `margin` at each end only surround the token."""

    first: int
    last: int
    margin: int

    @property
    def frames(self) -> int:
        return (self.last - self.first - FIELD) // HOP + 1

    @property
    def own_frames(self) -> slice:
        """Those centred within the token, or else the next."""
        first = self.margin // HOP
        return slice(first, max(self.frames - first, first + 1))

    @property
    def times_s(self) -> NDArray[np.float64]:
        """The middle of each frame."""
        return (self.first + FIELD / 2 + HOP * np.arange(self.frames)) / RATE_HZ


def windows_of(first: int, last: int, recipe: AttentionRecipe) -> list[Window]:
    """A short token with its surroundings, or a long one in equal parts."""
    if (lacking := recipe.shortest_ms * RATE_HZ // 1000 - (last - first)) > 0:
        return [Window(first - lacking // 2, last + lacking - lacking // 2, lacking // 2)]
    count = -(-(last - first) // (recipe.window_s * RATE_HZ))
    cuts = (first + (last - first) * number // count for number in range(count + 1))
    return [Window(start, end, 0) for start, end in pairwise(cuts)]
