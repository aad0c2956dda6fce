"""The shape on show: that of the selection, or of a signal that takes its place."""

from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.analyses import worker
from workbench.analyses.shapes.shape import ChosenEmbedding, Homology, Shape
from workbench.core.tokens import Span
from workbench.workspace.background import Post
from workbench.workspace.own_worker import OwnWorker
from workbench.workspace.probe import Probe
from workbench.workspace.recording.opened import Opened

_HEARD_S = 0.05
"""Around the cursor during playback: four periods of a low voice."""


class _Signal(NamedTuple):
    name: str
    samples: NDArray[np.floating]
    embedding: ChosenEmbedding | None


class ShapeProbe(Probe[Shape]):
    def __init__(self, post: Post) -> None:
        super().__init__(post)
        self.embedding: ChosenEmbedding | None = None
        """None while it is chosen for each selection by its period."""
        self.homology = Homology()
        self.follows_playback = True
        self._opened: Opened | None = None
        self._selection: Span = (0, 0)
        self._heard: Span | None = None
        self._signal: _Signal | None = None
        self._worker = OwnWorker(partial(worker.prepare, "cpu"))
        self.call = self._worker.call
        """Has the shapes' worker do something brief."""

    @property
    def signal_name(self) -> str:
        """That of the signal shown in place of the selection, if one is."""
        return self._signal.name if self._signal else ""

    @property
    def is_live(self) -> bool:
        """Whether it is following the sound as it plays."""
        return self._heard is not None

    def warm_up(self) -> None:
        self._worker.start(worker.warm_up)

    def follow(self, opened: Opened | None, selection: Span) -> None:
        """A new selection takes the panels back from a signal."""
        if (opened, selection) != (self._opened, self._selection):
            self._opened, self._selection, self._heard = opened, selection, None
            self.show_selection()

    def follow_playback(self, heard_s: float | None) -> None:
        """None when the sound stops, which brings back the selection."""
        before, self._heard = self._heard, None
        if heard_s is not None and self.follows_playback and self._opened and not self._signal:
            start = max(min(heard_s - _HEARD_S / 2, self._opened.facts.duration_s - _HEARD_S), 0)
            self._heard = start, start + _HEARD_S
        if self._heard != before:
            self._refresh()

    def choose_embedding(self, embedding: ChosenEmbedding | None) -> None:
        """For this and later selections."""
        self.embedding = embedding
        if not self._signal:
            self._refresh()

    def choose(self, *, field: int | None = None, voids: bool | None = None) -> None:
        before = self.homology
        self.homology = Homology(field or before.field, before.voids if voids is None else voids)
        if self.homology != before:
            self._refresh()

    def show_signal(
        self, samples: NDArray[np.floating], name: str, embedding: ChosenEmbedding | None = None
    ) -> None:
        self._signal, self._heard = _Signal(name, samples, embedding), None
        self._refresh()

    def show_selection(self) -> None:
        self._signal = None
        self._refresh()

    def _refresh(self) -> None:
        opened, span = self._opened, self._heard or self._selection
        if self._signal:
            _, samples, embedding = self._signal
            self.ask(
                object(), partial(self.call, worker.find_shape_of_samples, samples, embedding, self.homology)
            )
        elif opened and span[1] > span[0]:
            arguments = opened.recording.sound, opened.channel, span, self.embedding, self.homology
            self.ask((opened, arguments), partial(self.call, worker.find_shape, *arguments), span)
        else:
            self.clear()

    def close(self) -> None:
        self._worker.close()
        super().close()
