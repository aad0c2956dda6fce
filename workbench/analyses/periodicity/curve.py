"""A score over time, and the stretches where it is high."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.periodicity.settings import TrackSettings
from workbench.core.annotation import Item
from workbench.core.tokens import Span

BLOCK_S = 30
"""Sound is tracked in blocks that never depend on the view, so neither do the numbers."""
SOUND_STEPS_S = {"voicing": 0.005, "wheezes": 0.02}


class Outline(NamedTuple):
    """A curve with no more points than can be seen."""

    times_s: NDArray[np.float64]
    lows: NDArray[np.float32]
    highs: NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Curve:
    span: Span
    step_s: float
    values: NDArray[np.float32]
    """From 0 to 1, the first at the start of the span. NaN where it is not known yet."""

    @property
    def is_whole(self) -> bool:
        return not np.isnan(self.values).any()

    def times_s(self, frames: slice = slice(None)) -> NDArray[np.float64]:
        return self.span[0] + np.arange(*frames.indices(len(self.values))) * self.step_s

    def frames_over(self, span: Span) -> slice:
        first, last = ((edge - self.span[0]) / self.step_s for edge in span)
        return slice(max(math.floor(first), 0), max(math.ceil(last) + 1, 0))

    def at(self, time_s: float) -> float:
        if not self.span[0] <= time_s <= self.span[1]:
            return math.nan
        return float(self.values.take(round((time_s - self.span[0]) / self.step_s), mode="clip"))

    def part(self, span: Span, margin_s: float = 0) -> "Curve":
        first, last, _ = self.frames_over((span[0] - margin_s, span[1] + margin_s)).indices(len(self.values))
        start_s, end_s = (min(self.span[0] + edge * self.step_s, self.span[1]) for edge in (first, last))
        return Curve((start_s, end_s), self.step_s, self.values[first:last])

    def outline(self, span: Span, columns: int) -> Outline:
        """The least and greatest value in each of about so many columns, which stay put as the span moves."""
        first, last, _ = self.frames_over(span).indices(len(self.values))
        width = max(math.ceil((span[1] - span[0]) / self.step_s / columns), 1)
        first -= first % width
        values = self.values[first : last + -last % width]
        starts = np.arange(0, len(values), width)
        times_s = self.span[0] + (first + starts + (width - 1) / 2) * self.step_s
        return Outline(times_s, np.fmin.reduceat(values, starts), np.fmax.reduceat(values, starts))

    def runs(self, settings: TrackSettings) -> NDArray[np.int64]:
        """The first frame and the one after the last, of each periodic stretch."""
        shortest = round(settings.kind.shortest_s / self.step_s)
        edges = np.flatnonzero(np.diff(self.values >= settings.threshold, prepend=False, append=False))
        bridged = 1 + 2 * np.flatnonzero(edges[2::2] - edges[1:-1:2] < shortest / 2)
        runs = np.delete(edges, [bridged, bridged + 1]).reshape(-1, 2)
        return runs[runs[:, 1] - runs[:, 0] >= shortest]

    def marks(self, settings: TrackSettings) -> NDArray[np.bool_]:
        """Whether each frame lies in a periodic stretch."""
        switches = np.zeros(len(self.values) + 1, np.bool_)
        switches[self.runs(settings)] = True
        return np.logical_xor.accumulate(switches[:-1])

    def stretches_s(self, settings: TrackSettings) -> NDArray[np.float64]:
        """The start and end of each run: midway between two frames, or where the curve itself ends."""
        runs = self.runs(settings)
        edges_s = np.round(self.span[0] + (runs - 0.5) * self.step_s, 6)
        return np.where(runs == len(self.values), self.span[1], edges_s).clip(*self.span)

    def intervals(self, settings: TrackSettings) -> list[Item]:
        return [Item(start, end, settings.kind.label) for start, end in self.stretches_s(settings).tolist()]


def blank_curve(duration_s: float, preset: str) -> Curve:
    """For a sound, to be filled by `fill_block`."""
    step_s = SOUND_STEPS_S[preset]
    return Curve((0, duration_s), step_s, np.full(frame_count(duration_s, step_s), np.nan, np.float32))


def frame_count(duration_s: float, step_s: float) -> int:
    return max(math.ceil(round(duration_s / step_s, 6)), 1)


def missing_blocks(curve: Curve, span: Span) -> list[int]:
    first, last = max(math.floor(span[0] / BLOCK_S), 0), math.ceil(span[1] / BLOCK_S)
    firsts = curve.values[:: round(BLOCK_S / curve.step_s)]
    return (first + np.flatnonzero(np.isnan(firsts[first:last]))).tolist()


def fill_block(curve: Curve, number: int, values: NDArray[np.float32]) -> None:
    frames = round(BLOCK_S / curve.step_s)
    room = curve.values[number * frames :][:frames]
    room[:] = values[: len(room)]
