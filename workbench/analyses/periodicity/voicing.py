"""The chance that the vocal folds vibrate, read by a small network from barcodes of sliding windows.

`installers/fit_voicing_track.py` fits the network, and must be run again if its inputs change.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.periodicity.bands import RATE_HZ, Excerpt
from workbench.core.resources import resource
from workbench.topology import Embedding, WindowBars
from workbench.topology.windows import window_bars

HOP = RATE_HZ // 100
CONTEXT = np.array([-10, -6, -4, -2, -1, 0, 1, 2, 4, 6, 10])
"""The frames that the network sees, in hops from the one that it judges."""
REACH = int(CONTEXT.max())
NETWORK = "voicing-track.npz"

_FAINTEST = 3e-4
"""Of the level nearby: 70 dB below it."""
_FIRST_SIZES = slice(5, 7)
"""The columns of the first view's size, beside the loudest and the quietest sound nearby."""
_PAUSE_CONTRASTS = (2.5, 4)
_PAUSE_DOUBT = 3

Layers = list[NDArray[np.float32]]
"""Each is its weights, with its biases as the last row."""


class _View(NamedTuple):
    low_hz: int
    high_hz: int
    embedding: Embedding
    points: int

    @property
    def length(self) -> int:
        return self.embedding.span + (self.points - 1) * self.embedding.skip


_VIEWS = (
    _View(60, 800, Embedding(32, 4, 4), 44),  # 37 ms: the first harmonics
    _View(60, 320, Embedding(16, 6, 5), 28),  # 28 ms: the fundamental, which outlasts noise
    _View(150, 1400, Embedding(16, 2, 3), 32),  # 16 ms: where voicing starts and stops
    _View(1500, 3400, Embedding(12, 1, 7), 16),  # 15 ms: friction
)


def frame_features(excerpt: Excerpt, frames: range) -> NDArray[np.float32]:
    """One row for each frame, and for `REACH` more on both sides. Frame n is centred n hops in."""
    centres = np.arange(frames.start - REACH, frames.stop + REACH) * HOP
    bands = [excerpt.band(view.low_hz, view.high_hz) for view in _VIEWS]
    level = bands[0].loudest_near(centres)
    columns = []
    for view, band in zip(_VIEWS, bands, strict=True):
        bars = window_bars(band.windows(centres, view.length), view.embedding)
        size, floor = bars.scale / level, band.quietest_near(centres) / level
        # Rounding errors have a shape too, which must not count.
        columns += [each * (size > _FAINTEST) for each in _shape_statistics(bars, view.embedding)]
        columns += [np.log(size + _FAINTEST), np.log((size + _FAINTEST) / (floor + _FAINTEST))]
    return np.column_stack(columns).astype(np.float32)


def _shape_statistics(bars: WindowBars, embedding: Embedding) -> list[NDArray[np.float64]]:
    """The longest loop, the other loops together, and the least, mean and greatest join."""
    windows = len(bars.scale)
    owners, lifetimes = np.repeat(np.arange(windows), np.diff(bars.offsets)), bars.h1[:, 1] - bars.h1[:, 0]
    longest = np.zeros(windows)
    np.maximum.at(longest, owners, lifetimes)
    others = np.bincount(owners, lifetimes, windows) - longest
    statistics = longest, others, bars.h0[:, 0], bars.h0.mean(axis=1), bars.h0[:, -1]
    return [each / np.sqrt(embedding.dimension) for each in statistics]


def in_context(features: NDArray[np.float32], rows: NDArray[np.int64]) -> NDArray[np.float32]:
    """The network's input for these rows of `frame_features`."""
    return features[rows[:, None] + CONTEXT].reshape(len(rows), -1)


def log_odds(features: NDArray[np.float32], layers: Layers) -> NDArray[np.float32]:
    values = in_context(features, np.arange(REACH, len(features) - REACH))
    for layer in layers[:-1]:
        values = np.maximum(values @ layer[:-1] + layer[-1], 0)
    return values @ layers[-1][:-1, 0] + layers[-1][-1, 0]


def doubt(features: NDArray[np.float32]) -> NDArray[np.float64]:
    """Log odds to take off in a long pause, where noise would else be voiced by chance once a minute.

    A held vowel has as little contrast, but odds to spare.
    """
    over_loudest, over_quietest = features[REACH:-REACH, _FIRST_SIZES].T
    return np.interp(np.exp(over_quietest - over_loudest), _PAUSE_CONTRASTS, (_PAUSE_DOUBT, 0))


@cache
def shipped_layers() -> Layers:
    with np.load(resource(NETWORK)) as archive:
        return list(archive.values())
