"""The declarations of what networks take in: pictures of a token, all of one size."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from workbench.analyses.recipes.base import Recipe
from workbench.core.parameters import parameter


@dataclass(frozen=True)
class PictureRecipe(Recipe):
    """Its columns are the frames of the lowest band, then those of the next, and so on."""

    @property
    @abstractmethod
    def shape(self) -> tuple[int, int]:
        """Bands and frames."""

    @property
    def columns(self) -> list[str]:
        bands, frames = self.shape
        return [f"{self.family}{band}_frame{frame}" for band in range(bands) for frame in range(frames)]


@dataclass(frozen=True)
class SpectrogramRecipe(PictureRecipe):
    """Log-mel frames spread evenly over the token, whatever its length, with more on each side."""

    family = "spectrogram"
    outside: ClassVar = 6
    """Frames on each side."""
    inside: ClassVar = 12
    bands: int = parameter(40, low=8, high=64, help="Frequency bands")
    context_ms: int = parameter(90, low=0, high=300, unit="ms", help="Reach beyond each end")

    @property
    def shape(self) -> tuple[int, int]:
        return self.bands, self.inside + 2 * self.outside


@dataclass(frozen=True)
class CepstrogramRecipe(SpectrogramRecipe):
    """As many MFCCs as there are bands, at the same frames."""

    family = "cepstrogram"
    context_ms: int = parameter(40, low=0, high=300, unit="ms", help="Reach beyond each end")


@dataclass(frozen=True)
class StftRecipe(PictureRecipe):
    """The magnitude spectrogram of Yu et al. The token is followed by silence, or cut to its middle."""

    family = "stft"
    frame: ClassVar = 255
    hop: ClassVar = 128
    frames: int = parameter(16, low=8, high=64, help="Frames, 8 ms apart")

    @property
    def shape(self) -> tuple[int, int]:
        return (self.frame + 1) // 2, self.frames


@dataclass(frozen=True)
class LifetimeRecipe(Recipe):
    """The lifetime of TopCap's longest loop. A short token wraps around, and one without a loop has 0."""

    family = "lifetime"
    is_topological = True

    @property
    def columns(self) -> list[str]:
        return ["longest_lifetime"]


@dataclass(frozen=True)
class ZeroRecipe(Recipe):
    """A zero, which takes the lifetime's place in TopNN's control."""

    family = "zero"

    @property
    def columns(self) -> list[str]:
        return ["zero"]
