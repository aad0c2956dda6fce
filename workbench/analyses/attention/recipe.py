"""The declaration of the set `attention`."""

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import combinations, pairwise, product
from typing import Self

from workbench.analyses.recipes.base import LONGEST_RECORDING_S, Recipe
from workbench.core.errors import PhonotopeError
from workbench.core.parameters import choice, parameter, switch, text
from workbench.core.tokens import Span

DEFAULT_MODEL = "facebook/wav2vec2-base-960h"
MAX_HEADS, MAX_EMBEDDING_VALUES = 384, 25 * 1024
"""Those of a Large model. The pairs of heads grow with their square."""

_SLOWEST = 5
"""Seconds of work for a second of sound."""

PUBLISHED = ("link_h0", "row_h0", "upper", "diagonal", "next", "previous")
OFFSETS = (-40, -20, -12, -8, -5, -3, -2, -1, 0, 1, 2, 3, 4, 6, 9, 13, 21, 41)
"""In frames. They cut a map into bands along its diagonal."""
FURTHER = (
    *("log_link_spread", "log_row_spread", "log_focus", "log_hubs", "log_reach"),
    *(f"log_band{number}" for number in range(len(OFFSETS) + 1)),
)


def head_name(layer: int, head: int) -> str:
    """From numbers that start at 0, as in arrays, to a name that counts from 1."""
    return f"L{layer + 1}H{head + 1}"


@dataclass(frozen=True)
class AttentionRecipe(Recipe):
    """Features of the attention maps and embeddings of a frozen speech model."""

    family = "attention"
    longest_s = LONGEST_RECORDING_S
    # The cache knows a model by its digest, wherever it lies.
    model: str = text(DEFAULT_MODEL, help="Speech model, by name or folder", is_in_key=False)
    heads: str = choice("all", "published", "off", help="Features of the heads")
    rtd: bool = switch(True, help="Compare the layers' shapes (RTD)")
    layer_means: str = choice("off", "on", "plain", "last", help="Layer means")
    shortest_ms: int = parameter(1000, low=200, high=3000, unit="ms", help="Add context up to")
    window_s: int = parameter(5, low=3, high=10, unit="s", help="Longest window")
    digest: str = ""
    """This and the rest are filled in once the model is found."""
    revision: str = field(default="", repr=False)
    layer_count: int = 12
    head_count: int = 12
    width: int = 768

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.heads == self.layer_means == "off":
            raise PhonotopeError("With both the heads and the layer means off, nothing would be measured.")
        if not (re.fullmatch("([0-9a-f]{64})?", self.digest) and re.fullmatch(r"\w*", self.revision)):
            raise PhonotopeError("the hash of its speech model is damaged")
        heads, values = self.layer_count * self.head_count, (self.layer_count + 1) * self.width
        if not (self.layer_count > 0 and 0 < heads <= MAX_HEADS and 0 < values <= MAX_EMBEDDING_VALUES):
            raise PhonotopeError(f"The speech model '{self.model}' is too big: the limit is the size Large.")

    @property
    def is_topological(self) -> bool:  # type: ignore[override]
        return self.heads != "off"

    @property
    def stored_as(self) -> Self:
        """The model takes nearly all the time, so one pass keeps whatever else may be asked of it."""
        return replace(self, heads="all", layer_means="on")

    @property
    def without_topology(self) -> Self | None:
        return None if self.layer_means == "off" else replace(self, heads="off")

    def seconds_allowed(self, span: Span) -> float:
        return _SLOWEST * max(super().seconds_allowed(span), self.shortest_ms / 1000)

    @property
    def head_names(self) -> list[str]:
        return [head_name(*place) for place in product(range(self.layer_count), range(self.head_count))]

    @property
    def blocks(self) -> list[list[str]]:
        """The columns by kind."""
        return _blocks(self)

    @property
    def columns(self) -> list[str]:
        return [column for block in self.blocks for column in block]


@lru_cache(maxsize=8)
def _blocks(recipe: AttentionRecipe) -> list[list[str]]:
    names, layers = recipe.head_names, range(recipe.layer_count + 1)
    blocks = []
    if recipe.heads != "off":
        statistics = PUBLISHED + (FURTHER if recipe.heads == "all" else ())
        shapes = [f"L{layer}_h0" for layer in layers]
        if recipe.rtd:
            shapes += [f"L{layer}_rtd_first" for layer in layers[1:]]
            shapes += [f"L{layer}_rtd_last" for layer in layers[1:-1]]
        blocks.append([f"{name}_{statistic}" for name in names for statistic in statistics] + shapes)
    if recipe.heads == "all":
        by_layer = (
            names[first:last] for first, last in pairwise(range(0, len(names) + 1, recipe.head_count))
        )
        blocks.append([f"{a}_{b}_overlap" for own in by_layer for a, b in combinations(own, 2)])
        blocks.append([f"{a}_{b}_agreement" for a, b in combinations(names, 2)])
    kinds = {"off": (), "on": ("mean", "sd")}.get(recipe.layer_means, ("mean",))
    pooled = layers[-1:] if recipe.layer_means == "last" else layers
    blocks += [
        [f"L{layer}_{kind}{unit}" for layer in pooled for unit in range(recipe.width)] for kind in kinds
    ]
    return [block for block in blocks if block]
