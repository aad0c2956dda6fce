"""A waveform reduced to its lowest and highest sample in each short step."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Extremes = tuple[NDArray[np.float32], NDArray[np.float32]]


def extremes(frames: NDArray[np.float32], step: int) -> Extremes:
    """From (frames, channels) to lows and highs of shape (channels, steps). The last step may be short."""
    channels, starts = np.ascontiguousarray(frames.T), np.arange(0, len(frames), step)
    return np.minimum.reduceat(channels, starts, axis=1), np.maximum.reduceat(channels, starts, axis=1)


@dataclass(frozen=True, eq=False)
class Envelope:
    start_s: float
    step_s: float
    lows: NDArray[np.float32]
    highs: NDArray[np.float32]

    @property
    def end_s(self) -> float:
        return self.start_s + self.step_s * self.lows.shape[1]

    def columns(self, start_s: float, end_s: float, count: int) -> Extremes:
        """The extremes in `count` equal columns, (channels, count), and zeros where nothing is known."""
        steps = self.lows.shape[1]
        edges = np.floor((np.linspace(start_s, end_s, count + 1) - self.start_s) / self.step_s).astype(
            np.int64
        )
        known = (edges[1:] >= 0) & (edges[:-1] < steps)
        edges = np.clip(edges, 0, steps - 1)
        stop = edges[-1] + 1
        # Each column also takes in the next one's first step, so that the outline has no holes.
        lows = np.minimum(
            np.minimum.reduceat(self.lows[:, :stop], edges[:-1], axis=1), self.lows[:, edges[1:]]
        )
        highs = np.maximum(
            np.maximum.reduceat(self.highs[:, :stop], edges[:-1], axis=1), self.highs[:, edges[1:]]
        )
        return lows * known, highs * known
