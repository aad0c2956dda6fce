"""Persistence of many equally long windows, each cloud centred and scaled."""

import numpy as np
from numpy.typing import NDArray

from workbench.topology.barcode import Bars, WindowBars
from workbench.topology.distances import cloud_squared_distances
from workbench.topology.embedding import Embedding, normalise
from workbench.topology.persistence import as_bars, persistence
from workbench.topology.windows.centring import centred_cloud
from workbench.topology.windows.pairs import sorted_pairs
from workbench.topology.windows.word_sweep import WORD, sweep_windows

_CHUNK = 32  # windows whose pairs stay in the second-level cache from one stage to the next

_Part = tuple[NDArray[np.float64], NDArray[np.float64], Bars, NDArray[np.int64]]
"""For some windows: their RMS, the deaths of their components, their loops, and how many each has."""


def window_bars(windows: NDArray[np.floating], embedding: Embedding) -> WindowBars:
    """Return the bars of the rows of a (B, L) array, each of which must give at least one point."""
    points = embedding.point_count(windows.shape[1])
    compute, step = (_small_windows, _CHUNK) if points <= WORD else (_large_window, 1)
    scale, h0 = np.empty(len(windows)), np.empty((len(windows), points - 1))
    h1, offsets = [np.empty((0, 2))], np.zeros(len(windows) + 1, np.int64)
    for start in range(0, len(windows), step):
        chunk = slice(start, start + step)
        signals, unit = normalise(windows[chunk])
        rms, h0[chunk], loops, offsets[1:][chunk] = compute(signals, embedding)
        scale[chunk] = rms * unit
        h1.append(loops)
    return WindowBars(scale, h0, np.concatenate(h1), offsets.cumsum())


def _small_windows(signals: NDArray[np.float64], embedding: Embedding) -> _Part:
    rms, pairs = sorted_pairs(signals, embedding)
    return rms, *sweep_windows(embedding.point_count(signals.shape[1]), pairs)


def _large_window(signals: NDArray[np.float64], embedding: Embedding) -> _Part:
    rms, cloud = centred_cloud(signals[0], embedding)
    deaths, loops = map(np.sqrt, persistence(cloud_squared_distances(cloud)))
    _, h1 = as_bars(deaths, loops)
    return np.array([rms]), deaths, h1, np.array([len(h1)])
