"""The groups of measures and their columns. Only declarations live here, so reading them loads no Praat."""

from dataclasses import dataclass
from typing import ClassVar, Self

from workbench.analyses.recipes.bands import BandShapeRecipe
from workbench.analyses.recipes.base import Recipe
from workbench.analyses.tracks import VoiceSettings


@dataclass(frozen=True)
class Group(Recipe):
    """Measures that are switched on and off together."""

    title: ClassVar[str]
    has_points: ClassVar = False
    has_voice: ClassVar = True
    voice: VoiceSettings
    points: tuple[int, ...]
    """In percent of the token's duration."""

    @classmethod
    def given(cls, voice: VoiceSettings, points: tuple[int, ...]) -> Self:
        """With only the settings that it uses, so that a change to the others leaves it in the cache."""
        return cls(voice if cls.has_voice else VoiceSettings(), points if cls.has_points else ())

    def _at_points(self, measure: str, unit: str) -> list[str]:
        return [f"{measure}_{point}_{unit}" for point in self.points]


class PitchGroup(Group):
    family = "pitch"
    title = "Pitch (f0) and the voiced fraction"
    has_points = True

    @property
    def columns(self) -> list[str]:
        return [*self._at_points("f0", "hz"), "f0_mean_hz", "voiced_fraction"]


class FormantGroup(Group):
    family = "formants"
    title = "Formants F1 to F3"
    has_points = True
    numbers: ClassVar = (1, 2, 3)

    @property
    def columns(self) -> list[str]:
        return [column for number in self.numbers for column in self._at_points(f"f{number}", "hz")]


class IntensityGroup(Group):
    family = "intensity"
    title = "Intensity"
    has_points = True

    @property
    def columns(self) -> list[str]:
        return [*self._at_points("intensity", "db"), "intensity_mean_db"]


class MomentGroup(Group):
    family = "moments"
    title = "Spectral moments: centre of gravity, spread, skewness, kurtosis"
    has_voice = False

    @property
    def columns(self) -> list[str]:
        return ["cog_hz", "spread_hz", "skewness", "kurtosis"]


class QualityGroup(Group):
    family = "quality"
    title = "Voice quality: HNR, CPP, H1-H2, jitter, shimmer"

    @property
    def columns(self) -> list[str]:
        return ["hnr_db", "cpp_db", "h1_h2_db", "jitter_percent", "shimmer_percent"]


class VotGroup(Group):
    """Measured for every token, since workers never see labels. The table keeps it for stops."""

    family = "vot"
    title = "Voice onset time of stops (an estimate)"

    @property
    def columns(self) -> list[str]:
        return ["burst_ms", "vot_ms"]


class TopologyGroup(Group):
    family = "topology"
    title = "Topology: the longest loop of the token, and in three bands"
    has_voice = False
    band_columns: ClassVar = [f"{band.name}_middle_lifetime" for band in BandShapeRecipe.bands]

    @property
    def columns(self) -> list[str]:
        return ["birth", "lifetime", *self.band_columns]


GROUPS: dict[str, type[Group]] = {
    group.family: group
    for group in (
        PitchGroup,
        FormantGroup,
        IntensityGroup,
        MomentGroup,
        QualityGroup,
        VotGroup,
        TopologyGroup,
    )
}
