"""What the workers are asked to run.

The sender imports this module only to name the functions, so each loads the numerical code when it is called.
"""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.analyses.pieces import Piece, Table
from workbench.analyses.shapes.shape import WASSERSTEIN_ORDER, Bars, ChosenEmbedding, Edges, Homology, Shape
from workbench.core.errors import PhonotopeError
from workbench.core.tokens import Span

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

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


def find_shape(
    sound: Path, channel: int | None, span: Span, chosen: ChosenEmbedding | None, homology: Homology
) -> Shape:
    from workbench.analyses.shapes.finding import shape_of

    return shape_of(sound, channel, span, _engine(), chosen, homology)


def find_shape_of_samples(
    samples: "NDArray[np.floating]", chosen: ChosenEmbedding | None, homology: Homology
) -> Shape:
    from workbench.analyses.shapes.finding import shape_of_samples

    return shape_of_samples(samples, _engine(), chosen, homology)


def find_loop(shape: Shape, rank: int) -> Edges:
    from workbench.analyses.shapes.finding import loop_of

    return loop_of(shape, rank)


def find_distances(first: Bars, second: Bars) -> tuple[float, float]:
    """Bottleneck and Wasserstein."""
    from workbench.topology.diagram_distances import bottleneck_distance, wasserstein_distance

    return bottleneck_distance(first, second), wasserstein_distance(first, second, WASSERSTEIN_ORDER)


def find_nearest(
    samples: "NDArray[np.floating]", loops: "NDArray[np.floating]", count: int
) -> list[tuple[float, int]]:
    from workbench.analyses.shapes.likeness import longest_loops, nearest

    [wanted], [note] = longest_loops([samples], _engine())
    if note:
        raise PhonotopeError(f"This stretch has no shape to look for: it is {note}.")
    return nearest(wanted.reshape(-1, 2), loops, count)


def warm_up() -> None:
    """Load all that a shape needs, before the user asks for one."""
    from workbench.analyses.shapes.finding import rehearse

    rehearse(_engine())


def _engine() -> "Engine":
    return _engine_on(_device)


@cache
def _engine_on(device: str) -> "Engine":
    from workbench.topology import Engine

    return Engine(device)
