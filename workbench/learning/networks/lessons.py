"""What a network learns from, and when it has learned enough."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.learning.networks.design import Layout, NetworkDesign
from workbench.learning.networks.record import Epoch

_HELD_OUT_SHARE = 0.08
_FEWEST_SPEAKERS = 3


class Lesson(NamedTuple):
    layout: Layout
    rows: NDArray[np.floating]
    classes: NDArray[np.int64]
    speakers: NDArray[np.int64]

    def split(self, seed: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The rows to learn, and those of a few whole speakers, by whom training is stopped."""
        speakers = np.random.default_rng(seed).permutation(np.unique(self.speakers))
        wanted = max(round(len(speakers) * _HELD_OUT_SHARE), 1) if len(speakers) >= _FEWEST_SPEAKERS else 0
        is_held, classes = np.zeros(len(self.rows), bool), np.unique(self.classes, return_inverse=True)[1]
        left = np.bincount(classes)
        for speaker in speakers:
            if not wanted:
                break
            is_own = self.speakers == speaker
            rest = left - np.bincount(classes[is_own], minlength=len(left))
            # A speaker stays who has the last tokens of a class, or most of the corpus.
            if rest.all() and 2 * rest.sum() >= len(self.rows):
                is_held, left, wanted = is_held | is_own, rest, wanted - 1
        return np.flatnonzero(~is_held), np.flatnonzero(is_held)


def best_epoch(epochs: Sequence[Epoch]) -> int:
    """From 1: that with the least loss on the held-out speakers or, without any, the last."""
    losses = [epoch.held_out_loss for epoch in epochs if epoch.held_out_loss is not None]
    return int(np.argmin(losses)) + 1 if losses else len(epochs)


def is_finished(epochs: Sequence[Epoch], design: NetworkDesign) -> bool:
    return len(epochs) >= min(design.epochs, best_epoch(epochs) + design.patience)
