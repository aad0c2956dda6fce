"""The spectrogram or spectrum of any stretch of a recording, at a cost set by the picture's size."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
import soxr
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from workbench.acoustics.frequency_axis import FrequencyAxis
from workbench.acoustics.spectrogram import SpectrumAnalyser, pre_emphasis_db
from workbench.core.errors import PhonotopeError
from workbench.core.progress import Progress
from workbench.core.tokens import Span
from workbench.formats.audio import Sound

MAX_SLICE_S = 10

_FRAMES_AT_ONCE = 256
"""Few enough to stay in the processor's cache."""
_SEEK_COST_FRAMES = 4096
"""Reading on through a gap shorter than this is quicker than seeking past it."""
_RATE_PER_CEILING = 2.25
"""The resampler is flat up to 91% of half its rate."""
_RESAMPLER_MARGIN = 100
_SLICE_STEP_HZ = 5
_SILENCE_DB = -100

_FrameReader = Callable[[NDArray[np.float64], int], NDArray[np.float32]]


class Slice(NamedTuple):
    frequencies_hz: NDArray[np.float64]
    levels_db: NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Spectrogram:
    span: Span
    frequencies_hz: NDArray[np.float64]
    levels_db: NDArray[np.float32]
    """(times, frequencies). Each time is at the centre of its column."""

    def darkness(
        self, view: Span, axis: FrequencyAxis, rows: int, dynamic_range_db: float
    ) -> NDArray[np.uint8]:
        """An image, top row first, from 0 to 255 at the loudest point in view."""
        shown = self.levels_db + pre_emphasis_db(self.frequencies_hz)
        first, last = np.interp(view, self.span, (0, len(shown) - 1)).astype(int)
        shown -= max(float(shown[first : last + 1].max()) - dynamic_range_db, _SILENCE_DB)
        shown *= 255 / dynamic_range_db
        by_frequency = np.clip(shown, 0, 255, out=shown).astype(np.uint8).T
        wanted_hz = axis.frequency_hz(1 - (np.arange(rows) + 0.5) / rows)
        nearest = np.rint(np.interp(wanted_hz, self.frequencies_hz, np.arange(len(by_frequency)))).astype(int)
        image = by_frequency[nearest]
        image[wanted_hz > 1.01 * self.frequencies_hz[-1]] = 0  # Above what the recording can hold.
        return np.ascontiguousarray(image)


def spectrogram(
    sound: Sound,
    span: Span,
    columns: int,
    *,
    window_s: float,
    step_hz: float,
    ceiling_hz: float,
    progress: Progress,
) -> Spectrogram:
    hop_s = (span[1] - span[0]) / columns
    rate_hz: float = sound.sample_rate
    read: _FrameReader = partial(_frames_from_file, sound)
    if hop_s < window_s:
        # Frames overlap, so it pays to drop the frequencies above the ceiling once for all of them.
        rate_hz = min(rate_hz, _RATE_PER_CEILING * ceiling_hz)
        margin_s = window_s + _RESAMPLER_MARGIN / rate_hz
        read = _resampled(sound, (span[0] - margin_s, span[1] + margin_s), rate_hz)
    analyser = SpectrumAnalyser(window_s, rate_hz, step_hz, ceiling_hz)
    centres_s = span[0] + (np.arange(columns) + 0.5) * hop_s
    levels_db = np.empty((columns, len(analyser.frequencies_hz)), np.float32)
    for first in range(0, columns, _FRAMES_AT_ONCE):
        progress.check()
        some = np.s_[first : first + _FRAMES_AT_ONCE]
        levels_db[some] = analyser.levels_db(read(centres_s[some], analyser.length))
    return Spectrogram(span, analyser.frequencies_hz, levels_db)


def spectral_slice(sound: Sound, span: Span, window_s: float) -> Slice:
    """The spectrum of a whole span or, at a moment, as in the spectrogram."""
    if span[1] - span[0] > MAX_SLICE_S:
        raise PhonotopeError(f"Select at most {MAX_SLICE_S} seconds to see a spectral slice.")
    analyser = SpectrumAnalyser(
        (span[1] - span[0]) / 2 or window_s, sound.sample_rate, _SLICE_STEP_HZ, math.inf
    )
    [levels_db] = analyser.levels_db(_frames_from_file(sound, np.array([sum(span) / 2]), analyser.length))
    return Slice(analyser.frequencies_hz, levels_db)


def _starts(centres_s: NDArray[np.float64], rate_hz: float, length: int) -> NDArray[np.int64]:
    return np.rint(centres_s * rate_hz).astype(np.int64) - length // 2


def _frames_from_file(sound: Sound, centres_s: NDArray[np.float64], length: int) -> NDArray[np.float32]:
    starts = _starts(centres_s, sound.sample_rate, length)
    if starts[-1] - starts[0] > len(starts) * (length + _SEEK_COST_FRAMES):
        return np.array([sound.read(start, start + length) for start in starts.tolist()])
    return sliding_window_view(sound.read(int(starts[0]), int(starts[-1]) + length), length)[
        starts - starts[0]
    ]


def _resampled(sound: Sound, span: Span, rate_hz: float) -> _FrameReader:
    first, last = (round(edge * sound.sample_rate) for edge in span)
    samples = soxr.resample(sound.read(first, last), sound.sample_rate, rate_hz)
    origin_s = first / sound.sample_rate
    return lambda centres_s, length: sliding_window_view(samples, length)[
        _starts(centres_s - origin_s, rate_hz, length)
    ]
