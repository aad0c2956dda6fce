"""A cosine with the three fundamental variations, and a second tone.

The paper's signals are cos(Ft), F cos t and F + cos t, with F a ramp from c/4 to 1. A variation of 25, 50 or
75% here is its c = 3, 2 or 1.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from workbench.acoustics.windows import fade
from workbench.core.parameters import Parameters, parameter

AUDIBLE_RATE_HZ = 16_000
SECOND_TONE_RATIO = (1 + math.sqrt(5)) / 2
"""No fraction comes close to the golden ratio, so the two tones never fall into step."""

_STEP = 0.01
_CYCLES, _CYCLES_OF_TWO_TONES = 3.5, 40
_PITCH_HZ = 220
_LOUDEST = 0.3


@dataclass(frozen=True)
class Tone(Parameters):
    frequency: int = parameter(0, low=0, high=90, unit="%", help="How much slower it starts")
    amplitude: int = parameter(0, low=0, high=90, unit="%", help="How much weaker it starts")
    average_line: int = parameter(0, low=0, high=90, unit="%", help="How much lower its middle line starts")
    second_tone: int = parameter(0, low=0, high=100, unit="%", help="Strength of a tone at another pitch")

    @property
    def embedding(self) -> tuple[int, int, int]:
        """Dimension, delay and skip: the paper's, or what a torus needs to unfold."""
        return (20, 100, 38) if self.second_tone else (3, 100, 10)

    def samples(self) -> NDArray[np.float64]:
        """The paper's 3.5 cycles. Two tones take many more to wind all round their torus."""
        cycles = _CYCLES_OF_TWO_TONES if self.second_tone else _CYCLES
        return self.at(np.arange(0, 2 * np.pi * cycles, _STEP))

    def audible(self) -> NDArray[np.float32]:
        """The same ramps over one second, as a few cycles would be only a click."""
        sound = self.at(np.arange(AUDIBLE_RATE_HZ) * 2 * np.pi * _PITCH_HZ / AUDIBLE_RATE_HZ)
        return (_LOUDEST * sound * fade(len(sound), AUDIBLE_RATE_HZ // 50)).astype(np.float32)

    def at(self, t: NDArray[np.float64]) -> NDArray[np.float64]:
        """The signal at some times, in radians of the plain cosine. The ramps run from first to last."""

        def ramp(percent: int) -> NDArray[np.float64]:
            return np.linspace(1 - percent / 100, 1, len(t))

        phase = ramp(self.frequency) * t
        tones = np.cos(phase) + self.second_tone / 100 * np.cos(SECOND_TONE_RATIO * phase)
        # Less 1, so that the plain cosine lies about zero. Moving a cloud does not change its bars.
        return ramp(self.amplitude) * tones + ramp(self.average_line) - 1
