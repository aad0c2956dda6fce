"""What the user has picked out in the shape on show, which the cloud, barcode and waveform all mark."""

from functools import partial

import numpy as np
from numpy.typing import NDArray
from psygnal import Signal

from workbench.analyses import worker
from workbench.analyses.recipes.base import RATE_HZ
from workbench.analyses.shapes.shape import LOOPS, Bar, Edges, Shape
from workbench.workspace.background import Post
from workbench.workspace.probe import Probe
from workbench.workspace.shapes.following import ShapeProbe


class ShapeMarks:
    pointed = Signal()
    changed = Signal()
    """The bar, its loop or the scale."""

    def __init__(self, post: Post, probe: ShapeProbe) -> None:
        self.point: int | None = None
        self.bar: Bar | None = None
        self.scale_share = 0.0
        """Of the shape's reach, so that it means the same for the next shape."""
        self.loop = Probe[Edges](post)
        self._probe = probe
        self._last_choice: tuple[object, Bar | None] = None, None
        self.loop.changed.connect(self.changed)
        probe.changed.connect(self._follow_shape)

    @property
    def scale(self) -> float:
        return self.scale_share * shape.reach if (shape := self._probe.finding) else 0

    @property
    def moments_s(self) -> NDArray[np.float64] | None:
        """When the samples of the marked point were recorded. Each lies mid-way in its step."""
        shape, span = self._probe.finding, self._probe.span
        if shape is None or span is None or self.point is None:
            return None
        return (_first_sample(span[0]) + 0.5 + np.array(shape.samples_of(self.point))) / RATE_HZ

    def sentence(self, shape: Shape) -> str:
        if self.bar:
            return self.loop.obstacle or shape.sentence_of(self.bar)
        return shape.sentence_at(self.scale) if self.scale_share else shape.sentence

    def point_at(self, point: int | None) -> None:
        if point != self.point:
            self.point = point
            self.pointed.emit()

    def point_at_time(self, time_s: float | None) -> None:
        """Mark the point that starts then, if one does."""
        shape, span, point = self._probe.finding, self._probe.span, None
        if shape and span and time_s is not None:
            nearest = round((time_s * RATE_HZ - 0.5 - _first_sample(span[0])) / shape.skip)
            point = nearest if 0 <= nearest < len(shape.cloud) else None
        self.point_at(point)

    def choose_bar(self, bar: Bar | None) -> None:
        """A loop is drawn. A piece or a hollow is shown by the edges at a scale where it lives."""
        if not (shape := self._probe.finding):
            return
        self.bar, self._last_choice = bar, (self._identity(), bar)
        self.loop.clear()
        if bar and bar.degree == LOOPS:
            self.loop.ask((shape, bar), partial(self._probe.call, worker.find_loop, shape, bar.rank))
        elif bar:
            birth, death = shape.bars[bar.degree][bar.rank]
            self.scale_share = (birth + 0.9 * (min(death, shape.reach) - birth)) / shape.reach
        self.changed.emit()

    def set_scale_share(self, share: float) -> None:
        self.scale_share = min(max(share, 0), 1)
        self.changed.emit()

    def clear(self) -> None:
        self.choose_bar(None)
        self.set_scale_share(0)

    def _identity(self) -> object:
        shape = self._probe.finding
        return shape and (self._probe.span, shape.method, shape.radius)

    def _follow_shape(self) -> None:
        """The chosen bar comes back with its shape, as after listening to it."""
        self.bar = None
        self.point_at(None)
        self.loop.clear()
        identity, bar = self._last_choice
        if bar and identity == self._identity():
            self.choose_bar(bar)


def _first_sample(start_s: float) -> int:
    return max(int(start_s * RATE_HZ), 0)
