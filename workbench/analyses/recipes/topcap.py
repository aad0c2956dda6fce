"""The declarations of TopCap and its variants."""

from dataclasses import dataclass

from workbench.analyses.recipes.base import RATE_HZ, Recipe
from workbench.core.parameters import choice, parameter, switch

TRIM_LEVEL = 0.03
CIRCULAR_POINTS = 200


@dataclass(frozen=True)
class TopCapRecipe(Recipe):
    """The longest loop of the whole token, as published by Feng, Yi, Qu, Yu and Zhu.

    Models of format 1 do not name the last three parameters, so their defaults must stay as published.
    """

    family = "topcap"
    is_topological = True
    dimension: int = parameter(100, low=2, high=500, help="Samples in each point")
    skip: int = parameter(5, low=1, high=100, unit="samples", help="Step from one point to the next")
    periods: int = parameter(6, low=1, high=50, help="Periods that each point spans")
    min_samples: int = parameter(500, low=2, high=RATE_HZ, unit="samples", help="Shortest token measured")
    min_points: int = parameter(40, low=4, high=1000, help="Smallest cloud measured")
    period: str = choice("autocorrelation", "fft", help="Find the period by")
    circular: str = choice("never", "if-short", "always", help="Wrap around the token's end")
    trim: bool = switch(False, help=f"Trim the token's quiet ends (up to {TRIM_LEVEL} of full scale)")

    @property
    def columns(self) -> list[str]:
        return ["birth", "lifetime"]


@dataclass(frozen=True)
class FramesRecipe(Recipe):
    """The loops of equal frames of the token."""

    is_topological = True
    frames: int = parameter(5, low=2, high=20, help="Frames in each token")
    dimension: int = parameter(10, low=2, high=100, help="Samples in each point")
    delay: int = parameter(4, low=1, high=100, unit="samples", help="Gap between those samples")
    points: int = parameter(100, low=8, high=400, help="Most points in each frame's cloud")


@dataclass(frozen=True)
class FrameBarsRecipe(FramesRecipe):
    """How many loops each frame has."""

    family = "bars"

    @property
    def columns(self) -> list[str]:
        return [f"loops_frame{number + 1}" for number in range(self.frames)]


@dataclass(frozen=True)
class FrameDistancesRecipe(FramesRecipe):
    """The bottleneck distance from each frame's loops to those of the next."""

    family = "bottleneck"

    @property
    def columns(self) -> list[str]:
        return [f"bottleneck_frame{number}_{number + 1}" for number in range(1, self.frames)]
