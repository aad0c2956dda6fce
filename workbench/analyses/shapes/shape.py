"""The shape of one stretch of sound, ready to draw and to put into words."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core.errors import PhonotopeError
from workbench.core.wording import counted, in_prose

MAX_SHAPE_S = 10
FIELDS = (2, 3, 5, 7, 11, 13)
MAX_EDGES_DRAWN = 2500
WASSERSTEIN_ORDER = 2
"""At order 1, the many short bars of any real sound would outweigh its one long bar."""

PIECES, LOOPS, HOLLOWS = range(3)
"""The degrees of homology."""
NOUNS = ("piece", "loop", "hollow")
DEGREE_NAMES = tuple(f"{noun.capitalize()}s (H{degree})" for degree, noun in enumerate(NOUNS))

Bars = NDArray[np.float64]
Edges = NDArray[np.int64]
"""Rows of two points' numbers."""

_CLEAR_LOOP = 0.5
_FAINT_LOOP = 0.25
"""Lifetimes as a share of the cloud's radius. A perfect circle reaches √3, and white noise about 0.1."""
_CLEAR_HOLLOW = 0.3


class ChosenEmbedding(NamedTuple):
    """The fields of `topology.Embedding`, for those who must not load the compiler to name one."""

    dimension: int
    delay: int
    skip: int


@dataclass(frozen=True)
class Homology:
    field: int = 2
    voids: bool = False
    """Whether H2 is wanted."""

    def __post_init__(self) -> None:
        if self.field not in FIELDS:
            raise PhonotopeError(f"The field must be one of {', '.join(map(str, FIELDS))}, not {self.field}.")


USUAL_HOMOLOGY = Homology()


class Bar(NamedTuple):
    degree: int
    rank: int
    """0 for the longest of its degree."""


@dataclass(frozen=True, eq=False)
class Shape:
    """Bars are in order of length, longest first."""

    samples: NDArray[np.floating]
    """The signal that the cloud was made from."""
    coordinates: NDArray[np.float32]
    """(points, at least 3): all principal components, widest first. The points are in order of time."""
    variance_shown: float
    """The share of the cloud's variance that the first three hold."""
    radius: float
    """The RMS distance of the points from their centre."""
    h0: Bars
    h1: Bars
    h2: Bars | None
    field: int
    points_used: tuple[NDArray[np.int64], ...]
    """For each degree. Ripser gets only some of a large cloud."""
    dimension: int
    delay: int
    skip: int

    @property
    def cloud(self) -> NDArray[np.float32]:
        return self.coordinates[:, :3]

    @property
    def bars(self) -> list[Bars]:
        """By degree."""
        return [self.h0, self.h1] if self.h2 is None else [self.h0, self.h1, self.h2]

    @property
    def degrees_from_the_top(self) -> list[int]:
        """Of a barcode. Loops come first, as they say the most."""
        return [*range(LOOPS, len(self.bars)), PIECES]

    @cached_property
    def reach(self) -> float:
        """Where an axis of scales ends. It follows the radius, so bars short for their cloud look short."""
        deaths = np.concatenate(self.bars)[:, 1]
        return 1.05 * max(float(deaths[np.isfinite(deaths)].max(initial=0)), 1.75 * self.radius) or 1.0

    def samples_of(self, point: int) -> range:
        """Those that are its coordinates."""
        return range(point * self.skip, point * self.skip + self.dimension * self.delay, self.delay)

    def alive_at(self, scale: float) -> list[NDArray[np.bool_]]:
        return [(bars[:, 0] <= scale) & (scale < bars[:, 1]) for bars in self.bars]

    def edges_at(self, scale: float) -> Edges:
        """The pairs no further apart than this in all dimensions. Of very many, a fixed sample."""
        pairs, lengths = self._shuffled_pairs
        chosen = pairs[np.flatnonzero(lengths <= scale)[:MAX_EDGES_DRAWN]]
        return np.column_stack(np.divmod(chosen, len(self.coordinates)))

    @cached_property
    def _shuffled_pairs(self) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
        products = self.coordinates @ self.coordinates.T
        squares = products.diagonal() + products.diagonal()[:, None] - 2 * products
        pairs = np.flatnonzero(np.tri(len(squares), k=-1, dtype=bool))
        np.random.default_rng(0).shuffle(pairs)
        return pairs, np.sqrt(squares.ravel()[pairs].clip(0))

    @property
    def sentence(self) -> str:
        """What the barcode shows, for someone who knows no topology."""
        if self.radius == 0:
            return "The cloud is a single point: this stretch is silent."
        lives = np.diff(self.h1)[:, 0] / self.radius
        clear = int(np.sum(lives >= _CLEAR_LOOP))
        if (
            clear == 2
            and self.h2 is not None
            and np.sum(np.diff(self.h2) >= _CLEAR_HOLLOW * self.radius) == 1
        ):
            return "Two clear loops and a hollow, so a torus: two rhythms that do not keep step."
        if clear == 1:
            return "One long bar, so one clear loop: the waveform repeats itself, as in steady voicing."
        if clear:
            return f"{clear} long bars, so several clear loops: the waveform repeats in a rich pattern."
        if len(lives) and lives[0] >= _FAINT_LOOP:
            return "Bars of middling length, so a faint loop: cycles that drift, or lie under noise."
        return "Only short bars, so no clear loop: noise, or cycles that drift (try a shorter stretch)."

    def sentence_at(self, scale: float) -> str:
        counts = [
            counted(int(alive.sum()), noun) for alive, noun in zip(self.alive_at(scale), NOUNS, strict=False)
        ]
        return f"Joining points up to {scale:.3g} apart leaves {in_prose(counts)}."

    def sentence_of(self, bar: Bar) -> str:
        birth, death = self.bars[bar.degree][bar.rank]
        if bar.degree != PIECES:
            return f"This {NOUNS[bar.degree]} closes at scale {birth:.3g}, and is filled in at {death:.3g}."
        if np.isfinite(death):
            return f"This piece stays apart until it joins another at scale {death:.3g}."
        return "This piece is the one that all others join, so its bar never ends."

    @property
    def method(self) -> str:
        points = len(self.coordinates)
        sampled = (
            f" H{degree} is from {len(used)} evenly spread points."
            for degree, used in enumerate(self.points_used)
            if len(used) < points
        )
        return (
            f"{counted(points, 'point')} of {self.dimension} samples each, with delay {self.delay}"
            f" and skip {self.skip}. Coefficients in Z/{self.field}.{''.join(sampled)}"
        )
