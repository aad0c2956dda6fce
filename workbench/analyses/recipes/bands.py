"""The declarations of the topological features of frequency bands."""

from dataclasses import dataclass
from itertools import pairwise
from typing import ClassVar, NamedTuple

from workbench.analyses.recipes.base import Recipe
from workbench.core.parameters import parameter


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
