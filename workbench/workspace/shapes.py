"""The shape on show: that of the selection, or of a signal that takes its place."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from workbench.analyses import worker
from workbench.analyses.shape import ChosenEmbedding, Shape
from workbench.core.tokens import Span
from workbench.jobs.pool import WorkerPool
from workbench.workspace.background import Post
from workbench.workspace.opened import Opened
from workbench.workspace.probe import Probe

Result = TypeVar("Result")

_TIMEOUT_S = 300
"""Enough to compile on a slow machine."""


class ShapeProbe(Probe[Shape]):
    def __init__(self, post: Post) -> None:
        super().__init__(post)
        self.embedding: ChosenEmbedding | None = None
        """None while it is chosen for each selection by its period."""
        self.signal_name = ""
        """That of the signal shown in place of the selection, if one is."""
        self._selected: tuple[Opened, Span] | None = None
        # A worker of its own, so that it never waits behind a corpus job.
        self._worker = WorkerPool(1, partial(worker.prepare, "cpu"))

    def call(self, function: Callable[..., Result], *arguments: object) -> Result:
        """Have the shapes' worker do something brief. Not for the window's thread."""
        return self._worker.call(function, *arguments, timeout_s=_TIMEOUT_S)

    def warm_up(self) -> None:
        self._worker.submit(worker.warm_up, timeout_s=_TIMEOUT_S)

    def follow(self, opened: Opened | None, span: Span) -> None:
        """A new selection takes the panels back from a signal."""
        if (selected := (opened, span) if opened and span[1] > span[0] else None) != self._selected:
            self._selected = selected
            self.show_selection()

    def choose_embedding(self, embedding: ChosenEmbedding | None) -> None:
        """For this and later selections."""
        self.embedding = embedding
        if not self.signal_name:
            self.show_selection()

    def show_signal(
        self, samples: NDArray[np.floating], name: str, embedding: ChosenEmbedding | None = None
    ) -> None:
        self.signal_name = name
        self.ask(object(), partial(self.call, worker.find_shape_of_samples, samples, embedding))

    def show_selection(self) -> None:
        self.signal_name = ""
        if self._selected:
            opened, span = self._selected
            arguments = opened.recording.sound, opened.channel, span, self.embedding
            self.ask((opened, arguments), partial(self.call, worker.find_shape, *arguments), span)
        else:
            self.clear()

    def close(self) -> None:
        self._worker.close()
        super().close()
