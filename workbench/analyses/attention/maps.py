"""All the attention maps of one stretch of sound, for looking at. A worker makes them."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.attention.recipe import AttentionRecipe
from workbench.analyses.attention.speech_models import find_model
from workbench.analyses.attention.windows import Window

if TYPE_CHECKING:
    from workbench.analyses.attention.graphs import Floats


class Maps(NamedTuple):
    """Heads are counted through all layers."""

    window: Window
    weights: "Floats"
    """(heads, frames, frames): how much the frame of each row attends to that of each column."""
    ends: NDArray[np.int32]
    """(heads, frames - 1, 2): the edges of each spanning tree, from the earlier-joined frame."""
    lengths: "Floats"


def find_maps(sound: Path, channel: int | None, window: Window, recipe: AttentionRecipe) -> Maps:
    # The sender imports this module only to name the function.
    from workbench.analyses.attention.graphs import link_distances, spanning_tree
    from workbench.analyses.attention.listening import listen
    from workbench.analyses.speech import Speech
    from workbench.formats.audio import Sound

    layers: list[Floats] = []
    with Sound(sound, channel) as opened:
        samples = Speech(opened).samples(window.first, window.last)
    listen(find_model(recipe.model, recipe.digest, recipe.revision), samples, layers.append)
    weights = np.concatenate(layers)
    ends, lengths = zip(*(spanning_tree(link_distances(head)) for head in weights), strict=True)
    return Maps(window, weights, np.array(ends), np.array(lengths))
