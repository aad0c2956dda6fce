"""The features of the set `attention`, in the order of its recipe's columns."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.attention.divergence import divergence, scaled
from workbench.analyses.attention.graphs import Floats, head_bars, spanning_tree
from workbench.analyses.attention.listening import listen
from workbench.analyses.attention.recipe import OFFSETS, AttentionRecipe
from workbench.analyses.attention.speech_models import SpeechModel, find_model
from workbench.analyses.attention.windows import Window, windows_of
from workbench.analyses.speech import Speech

_LOG_FLOOR = 1e-4
_FLAT = 1e-6
"""A head whose attention varies less than this from frame to frame agrees with no other."""


def attention_features(speech: Speech, bounds: NDArray[np.int64], recipe: AttentionRecipe) -> Floats:
    """A long token gets the mean over its windows. `recipe` must be one as it is stored."""
    model = find_model(recipe.model, recipe.digest, recipe.revision)
    rows = np.empty((len(bounds), len(recipe.columns)), np.float32)
    for row, (first, last) in zip(rows, bounds.tolist(), strict=True):
        windows, total = windows_of(first, last, recipe), np.zeros(len(row))
        for window in windows:
            speech.forget_before(window.first)
            total += _of_window(model, speech.samples(window.first, window.last), window, recipe.rtd)
        row[:] = total / len(windows)
    return rows


def _of_window(model: SpeechModel, samples: Floats, window: Window, with_rtd: bool) -> NDArray[np.floating]:
    statistics, overlaps, received = [], [], []

    def summarise(maps: Floats) -> None:
        statistics.append(head_statistics(maps))
        overlaps.append(_pairs(np.sqrt(maps).reshape(len(maps), -1)) / window.frames)
        received.append(maps.sum(axis=1))

    embeddings = listen(model, samples, summarise)
    distances = [embedding_distances(layer) for layer in embeddings]
    own = embeddings[:, window.own_frames]
    parts = (
        statistics,
        [spanning_tree(layer).lengths.mean() for layer in distances],
        layer_divergences(distances) if with_rtd else [],
        overlaps,
        _correlations(np.sqrt(np.concatenate(received))),
        own.mean(axis=1),
        own.std(axis=1),
    )
    return np.concatenate([np.ravel(part) for part in parts])


def head_statistics(maps: Floats) -> Floats:
    """For each head, the `PUBLISHED` features and then the `FURTHER` ones."""
    heads, frames, _ = maps.shape
    links, rows = head_bars(maps)
    flat = maps.reshape(heads, -1)
    upper, reach, *bands = _weights(frames) @ flat.T
    diagonals = [maps.diagonal(offset, 1, 2).mean(axis=1) for offset in (0, 1, -1)]
    focus, hubs = np.vecdot(flat, flat) / frames, np.square(maps.sum(axis=1)).mean(axis=1)
    further = np.log(np.array([links.std(axis=1), rows.std(axis=1), focus, hubs, reach, *bands]) + _LOG_FLOOR)
    return np.column_stack([links.mean(axis=1), rows.mean(axis=1), upper, *diagonals, *further])


@lru_cache(maxsize=1)
def _weights(frames: int) -> Floats:
    """Each row turns a flattened map into one sum: the upper triangle, the reach, then the bands."""
    offsets = (np.arange(frames) - np.arange(frames)[:, None]).ravel()
    in_band = np.digitize(offsets, OFFSETS) == np.arange(len(OFFSETS) + 1)[:, None]
    return np.vstack(
        [(offsets > 0) / frames, np.abs(offsets) / frames, in_band], dtype=np.float32
    ) / np.float32(frames)


def embedding_distances(embeddings: Floats) -> NDArray[np.float64]:
    """Euclidean, between frames. Doubles keep the small ones that a difference of products would lose."""
    points = embeddings.astype(np.float64)
    products = points @ points.T
    squares = products.diagonal()
    return np.sqrt(np.maximum(squares + squares[:, None] - 2 * products, 0))


def layer_divergences(distances: list[NDArray[np.float64]]) -> list[float]:
    """Each later layer's RTD to the first, then each inner layer's to the last."""
    first, *later = map(scaled, distances)
    return [divergence(each, first) for each in later] + [divergence(each, later[-1]) for each in later[:-1]]


def _correlations(rows: Floats) -> Floats:
    centred = rows - rows.mean(axis=1, keepdims=True)
    return _pairs(centred / np.maximum(centred.std(axis=1, keepdims=True), _FLAT)) / rows.shape[1]


def _pairs(rows: Floats) -> Floats:
    """The dot product of every two rows."""
    return (rows @ rows.T)[np.triu_indices(len(rows), 1)]
