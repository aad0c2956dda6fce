"""The named sets of recipes, and how a model stores one."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from workbench.analyses.attention.recipe import AttentionRecipe
from workbench.analyses.recipes.acoustic import DurationRecipe, MfccRecipe, MfccStatisticsRecipe
from workbench.analyses.recipes.bands import BandShapeRecipe, TroughRecipe
from workbench.analyses.recipes.base import Recipe
from workbench.analyses.recipes.network import NetworkRecipe
from workbench.analyses.recipes.pictures import (
    CepstrogramRecipe,
    LifetimeRecipe,
    SpectrogramRecipe,
    StftRecipe,
    ZeroRecipe,
)
from workbench.analyses.recipes.topcap import FrameBarsRecipe, FrameDistancesRecipe, TopCapRecipe
from workbench.core.errors import PhonotopeError
from workbench.core.parameters import Declaration, Value

_FAMILIES: dict[str, type[Recipe]] = {
    kind.family: kind
    for kind in (
        TopCapRecipe,
        FrameBarsRecipe,
        FrameDistancesRecipe,
        BandShapeRecipe,
        TroughRecipe,
        MfccRecipe,
        NetworkRecipe,
        SpectrogramRecipe,
        CepstrogramRecipe,
        StftRecipe,
        LifetimeRecipe,
        ZeroRecipe,
        AttentionRecipe,
        MfccStatisticsRecipe,
        DurationRecipe,
    )
}


@dataclass(frozen=True)
class FeatureSet:
    name: str
    recipes: tuple[Recipe, ...]

    @property
    def columns(self) -> list[str]:
        return [column for recipe in self.recipes for column in recipe.columns]

    @property
    def phone_columns(self) -> range | None:
        """Those that hold the phone network's log-probabilities."""
        first = 0
        for recipe in self.recipes:
            if isinstance(recipe, NetworkRecipe):
                return range(first, first + len(recipe.phones))
            first += len(recipe.columns)
        return None

    @property
    def attention(self) -> AttentionRecipe | None:
        return next((recipe for recipe in self.recipes if isinstance(recipe, AttentionRecipe)), None)

    @property
    def block_sizes(self) -> list[int]:
        """How many columns there are of each kind."""
        return list(map(len, self.attention.blocks if self.attention else [self.columns]))

    @property
    def can_use_gpu(self) -> bool:
        """The engine keeps the small clouds of short windows on the CPU."""
        return any(isinstance(recipe, TopCapRecipe) for recipe in self.recipes)

    @property
    def declared(self) -> dict[str, Declaration]:
        """The parameters of all its recipes, by their full names."""
        return {
            f"{recipe.family}.{name}": declared
            for recipe in self.recipes
            for name, declared in recipe.declared().items()
        }

    def with_parameters(self, changes: Mapping[str, Value]) -> Self:
        """Set parameters by their full names, such as `{"topcap.dimension": 50}`."""
        known = list(self.declared)
        for name in changes.keys() - known:
            raise PhonotopeError(
                f"The set '{self.name}' has no parameter '{name}'. It has {', '.join(known)}."
            )

        def changed(recipe: Recipe) -> Recipe:
            own = {name: changes.get(f"{recipe.family}.{name}") for name in recipe.declared()}
            return replace(recipe, **{name: value for name, value in own.items() if value is not None})

        return replace(self, recipes=tuple(map(changed, self.recipes)))

    def to_json(self) -> dict[str, Any]:
        return {"name": self.name, "recipes": [recipe.to_json() for recipe in self.recipes]}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        recipes = []
        for recipe in stored["recipes"]:
            kind = _FAMILIES.get(recipe["family"])
            if kind is None or recipe["version"] != kind.version:
                raise PhonotopeError("it uses features of a newer Phonotope; update to open it")
            recipes.append(kind(**recipe["parameters"]))
        return cls(stored["name"], tuple(recipes))


FEATURE_SETS = {
    "auto": FeatureSet("auto", (BandShapeRecipe(), MfccRecipe(), NetworkRecipe(), DurationRecipe())),
    "topology": FeatureSet("topology", (BandShapeRecipe(), TroughRecipe(), DurationRecipe())),
    "acoustic": FeatureSet("acoustic", (MfccRecipe(), DurationRecipe())),
    "topcap": FeatureSet("topcap", (TopCapRecipe(),)),
    "topcap-bars": FeatureSet("topcap-bars", (FrameBarsRecipe(),)),
    "topcap-bottleneck": FeatureSet("topcap-bottleneck", (FrameDistancesRecipe(),)),
}
"""Those of the standard installation."""

ALL_SETS = FEATURE_SETS | {"attention": FeatureSet("attention", (AttentionRecipe(),))}
ATTENTION_BASELINE = FeatureSet("acoustic statistics", (MfccStatisticsRecipe(),))
"""Unlike the set `acoustic`, it hears the whole of a token of any length."""

SET_DESCRIPTIONS = {
    "auto": "Topology, acoustics and a network that knows phones. The most accurate for phones.",
    "topology": "Barcodes of short windows in many frequency bands, and duration. For every token.",
    "acoustic": "Ordinary acoustics (MFCCs) and duration, with no topology. This is the baseline.",
    "topcap": "The published TopCap recipe: the longest loop of the token. Short tokens are left out.",
    "topcap-bars": "A TopCap variant: the number of loops in each of five frames of the token.",
    "topcap-bottleneck": "A TopCap variant: how much the loops change from each frame to the next.",
    "attention": "How a pretrained speech model attends. For emotions, words and speakers. Slower.",
}


def feature_set(name: str, parameters: Mapping[str, Value] | None = None) -> FeatureSet:
    """A named set, with any of its parameters changed."""
    if name not in ALL_SETS:
        raise PhonotopeError(f"There is no feature set '{name}'. Choose from {', '.join(ALL_SETS)}.")
    return ALL_SETS[name].with_parameters(parameters or {})
