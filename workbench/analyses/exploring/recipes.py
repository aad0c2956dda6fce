"""What the explorer measures on each token. As recipes, they share the workers and the cache."""

import math
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

import numpy as np
from numpy.typing import NDArray

from workbench.acoustics.variations import Variations, estimate_variations
from workbench.analyses.recipes.base import RATE_HZ, Recipe
from workbench.core.errors import PhonotopeError
from workbench.core.parameters import parameter

if TYPE_CHECKING:
    from workbench.topology import Engine

Samples = NDArray[np.floating]

MAX_DIMENSION = 200
MAX_DELAY = 400
MAX_SWEEP_CELLS = 2500


@dataclass(frozen=True)
class SampleRecipe(Recipe):
    """A recipe that needs nothing but a token's own samples."""

    @abstractmethod
    def row(self, samples: Samples, engine: "Engine") -> Sequence[float] | NDArray[np.floating]:
        """A value for each column. A `PhonotopeError` becomes the token's note."""

    def measure(self, tokens: Sequence[Samples], engine: "Engine") -> tuple[NDArray[np.float64], list[str]]:
        values, notes = np.full((len(tokens), len(self.columns)), np.nan), [""] * len(tokens)
        for place, samples in enumerate(tokens):
            try:
                values[place] = self.row(samples, engine)
            except PhonotopeError as refusal:
                notes[place] = str(refusal)
        return values, notes


@dataclass(frozen=True)
class SweepRecipe(SampleRecipe):
    """The lifetime of the longest loop at every dimension and delay of a grid."""

    family = "sweep"
    is_topological = True
    min_points: ClassVar = 20
    max_points: ClassVar = 400
    dimensions: tuple[int, ...] = (2, 3, 5, 10, 20, 30, 50, 75, 100)
    delays: tuple[int, ...] = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32)
    skip: int = parameter(5, low=1, high=1000, unit="samples", help="Step from one point to the next")

    def __post_init__(self) -> None:
        super().__post_init__()
        for name, values, low, high in (
            ("dimensions", self.dimensions, 2, MAX_DIMENSION),
            ("delays", self.delays, 1, MAX_DELAY),
        ):
            if not values or not all(low <= value <= high for value in values):
                raise PhonotopeError(f"The {name} must be whole numbers from {low} to {high}.")
        if len(self.dimensions) * len(self.delays) > MAX_SWEEP_CELLS:
            raise PhonotopeError(f"A sweep takes at most {MAX_SWEEP_CELLS:,} pairs of dimension and delay.")

    @property
    def columns(self) -> list[str]:
        return [f"d{dimension}_delay{delay}" for dimension in self.dimensions for delay in self.delays]

    def skip_at(self, dimension: int, delay: int, samples: int) -> int:
        """The skip, raised where the cloud would have more than `max_points`."""
        return max(self.skip, math.ceil((samples - (dimension - 1) * delay) / self.max_points))

    def row(self, samples: Samples, engine: "Engine") -> NDArray[np.float64]:
        from workbench.analyses.exploring.sweep import longest_lifetimes

        return longest_lifetimes(samples, self, engine).ravel()


@dataclass(frozen=True)
class VariationRecipe(SampleRecipe):
    """How frequency, amplitude and average line change from a token's start to its end."""

    family = "variations"

    @property
    def columns(self) -> list[str]:
        return list(Variations._fields)

    def row(self, samples: Samples, engine: "Engine") -> Sequence[float]:
        return estimate_variations(samples, RATE_HZ)


@dataclass(frozen=True)
class PatchRecipe(SampleRecipe):
    """Patches of 3 × 3 cells, drawn at random from a token's spectrogram."""

    family = "patches"
    patches: int = parameter(100, low=1, high=5000, help="Patches from each token")
    window_ms: int = parameter(5, low=2, high=50, unit="ms", help="Window of the spectrogram")

    @property
    def columns(self) -> list[str]:
        return [f"patch{patch}_cell{cell}" for patch in range(self.patches) for cell in range(9)]

    def row(self, samples: Samples, engine: "Engine") -> NDArray[np.floating]:
        from workbench.analyses.exploring.patches import token_patches

        return token_patches(samples, self).ravel()
