"""Pitch, formants and intensity over time, and the settings that suit them to a voice."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from workbench.core.errors import PhonotopeError
from workbench.core.parameters import Parameters, parameter
from workbench.core.tokens import Span

TrackKind = Literal["pitch", "formants", "intensity"]

WHOLE_UP_TO_S = 60
"""A recording this short is analysed in one piece, exactly as Praat analyses a Sound."""
BLOCK_S = 10


@dataclass(frozen=True)
class VoiceSettings(Parameters):
    pitch_floor_hz: int = parameter(75, low=20, high=1000, unit="Hz", help="Pitch floor")
    pitch_ceiling_hz: int = parameter(600, low=50, high=3000, unit="Hz", help="Pitch ceiling")
    formant_ceiling_hz: int = parameter(5500, low=1000, high=12000, unit="Hz", help="Formant ceiling")
    formants: int = parameter(5, low=1, high=8, help="Number of formants")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.pitch_floor_hz >= self.pitch_ceiling_hz:
            raise PhonotopeError("The pitch floor must lie below the pitch ceiling.")


@dataclass(frozen=True, eq=False)
class Track:
    span: Span
    """The part of the recording that it answers for. Its frames may reach further."""
    times_s: NDArray[np.float64]
    values: NDArray[np.float64]
    """(frames, curves), NaN where undefined."""
    faint: NDArray[np.bool_]
    """Frames too quiet to be worth drawing."""

    def at(self, time_s: float) -> NDArray[np.float64]:
        """As Praat interpolates: linearly, undefined if the nearer frame is, and level if the other is."""
        times, undefined = self.times_s, np.full(self.values.shape[1], np.nan)
        if len(times) < 2:
            return self.values[0] if len(times) else undefined
        position = (time_s - times[0]) / (times[1] - times[0])
        near = math.floor(position + 0.5)
        if not 0 <= near < len(times):
            return undefined
        far = min(max(near + (1 if position >= near else -1), 0), len(times) - 1)
        return self.values[near] + abs(position - near) * np.nan_to_num(self.values[far] - self.values[near])


def blocks_over(span: Span, duration_s: float) -> list[Span]:
    """The pieces to analyse for a span. They never depend on the view, so neither do the numbers."""
    if duration_s <= WHOLE_UP_TO_S:
        return [(0, duration_s)]
    first, last = max(math.floor(span[0] / BLOCK_S), 0), math.ceil(min(span[1], duration_s) / BLOCK_S)
    return [(block * BLOCK_S, min((block + 1) * BLOCK_S, duration_s)) for block in range(first, last)]
