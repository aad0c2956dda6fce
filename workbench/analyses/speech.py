"""A recording as the recipes see it: one channel at 16 kHz."""

import math
from typing import NamedTuple

import numpy as np
import soxr
from numpy.typing import NDArray

from workbench.acoustics.windows import centred_windows, speech_level
from workbench.analyses.recipes.base import RATE_HZ
from workbench.core.tokens import Span
from workbench.formats.audio import Sound

_BLOCK_S = 10
_BLOCK = _BLOCK_S * RATE_HZ
_RESAMPLING_MARGIN_S = 1
_LEVEL_STRETCH = 30 * RATE_HZ
_LEVEL_FRAME = RATE_HZ // 50


class Noise(NamedTuple):
    """White noise to add."""

    rms: float
    seed: int


def sample_bounds(spans: list[Span]) -> NDArray[np.int64]:
    """Each span's first sample and the one after its last, (spans, 2)."""
    return np.floor(np.array(spans, np.float64).reshape(-1, 2) * RATE_HZ).astype(np.int64)


def mean_power(sound: Sound) -> float:
    """Of the whole recording, as it is analysed."""
    speech = Speech(sound)
    blocks = map(speech.read_block, range(math.ceil(speech.length / _BLOCK)))
    return sum(float(np.square(block, dtype=np.float64).sum()) for block in blocks) / speech.length


class Speech:
    """Reads fixed blocks on demand, so a sample's value never depends on which others were asked for."""

    def __init__(self, sound: Sound, noise: Noise | None = None) -> None:
        self._sound = sound
        self._noise = noise
        self._blocks: dict[int, NDArray[np.float32]] = {}
        self._levels: dict[int, float] = {}
        self.length = math.ceil(sound.frames * RATE_HZ / sound.sample_rate)

    def samples(self, first: int, last: int) -> NDArray[np.float32]:
        """Samples `first` up to `last`. Silence lies beyond both ends of the recording."""
        parts = []
        for number in range(first // _BLOCK, max(first, last - 1) // _BLOCK + 1):
            if number not in self._blocks:
                self._blocks[number] = self.read_block(number)
            parts.append(self._blocks[number][max(first - number * _BLOCK, 0) : last - number * _BLOCK])
        return parts[0] if len(parts) == 1 else np.concatenate(parts)

    def token(self, first: int, last: int) -> NDArray[np.float32]:
        """The samples of a token that the recording really has."""
        return self.samples(max(first, 0), min(last, self.length))

    def forget_before(self, sample: int) -> None:
        """So that going through a long token takes no more memory than a short one."""
        self._blocks = {number: kept for number, kept in self._blocks.items() if number >= sample // _BLOCK}

    def levelled_windows(
        self, starts: NDArray[np.int64], centres: NDArray[np.int64], length: int
    ) -> NDArray[np.float32]:
        """Windows (tokens, places, length), each token's divided by the speech level where it starts."""
        first, last = int(centres.min()) - length, int(centres.max()) + length
        windows = centred_windows(self.samples(first, last), centres - first, length)
        return windows / self.levels(starts)[:, None, None]

    def levels(self, starts: NDArray[np.int64]) -> NDArray[np.float32]:
        """The level of the speech around each of these samples."""
        stretches, own = np.unique(np.maximum(starts, 0) // _LEVEL_STRETCH, return_inverse=True)
        return np.array([self._level(int(stretch)) for stretch in stretches], np.float32)[own]

    def _level(self, stretch: int) -> float:
        if stretch not in self._levels:
            # The last stretch reaches back, or a second of room noise would pass for speech.
            last = min((stretch + 1) * _LEVEL_STRETCH, self.length)
            self._levels[stretch] = speech_level(self.token(last - _LEVEL_STRETCH, last), _LEVEL_FRAME)
        return self._levels[stretch]

    def read_block(self, number: int) -> NDArray[np.float32]:
        filled = min(self.length - number * _BLOCK, _BLOCK)
        block = np.zeros(_BLOCK, np.float32)
        if number < 0 or filled <= 0:
            return block
        # The margin lets the resampler, and the decoder of a lossy file, settle before the block.
        rate, margin = self._sound.sample_rate, _RESAMPLING_MARGIN_S
        first = (number * _BLOCK_S - margin) * rate
        read = self._sound.read(first, first + (math.ceil(filled / RATE_HZ) + 2 * margin) * rate)
        resampled = read if rate == RATE_HZ else soxr.resample(read, rate, RATE_HZ)
        block[:filled] = resampled[margin * RATE_HZ :][:filled]
        if self._noise:
            generator = np.random.default_rng([self._noise.seed, number])
            block[:filled] += self._noise.rms * generator.standard_normal(filled, np.float32)
        return block
