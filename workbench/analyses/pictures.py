"""Waveforms and spectrograms of any stretch of a recording, at a cost set by the picture's size."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from workbench.acoustics.envelope import Envelope, extremes
from workbench.acoustics.frequency_axis import FrequencyAxis
from workbench.acoustics.spectrogram import SpectrumAnalyser, frame_length, pre_emphasis_db, spectrum_db
from workbench.core.errors import PhonotopeError
from workbench.core.progress import Progress
from workbench.core.tokens import Span
from workbench.formats.audio import Sound

MAX_SLICE_S = 10

_VALUES_PER_READ = 1 << 19
_SEEK_COST_FRAMES = 4096
"""Reading on through a gap shorter than this is quicker than seeking past it."""


@dataclass(frozen=True, eq=False)
class Spectrogram:
    span: Span
    axis: FrequencyAxis
    levels_db: NDArray[np.float32]
    """(times, frequencies), each at the centre of its cell."""

    def darkness(self, view: Span, dynamic_range_db: float) -> NDArray[np.uint8]:
        """An image, top row first, from 0 to 255 at the loudest point in view."""
        times, rows = self.levels_db.shape
        shown = self.levels_db + pre_emphasis_db(row_frequencies_hz(self.axis, rows))
        first, last = np.interp(view, self.span, (0, times - 1)).astype(int)
        floor = max(float(shown[first : last + 1].max()) - dynamic_range_db, -100)
        scaled = np.clip((shown - floor) * (255 / dynamic_range_db), 0, 255).astype(np.uint8)
        return np.ascontiguousarray(scaled.T[::-1])


class Slice(NamedTuple):
    frequencies_hz: NDArray[np.float64]
    levels_db: NDArray[np.float64]


def row_frequencies_hz(axis: FrequencyAxis, rows: int) -> NDArray[np.float64]:
    return axis.frequency_hz((np.arange(rows) + 0.5) / rows)


def growing_envelope(sound: Sound, span: Span, steps: int) -> Iterator[Envelope]:
    """The envelope in at most `steps` steps, yielded again each time more of it is filled in."""
    first = min(max(math.floor(span[0] * sound.sample_rate), 0), sound.frames - 1)
    last = max(min(math.ceil(span[1] * sound.sample_rate) + 1, sound.frames), first + 1)
    step = math.ceil((last - first) / steps)
    lows, highs = np.zeros((2, sound.channels, math.ceil((last - first) / step)), np.float32)
    envelope = Envelope(first / sound.sample_rate, step / sound.sample_rate, lows, highs)
    steps_per_read = max(_VALUES_PER_READ // sound.channels // step, 1)
    for done in range(0, lows.shape[1], steps_per_read):
        start, part = first + done * step, np.s_[:, done : done + steps_per_read]
        lows[part], highs[part] = extremes(
            sound.read_channels(start, min(start + steps_per_read * step, last)), step
        )
        yield envelope


def spectrogram(
    sound: Sound,
    span: Span,
    size: tuple[int, int],
    window_s: float,
    axis: FrequencyAxis,
    progress: Progress,
) -> Spectrogram:
    """One spectrum for each of `size[0]` columns, at `size[1]` frequencies."""
    columns, rows = size
    analyser = SpectrumAnalyser(window_s, sound.sample_rate, row_frequencies_hz(axis, rows))
    hop = (span[1] - span[0]) * sound.sample_rate / columns
    centres = span[0] * sound.sample_rate + (np.arange(columns) + 0.5) * hop
    starts = np.rint(centres).astype(np.int64) - analyser.length // 2

    dense = hop < analyser.length + _SEEK_COST_FRAMES
    per_read = max(int(_VALUES_PER_READ / sound.channels / max(hop, 1)), 1) if dense else 1
    frames = np.empty((columns, analyser.length), np.float32)
    for done in range(0, columns, per_read):
        progress.check()
        some = starts[done : done + per_read]
        samples = sound.read(int(some[0]), int(some[-1]) + analyser.length)
        frames[done : done + per_read] = sliding_window_view(samples, analyser.length)[some - some[0]]
    return Spectrogram(span, axis, analyser.levels_db(frames))


def spectral_slice(sound: Sound, span: Span, window_s: float) -> Slice:
    """The spectrum of a whole span or, at a moment, as in the spectrogram."""
    if span[1] - span[0] > MAX_SLICE_S:
        raise PhonotopeError(f"Select at most {MAX_SLICE_S} seconds to see a spectral slice.")
    window_s = (span[1] - span[0]) / 2 or window_s
    length = frame_length(window_s, sound.sample_rate)
    first = round((span[0] + span[1]) / 2 * sound.sample_rate) - length // 2
    return Slice(*spectrum_db(sound.read(first, first + length), window_s, sound.sample_rate))
