"""The engine's front: checks a batch, and hands it to the CPU or the card."""

from collections.abc import Callable, Iterable
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from workbench.core.errors import PhonotopeError
from workbench.topology.barcode import Barcode, WindowBars
from workbench.topology.clouds import MAX_POINTS, delay_cloud
from workbench.topology.embedding import Embedding
from workbench.topology.gpu.card import Card, open_card
from workbench.topology.gpu.dispatcher import Dispatcher
from workbench.topology.windows import window_bars

Device = Literal["auto", "cpu", "gpu"]


class Engine:
    """Computes the Rips H0 and H1 of delay clouds. One engine may serve many threads at once.

    A cloud's bars are the same to the bit whatever batch it is in, and whichever device computes them.

    Args:
        device: "cpu"; "gpu", which falls back on the CPU; or "auto", which times both and takes the faster.
        open_card: Finds the card.

    Example:
        >>> cosine = np.cos(np.arange(400) / 10)
        >>> [barcode] = Engine("cpu").barcodes([(cosine, Embedding(dimension=2, delay=16, skip=1))])
        >>> barcode.points
        384
    """

    def __init__(self, device: str = "auto", *, open_card: Callable[[], Card] = open_card) -> None:
        if device not in get_args(Device):
            raise PhonotopeError(f"The device must be auto, cpu or gpu, not {device!r}.")
        self._dispatcher = Dispatcher(device, open_card)

    @property
    def description(self) -> str:
        """The device in use and, if it is not the GPU, why. The first look may take seconds."""
        return self._dispatcher.description

    @property
    def has_card(self) -> bool:
        """Whether a card has passed its check and has not failed since. The device "cpu" never opens one."""
        return self._dispatcher.card is not None

    def barcodes(self, signals: Iterable[tuple[ArrayLike, Embedding]], exact: bool = False) -> list[Barcode]:
        """Return the barcode of each signal's cloud, under the Euclidean distance.

        A cloud of more than `MAX_POINTS` points is subsampled by furthest points, and its barcode says so.
        With `exact`, such a cloud makes the whole batch fail before any work is done.
        """
        clouds = [delay_cloud(samples, embedding) for samples, embedding in signals]
        if exact:
            _require_exact(max((cloud.points for cloud in clouds), default=0))
        return self._dispatcher.barcodes(clouds)

    def window_bars(self, windows: ArrayLike, embedding: Embedding) -> WindowBars:
        """Return the bars of the rows of a (B, L) array, with points centred and clouds at unit RMS.

        This always runs on the CPU, where a cloud of a few dozen points never leaves the first-level cache.
        """
        signals = np.asarray(windows)
        if signals.ndim != 2:
            raise PhonotopeError(
                f"Windows must be the rows of a matrix, but these have shape {signals.shape}."
            )
        points = embedding.point_count(signals.shape[1])
        if points == 0:
            raise PhonotopeError(
                f"A window of {signals.shape[1]:,} samples is shorter than "
                f"the {embedding.span:,} of one point."
            )
        _require_exact(points)
        return window_bars(signals, embedding)


def _require_exact(points: int) -> None:
    if points > MAX_POINTS:
        raise PhonotopeError(
            f"Exact persistence takes at most {MAX_POINTS:,} points, but this cloud has {points:,}. "
            "Choose a shorter sound or a larger skip."
        )
