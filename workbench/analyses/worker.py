"""What the workers are asked to run.

The sender imports this module only to name the functions, so each loads the numerical code when it is called.
"""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.analyses.pieces import Piece, Table
from workbench.core.tokens import Span

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from workbench.analyses.shape import ChosenEmbedding, Shape
    from workbench.topology import Engine

_device = "cpu"


def prepare(device: str, slot: int) -> None:
    """Choose a worker's device. Only the first of a pool may own the graphics card."""
    global _device
    _device = device if slot == 0 else "cpu"


def describe_device() -> str:
    return _engine().description


def measure_piece(piece: Piece) -> list[Table]:
    from workbench.analyses.measuring import measure

    return measure(piece, _engine())


def find_shape(sound: Path, channel: int | None, span: Span, chosen: "ChosenEmbedding | None") -> "Shape":
    from workbench.analyses.shape_finding import shape_of

    return shape_of(sound, channel, span, _engine(), chosen)


def find_shape_of_samples(samples: "NDArray[np.floating]", chosen: "ChosenEmbedding | None") -> "Shape":
    from workbench.analyses.shape_finding import shape_of_samples

    return shape_of_samples(samples, _engine(), chosen)


def warm_up() -> None:
    """Load all that a shape needs, before the user asks for one."""
    from workbench.analyses.shape_finding import rehearse

    rehearse(_engine())


def _engine() -> "Engine":
    return _engine_on(_device)


@cache
def _engine_on(device: str) -> "Engine":
    from workbench.topology import Engine

    return Engine(device)
