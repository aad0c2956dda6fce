"""The declarations of the ordinary features, which have no topology."""

from dataclasses import dataclass
from typing import ClassVar

from workbench.analyses.recipes.base import LONGEST_RECORDING_S, Recipe
from workbench.core.parameters import parameter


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
class MfccStatisticsRecipe(Recipe):
    """Means and deviations of 20 MFCCs and of their changes over the token, and its log duration."""

    family = "acoustic statistics"
    longest_s = LONGEST_RECORDING_S
    coefficients: ClassVar = 20

    @property
    def columns(self) -> list[str]:
        kinds = ("mean", "change_mean", "sd", "change_sd")
        return [*(f"mfcc{n}_{kind}" for kind in kinds for n in range(self.coefficients)), "log_duration"]


@dataclass(frozen=True)
class DurationRecipe(Recipe):
    """The logarithm of the token's duration."""

    family = "duration"

    @property
    def columns(self) -> list[str]:
        return ["log_duration"]
