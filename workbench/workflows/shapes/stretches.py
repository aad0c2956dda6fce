"""The shape of a stretch of a file, named as on the command line, and its plots."""

import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from workbench.analyses import worker
from workbench.analyses.shapes.charts import CHARTS, barcode_chart, cloud_chart
from workbench.analyses.shapes.shape import ChosenEmbedding, Homology, Shape
from workbench.core.charts import Chart
from workbench.core.errors import FileError, PhonotopeError
from workbench.core.tokens import Span
from workbench.formats.audio import Sound

_NUMBER = r"\d+\.?\d*|\.\d+"
_STRETCH = re.compile(rf"(?:(?P<file>.+)@)?(?P<start>{_NUMBER})-(?P<end>{_NUMBER})", re.DOTALL)


class Stretch(NamedTuple):
    sound: Path
    span: Span
    channel: int | None = None
    """From 0, or None for the mix of all."""

    def __str__(self) -> str:
        return f"{self.sound.stem}, {self.span[0]:.3f} to {self.span[1]:.3f} s"


def stretch_of(sound: Path, start_s: float, end_s: float | None, channel: int | None) -> Stretch:
    """Without an end, it runs to that of the recording."""
    with Sound(sound, channel) as opened:
        if channel is not None and not opened.channels:
            raise FileError(sound, f"has no channel {channel + 1}")
        end_s = opened.duration_s if end_s is None else end_s
        if not (math.isfinite(end_s) and 0 <= start_s < end_s):
            raise FileError(sound, f"a stretch cannot run from {start_s:g} to {end_s:g} s")
    return Stretch(sound, (start_s, end_s), channel)


def read_stretch(text: str, beside: Stretch | None = None) -> Stretch:
    """`START-END` in the same recording as `beside`, or `FILE@START-END` in another."""
    if not (parts := _STRETCH.fullmatch(text)):
        raise PhonotopeError(f"A stretch is START-END or FILE@START-END, in seconds, not '{text}'.")
    if parts["file"]:
        sound, channel = Path(parts["file"]), None
    elif beside:
        sound, channel = beside.sound, beside.channel
    else:
        raise PhonotopeError(f"Name the recording too, as in FILE@{text}.")
    return stretch_of(sound, float(parts["start"]), float(parts["end"]), channel)


def shape_of_stretch(
    stretch: Stretch,
    homology: Homology,
    *,
    dimension: int | None = None,
    delay: int | None = None,
    skip: int | None = None,
) -> Shape:
    """What is not given of the embedding is as the window would choose it."""
    try:
        shape = worker.find_shape(stretch.sound, stretch.channel, stretch.span, None, homology)
        if dimension or delay or skip:
            chosen = ChosenEmbedding(dimension or shape.dimension, delay or shape.delay, skip or shape.skip)
            shape = worker.find_shape_of_samples(shape.samples, chosen, homology)
    except FileError:
        raise
    except PhonotopeError as error:
        raise FileError(stretch.sound, str(error)) from error
    return shape


def shape_charts(
    shapes: Sequence[tuple[Stretch, Shape]], plot: str, scale: float = 0, loop: int | None = None
) -> list[Chart]:
    """`loop` counts from 1, for the longest bar."""
    charts = []
    for stretch, shape in shapes:
        if plot == "cloud":
            if loop and loop > len(shape.h1):
                raise PhonotopeError(f"There is no loop {loop} in {stretch}, which has {len(shape.h1)}.")
            edges = worker.find_loop(shape, loop - 1) if loop else None
            charts.append(cloud_chart(shape, str(stretch), scale=scale, loop=edges))
        elif plot == "barcode":
            charts.append(barcode_chart(shape, str(stretch), scale))
        else:
            charts.append(CHARTS[plot](shape, str(stretch)))
    return charts
