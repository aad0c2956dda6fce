"""What each feature set measures. Only declarations live here, so reading them loads no compiler."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, ClassVar, NamedTuple, Self

from workbench.analyses.attention.recipe import AttentionRecipe, MfccStatisticsRecipe
from workbench.analyses.network_recipe import NetworkRecipe
from workbench.analyses.picture_recipes import (
    CepstrogramRecipe,
    LifetimeRecipe,
    SpectrogramRecipe,
    StftRecipe,
    ZeroRecipe,
)
from workbench.analyses.recipe import MAX_TOKEN_S as MAX_TOKEN_S
from workbench.analyses.recipe import RATE_HZ as RATE_HZ
from workbench.analyses.recipe import Recipe as Recipe
from workbench.analyses.topcap_recipes import FrameBarsRecipe, FrameDistancesRecipe, TopCapRecipe
from workbench.core.errors import PhonotopeError
from workbench.core.parameters import Declaration, Value, parameter


class Band(NamedTuple):
    name: str
    low_hz: int
    high_hz: int
    delay: int


@dataclass(frozen=True)
class BandShapeRecipe(Recipe):
    """Barcodes of short windows in three frequency bands, in and around the token."""

    family = "topology"
    is_topological = True
    bands: ClassVar = (Band("low", 60, 500, 6), Band("mid", 500, 2500, 2), Band("high", 2500, 7500, 1))
    places: ClassVar = ("before", "onset", "middle", "offset", "after")
    inner_fractions: ClassVar = (0.15, 0.5, 0.85)
    statistics: ClassVar = (
        "lifetime",
        "birth",
        "loops_per_point",
        "total_lifetime",
        "mean_join",
        "log_scaled_lifetime",
        "log_scaled_birth",
        "log_scaled_join",
    )
    dimension: int = parameter(40, low=2, high=50, help="Samples in each point")
    points: int = parameter(48, low=8, high=128, help="Points in each window's cloud")
    window_ms: int = parameter(30, low=30, high=100, unit="ms", help="Length of each window")
    context_ms: int = parameter(25, low=0, high=200, unit="ms", help="Distance of the two outer windows")

    @property
    def columns(self) -> list[str]:
        return [
            f"{band.name}_{place}_{statistic}"
            for band in self.bands
            for place in self.places
            for statistic in self.statistics
        ]


@dataclass(frozen=True)
class TroughRecipe(Recipe):
    """Sublevel persistence of short windows in 25 frequency bands, in and around the token."""

    family = "sublevel"
    is_topological = True
    wide_bands_hz: ClassVar = (
        (50, 250), (200, 500), (450, 1000), (900, 1800), (1600, 3000), (2800, 4800), (4500, 7800),
        (60, 900), (60, 7800),
    )  # fmt: skip
    narrow_bands_hz: ClassVar = tuple(
        pairwise(
            (50, 170, 320, 480, 680, 900, 1160, 1470, 1820, 2240, 2720, 3280, 3930, 4690, 5570, 6600, 7800)
        )
    )
    places: ClassVar = ("far_before", "before", "onset", "early", "late", "offset", "after", "far_after")
    inner_fractions: ClassVar = (0.1, 0.37, 0.63, 0.9)
    statistics: ClassVar = ("total", "bars", "longest", "total_per_longest", "evenness")
    """All are logarithms. The narrow bands have only the first."""
    window_ms: int = parameter(20, low=10, high=100, unit="ms", help="Length of each window")
    context_ms: int = parameter(60, low=0, high=200, unit="ms", help="Distance of the outermost windows")

    @property
    def columns(self) -> list[str]:
        return [
            f"sublevel_{low}_{high}_{place}_{statistic}"
            for bands, kept in ((self.wide_bands_hz, self.statistics), (self.narrow_bands_hz, ["total"]))
            for low, high in bands
            for place in self.places
            for statistic in kept
        ]


@dataclass(frozen=True)
class MfccRecipe(Recipe):
    """Mel-frequency cepstral coefficients in and around the token."""

    family = "acoustic"
    places: ClassVar = ("far_before", "before", "onset", "middle", "offset", "after", "far_after", "spread")
    coefficients: int = parameter(16, low=1, high=40, help="Cepstral coefficients kept")
    window_ms: int = parameter(25, low=10, high=64, unit="ms", help="Length of each frame")
    context_ms: int = parameter(50, low=0, high=200, unit="ms", help="Reach beyond each end")

    @property
    def columns(self) -> list[str]:
        return [f"mfcc{number}_{place}" for place in self.places for number in range(self.coefficients)]


@dataclass(frozen=True)
class DurationRecipe(Recipe):
    """The logarithm of the token's duration."""

    family = "duration"

    @property
    def columns(self) -> list[str]:
        return ["log_duration"]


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
    "auto": "Topology, acoustics and a network that knows phones. The most accurate choice.",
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
