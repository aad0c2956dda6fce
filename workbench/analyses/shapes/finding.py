"""From a selection to its shape, and from a bar to its loop."""

import math
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.measuring import obstacle
from workbench.analyses.shapes.embedding import MIN_SAMPLES, affordable_embedding, automatic_embedding
from workbench.analyses.shapes.shape import (
    HOLLOWS,
    LOOPS,
    MAX_SHAPE_S,
    USUAL_HOMOLOGY,
    Bars,
    ChosenEmbedding,
    Edges,
    Homology,
    Shape,
)
from workbench.analyses.speech import Speech, sample_bounds
from workbench.core.errors import PhonotopeError
from workbench.core.tokens import Span
from workbench.formats.audio import Sound
from workbench.store.digests import change_stamp
from workbench.topology import Embedding, Engine, delay_embed
from workbench.topology.cycles import representative_cycle
from workbench.topology.other_homology import sampled_bars


class _RememberedSpeech(Speech):
    """A drag asks for the same block at every frame, and decoding it takes longer than the shape."""

    def __init__(self, sound: Sound, path: Path, channel: int | None) -> None:
        super().__init__(sound)
        self._source = path, change_stamp(path), channel

    def read_block(self, number: int) -> NDArray[np.float32]:
        return _block(*self._source, number)


@lru_cache(maxsize=4)
def _block(path: Path, _stamp: str, channel: int | None, number: int) -> NDArray[np.float32]:
    with Sound(path, channel) as sound:
        return Speech(sound).read_block(number)


def selected_samples(path: Path, channel: int | None, span: Span) -> NDArray[np.float32]:
    with Sound(path, channel) as sound:
        if span[1] - span[0] > MAX_SHAPE_S:
            raise PhonotopeError(f"Select at most {MAX_SHAPE_S} seconds to see a shape.")
        if reason := obstacle(span, sound.duration_s):
            raise PhonotopeError(f"This selection has no shape: {reason}.")
        samples = _RememberedSpeech(sound, path, channel).token(*sample_bounds([span])[0].tolist())
    if len(samples) < MIN_SAMPLES:
        raise PhonotopeError("Select at least 10 ms to see a shape.")
    return samples


def shape_of(
    path: Path,
    channel: int | None,
    span: Span,
    engine: Engine,
    chosen: ChosenEmbedding | None = None,
    homology: Homology = USUAL_HOMOLOGY,
) -> Shape:
    return shape_of_samples(selected_samples(path, channel, span), engine, chosen, homology)


def rehearse(engine: Engine) -> None:
    shape_of_samples(np.sin(np.arange(10 * MIN_SAMPLES) / 20), engine)


def shape_of_samples(
    samples: NDArray[np.floating],
    engine: Engine,
    chosen: ChosenEmbedding | None = None,
    homology: Homology = USUAL_HOMOLOGY,
) -> Shape:
    embedding = affordable_embedding(chosen, len(samples)) if chosen else automatic_embedding(samples)
    [barcode] = engine.barcodes([(samples, embedding)])
    cloud = delay_embed(samples, embedding)
    h1, h2, points_used = barcode.h1, None, [np.arange(len(cloud))] * 2
    if homology.field != 2:
        h1, points_used[LOOPS] = sampled_bars(_distances(cloud), LOOPS, homology.field)
    if homology.voids:
        h2, used = sampled_bars(_distances(cloud), HOLLOWS, homology.field)
        points_used.append(used)
    coordinates = _principal_components(cloud)
    variances = np.square(coordinates).mean(axis=0)
    total = float(variances.sum())
    return Shape(
        samples=samples,
        coordinates=coordinates.astype(np.float32),
        variance_shown=float(variances[:3].sum()) / total if total else 1.0,
        radius=math.sqrt(total),
        h0=longest_first(barcode.h0),
        h1=longest_first(h1),
        h2=None if h2 is None else longest_first(h2),
        field=homology.field,
        points_used=tuple(points_used),
        dimension=embedding.dimension,
        delay=embedding.delay,
        skip=embedding.skip,
    )


def loop_of(shape: Shape, rank: int) -> Edges:
    """The edges of a loop that is born with the bar `shape.h1[rank]` and dies with it."""
    used = shape.points_used[LOOPS]
    cloud = delay_embed(shape.samples, Embedding(shape.dimension, shape.delay, shape.skip))[used]
    return used[representative_cycle(_distances(cloud), tuple(shape.h1[rank]), shape.field)[:, :2]]


def longest_first(bars: Bars) -> Bars:
    return bars[np.argsort(bars[:, 0] - bars[:, 1])]


def _distances(cloud: NDArray[np.float64]) -> NDArray[np.float64]:
    from scipy.spatial.distance import pdist, squareform

    return np.asarray(squareform(pdist(cloud)))


def _principal_components(cloud: NDArray[np.float64]) -> NDArray[np.float64]:
    centred = cloud - cloud[0]  # This first makes a constant signal exactly one point.
    centred -= centred.mean(axis=0)
    components = centred @ np.linalg.eigh(centred.T @ centred)[1][:, ::-1]
    # An axis may come out either way round, and the picture would flip about as the selection is dragged.
    components *= np.where(components[0] < 0, -1, 1)
    return np.pad(components, ((0, 0), (0, max(3 - cloud.shape[1], 0))))
