"""From a selection to its shape."""

import math
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.measuring import obstacle
from workbench.analyses.shape import MAX_SHAPE_S, ChosenEmbedding, Shape
from workbench.analyses.speech import Speech, sample_bounds
from workbench.analyses.topcap import topcap_embedding
from workbench.core.errors import PhonotopeError
from workbench.core.tokens import Span
from workbench.formats.audio import Sound
from workbench.topology import Embedding, Engine, delay_embed

_MIN_SAMPLES = 160
_MIN_POINTS = 120
_MAX_POINTS = 800
_MAX_CHOSEN_POINTS = 1500


def shape_of(
    path: Path, channel: int | None, span: Span, engine: Engine, chosen: ChosenEmbedding | None = None
) -> Shape:
    with Sound(path, channel) as sound:
        if span[1] - span[0] > MAX_SHAPE_S:
            raise PhonotopeError(f"Select at most {MAX_SHAPE_S} seconds to see a shape.")
        if reason := obstacle(span, sound.duration_s):
            raise PhonotopeError(f"This selection has no shape: {reason}.")
        samples = Speech(sound).token(*sample_bounds([span])[0].tolist())
    if len(samples) < _MIN_SAMPLES:
        raise PhonotopeError("Select at least 10 ms to see a shape.")
    return shape_of_samples(samples, engine, chosen)


def rehearse(engine: Engine) -> None:
    shape_of_samples(np.sin(np.arange(10 * _MIN_SAMPLES) / 20), engine)


def shape_of_samples(
    samples: NDArray[np.floating], engine: Engine, chosen: ChosenEmbedding | None = None
) -> Shape:
    embedding = (
        _affordable(Embedding(*chosen), len(samples))
        if chosen
        else _drawable(topcap_embedding(samples), len(samples))
    )
    [barcode] = engine.barcodes([(samples, embedding)])
    cloud = delay_embed(samples, embedding)
    cloud -= cloud.mean(axis=0)
    variances, axes = np.linalg.eigh(cloud.T @ cloud / len(cloud))
    total = max(float(variances.sum()), 0.0)
    shown = cloud @ axes[:, :-4:-1]
    return Shape(
        samples=samples,
        cloud=np.pad(shown, ((0, 0), (0, 3 - shown.shape[1]))).astype(np.float32),
        variance_shown=float(variances[-3:].sum()) / total if total else 1.0,
        radius=math.sqrt(total),
        h0=barcode.h0,
        h1=barcode.h1[np.argsort(barcode.h1[:, 0] - barcode.h1[:, 1])],
        dimension=embedding.dimension,
        delay=embedding.delay,
        skip=embedding.skip,
    )


def _affordable(embedding: Embedding, samples: int) -> Embedding:
    if embedding.span > samples:
        raise PhonotopeError(
            f"One point would reach over {embedding.span:,} samples, but there are only {samples:,}."
            " Lower the dimension or the delay."
        )
    starts = samples - embedding.span + 1
    return replace(embedding, skip=max(embedding.skip, math.ceil(starts / _MAX_CHOSEN_POINTS)))


def _drawable(embedding: Embedding, samples: int) -> Embedding:
    """Keep TopCap's embedding unless it gives too few points to see a loop, or too many to answer at once."""
    if embedding.point_count(samples) < _MIN_POINTS:
        delay = max(1, min(embedding.delay, samples // 2 // embedding.dimension))
        embedding = replace(embedding, delay=delay)
        starts = samples - embedding.span
        return replace(embedding, skip=max(1, min(embedding.skip, starts // _MIN_POINTS)))
    starts = samples - embedding.span
    return replace(embedding, skip=max(embedding.skip, math.ceil(starts / _MAX_POINTS)))
