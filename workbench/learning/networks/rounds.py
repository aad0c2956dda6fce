"""What a worker is asked to run: a few seconds of training, from where the last round ended."""

import json
import time
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from workbench.core.deep import require_deep
from workbench.learning.networks.design import Layout, NetworkDesign
from workbench.learning.networks.lessons import Lesson, is_finished
from workbench.learning.networks.record import Epoch

METHOD_VERSION = 2
"""Raise it when training changes, so that older checkpoints are not taken up."""
PURPOSE = "Training a network"

_ROUND_S = 2.0
"""Epochs of a small corpus are too short to be worth a journey each."""


class Stage(NamedTuple):
    """How far one network has come."""

    epochs: tuple[Epoch, ...] = ()
    device: str = ""
    content: bytes = b""
    """The ONNX graph once training is finished, and until then a checkpoint."""

    def is_finished(self, design: NetworkDesign) -> bool:
        return is_finished(self.epochs, design)

    def to_bytes(self) -> bytes:
        return json.dumps([self.epochs, self.device]).encode() + b"\n" + self.content

    @classmethod
    def from_bytes(cls, stored: bytes) -> Self:
        header, _, content = stored.partition(b"\n")
        epochs, device = json.loads(header)
        return cls(tuple(Epoch(*each) for each in epochs), device, content)


def train_round(
    design: NetworkDesign,
    layout: Layout,
    rows: NDArray[np.float32],
    classes: NDArray[np.int64],
    speakers: NDArray[np.int64],
    checkpoint: bytes,
    may_use_card: bool,
) -> Stage:
    require_deep(PURPOSE)  # A cluster's workers have installations of their own.
    import torch

    from workbench.learning.networks.deep.trainee import Trainee

    on_card = may_use_card and torch.cuda.is_available()
    lesson, ends_at = Lesson(layout, rows, classes, speakers), time.monotonic() + _ROUND_S
    trainee = Trainee(design, lesson, checkpoint, "cuda" if on_card else "cpu")
    trainee.train_epoch()
    while not trainee.is_finished and time.monotonic() < ends_at:
        trainee.train_epoch()
    content = trainee.graph() if trainee.is_finished else trainee.checkpoint()
    return Stage(tuple(trainee.epochs), torch.cuda.get_device_name() if on_card else "the CPU", content)
