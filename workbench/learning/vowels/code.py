"""Vowels as patterns of activity over units that are tuned to places on logarithmic axes."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Octaves = NDArray[np.float64]
"""The base-2 logarithms of `MEASURES`, along the last axis. NaN where one is missing."""
Codes = NDArray[np.float32]

POINTS = (50, 20, 80)
"""Where formants are read, in percent of the vowel's duration. The middle alone will do."""
MEASURES = ("f0_mean_hz", "duration_ms", *(f"f{n}_{point}_hz" for point in POINTS for n in (1, 2, 3)))
F0, DURATION, F1, F2, F3 = range(5)
FORMANTS = np.arange(F1, len(MEASURES)).reshape(len(POINTS), 3)

_TYPICAL = np.log2([170, 150, *[500, 1500, 2600] * len(POINTS)])
_REACH = 3.0
"""How far the units of an axis extend on each side of its typical value, in octaves."""
_WIDTH = 0.6
_BINARY_STEP = 0.04
_BINARY_WIDTH = 0.4
_SHIFTS = 13
_F0_PER_FORMANT = 3
"""From men to women and children, f0 rises about three times as far as the formants."""


class Tuning(NamedTuple):
    """The weight of each axis, where a formant has 1, and how far templates are shifted each way."""

    f0: float
    duration: float
    f1_above_f0: float
    between_formants: float
    shift_octaves: float

    def transformed(self, templates: Octaves) -> Octaves:
        """Each template as larger and smaller speakers would say it: (templates, shifts, measures)."""
        direction = np.ones(len(MEASURES))
        direction[[F0, DURATION]] = _F0_PER_FORMANT, 0
        return templates[:, None] + np.outer(np.linspace(-1, 1, _SHIFTS) * self.shift_octaves, direction)


# Both were chosen on the odd-numbered speakers of the tables in tests/benchmarks/vowels.py.
ANY_VOICE = Tuning(f0=0.25, duration=0.25, f1_above_f0=0.125, between_formants=0.25, shift_octaves=0.4)
ONE_VOICE = Tuning(f0=0, duration=0.75, f1_above_f0=0.125, between_formants=0.125, shift_octaves=0.05)
"""For speakers who have been normalised."""


class _Axis(NamedTuple):
    weight: float
    measure: int
    above: int | None = None


@dataclass(frozen=True)
class Code:
    """Its axes are f0, duration, the formants, and the distances from f0 to F1, F1 to F2 and F2 to F3."""

    axes: tuple[_Axis, ...]

    @classmethod
    def of(cls, tuning: Tuning, measured: NDArray[np.bool_]) -> "Code":
        """With the axes that the `measured` measures allow."""
        points = [point for point in FORMANTS.tolist() if measured[point].any()]
        share = 1 / max(len(points), 1)
        axes = [_Axis(tuning.f0, F0), _Axis(tuning.duration, DURATION), _Axis(tuning.f1_above_f0, F1, F0)]
        for first, second, third in points:
            axes += [_Axis(share, formant) for formant in (first, second, third)]
            weight = share * tuning.between_formants
            axes += [_Axis(weight, second, first), _Axis(weight, third, second)]
        usable = (a for a in axes if measured[a.measure] and (a.above is None or measured[a.above]))
        return cls(tuple(axis for axis in usable if axis.weight))

    @property
    def weights(self) -> NDArray[np.float64]:
        return np.array([axis.weight for axis in self.axes])

    def places(self, vowels: Octaves) -> Octaves:
        """On each axis, in octaves from its typical value."""
        offsets = vowels - _TYPICAL
        places = [
            offsets[..., axis.measure] - (0 if axis.above is None else offsets[..., axis.above])
            for axis in self.axes
        ]
        return np.stack(places, axis=-1).clip(_WIDTH - _REACH, _REACH - _WIDTH)

    def analogue(self, vowels: Octaves) -> Codes:
        """A Gaussian bump on each axis, and length 1 in all. An axis without a value is silent."""
        centres = np.linspace(-_REACH, _REACH, round(2 * _REACH / _WIDTH) + 1)
        bumps = np.exp(-0.5 * ((self.places(vowels)[..., None] - centres) / _WIDTH) ** 2)
        weighted = np.nan_to_num(bumps) * np.sqrt(self.weights)[:, None]
        return unit_length(weighted.reshape(*vowels.shape[:-1], -1))

    def binary(self, vowels: Octaves) -> NDArray[np.bool_]:
        """Only the units near each value are on. An axis weighs more by having more units."""
        places = np.moveaxis(self.places(vowels), -1, 0)
        on = [
            abs(place[..., None] - np.arange(-_REACH, _REACH, _BINARY_STEP / weight)) < _BINARY_WIDTH
            for place, weight in zip(places, self.weights, strict=True)
        ]
        return np.concatenate(on, axis=-1)


def unit_length(vectors: NDArray[np.floating] | NDArray[np.bool_]) -> Codes:
    codes = vectors.astype(np.float32)
    codes /= np.maximum(np.linalg.norm(codes, axis=-1, keepdims=True), np.finfo(np.float32).tiny)
    return codes
