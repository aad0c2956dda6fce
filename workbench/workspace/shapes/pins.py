"""Shapes that the user keeps in sight, to compare them."""

from functools import partial

import numpy as np
from psygnal import Signal

from workbench.analyses import worker
from workbench.core.errors import PhonotopeError
from workbench.workflows.shapes.distances import MAX_COMPARED, Distances, distances_between
from workbench.workspace.probe import Probe
from workbench.workspace.shapes.shown import ShownShape, shown_shape
from workbench.workspace.workspace import Workspace


class Pins:
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        self.pinned: list[ShownShape] = []
        self.keeps_loudness = False
        self.distances = workspace.adopt(Probe[Distances](workspace.post))
        self._workspace = workspace

    @property
    def names(self) -> list[str]:
        return [f"{number}. {pin.name}" for number, pin in enumerate(self.pinned, 1)]

    def pin_shown(self) -> None:
        shown = shown_shape(self._workspace)
        if any(_is_same(shown, pin) for pin in self.pinned):
            raise PhonotopeError("This shape is pinned already.")
        if len(self.pinned) == MAX_COMPARED:
            raise PhonotopeError(f"At most {MAX_COMPARED} shapes can be pinned. Unpin one first.")
        self.pinned.append(shown)
        self._compare()

    def unpin(self, pin: ShownShape) -> None:
        self.pinned.remove(pin)
        self._compare()

    def keep_loudness(self, keeps: bool) -> None:
        self.keeps_loudness = keeps
        self._compare()

    def _compare(self) -> None:
        self.distances.clear()
        if len(shapes := [pin.shape for pin in self.pinned]) > 1:
            # One pair at a time, so that the worker can draw the selection in between.
            measure = partial(self._workspace.shape.call, worker.find_distances)
            work = partial(distances_between, shapes, keep_loudness=self.keeps_loudness, measure=measure)
            self.distances.ask(work, work)
        self.changed.emit()


def _is_same(first: ShownShape, second: ShownShape) -> bool:
    return first.shape.method == second.shape.method and np.array_equal(
        first.shape.samples, second.shape.samples
    )
