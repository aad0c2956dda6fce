"""What the explorer asks about the signal on show. Each function loads the numerical code when called."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.acoustics.generator import Tone
from workbench.acoustics.variations import Variations, estimate_variations
from workbench.analyses.exploring.recipes import Samples, SweepRecipe
from workbench.analyses.recipes.base import RATE_HZ
from workbench.core.errors import PhonotopeError
from workbench.core.tokens import Span


class Stretch(NamedTuple):
    sound: Path
    channel: int | None
    span: Span


Source = Stretch | Tone


class Repetition(NamedTuple):
    correlation: NDArray[np.float64]
    """At each lag up to half the signal's length."""
    period: int
    """The lag that the automatic delay goes by, or 0."""
    rate_hz: int | None
    """A generated signal has none."""


class Trends(NamedTuple):
    samples: Samples
    variations: Variations | None
    obstacle: str = ""


class PatchShape(NamedTuple):
    """A `topology.patches.PatchSpace` as plain values, to be read without loading the compiler."""

    rows: NDArray[np.intp]
    patches: Samples
    slopes: NDArray[np.float64]
    klein_angles: NDArray[np.float64]
    bars: list[NDArray[np.float64]]
    """Over Z/2."""
    betti: dict[int, tuple[int, ...]]
    scales: tuple[float, float] | None
    name: str


def find_patch_shape(patches: Samples, contrast: float, neighbours: int, density: float) -> PatchShape:
    from workbench.topology.patches import analyse_patches, klein_angles, slopes

    space = analyse_patches(patches, contrast=contrast, neighbours=neighbours, density=density)
    found, places = space.homology, (slopes(space.patches), klein_angles(space.patches))
    return PatchShape(
        space.rows, space.patches, *places, found.bars[2], found.betti, found.scales, found.shape
    )


def find_repetition(source: Source) -> Repetition:
    from workbench.acoustics.period import autocorrelation, period

    samples = _samples(source)
    return Repetition(
        autocorrelation(samples), period(samples), None if isinstance(source, Tone) else RATE_HZ
    )


def find_lifetimes(source: Source, recipe: SweepRecipe) -> tuple[NDArray[np.float64], int]:
    """With the number of samples."""
    from workbench.analyses.exploring.sweep import longest_lifetimes
    from workbench.topology import Engine

    samples = _samples(source)
    try:
        return longest_lifetimes(samples, recipe, Engine("cpu")), len(samples)
    except PhonotopeError as error:
        raise PhonotopeError(f"This stretch is {error}. Take a longer one, or lower the skip.") from error


def find_trends(stretch: Stretch) -> Trends:
    samples = _samples(stretch)
    try:
        return Trends(samples, estimate_variations(samples, RATE_HZ))
    except PhonotopeError as error:
        return Trends(samples, None, f"Not measured: {error}. Select a vowel or another voiced sound.")


def _samples(source: Source) -> Samples:
    from workbench.analyses.shapes.finding import selected_samples

    return source.samples() if isinstance(source, Tone) else selected_samples(*source)
