"""Finding a graphics card. This is the only module that knows CuPy."""

import ctypes
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from workbench.topology.gpu.source import KERNEL_NAME, KERNEL_SOURCE

CardArray = Any
"""An array of the card's namespace."""

_THREADS_PER_ROW = 128
_CUDA_13 = 13_000
_NO_CARD = "no NVIDIA card with a recent driver was found"


class CardUnavailable(Exception):
    """The card cannot be used. The message is a few words for the status bar."""


@dataclass(frozen=True)
class Card:
    """All that the engine needs of a card, so that the tests can put NumPy in its place.

    Attributes:
        xp: The array namespace.
        to_host: Copies an array to main memory, once the card has finished it.
        measure_pairs: Starts the raw kernel, given the number of rows and the kernel's arguments.
        release: Gives the card's memory back.
    """

    name: str
    xp: Any
    to_host: Callable[[CardArray], NDArray[Any]]
    measure_pairs: Callable[[int, tuple[Any, ...]], None]
    release: Callable[[], None]


def open_card() -> Card:
    """Return the first CUDA card, or raise `CardUnavailable`."""
    try:
        import cupy
    except ImportError as error:
        absent = isinstance(error, ModuleNotFoundError) and error.name == "cupy"
        raise CardUnavailable(f"GPU support {'is not installed' if absent else 'did not load'}") from error
    if sys.platform == "win32" and _windows_driver_version() < _CUDA_13:
        raise CardUnavailable(_NO_CARD)
    try:
        name = cupy.cuda.runtime.getDeviceProperties(0)["name"].decode()
    except RuntimeError as error:
        raise CardUnavailable(_NO_CARD) from error
    raw = cupy.RawKernel(KERNEL_SOURCE, KERNEL_NAME)
    return Card(
        name=name,
        xp=cupy,
        to_host=cupy.asnumpy,
        measure_pairs=lambda rows, arguments: raw((rows,), (_THREADS_PER_ROW,), arguments),
        release=cupy.get_default_memory_pool().free_all_blocks,
    )


def _windows_driver_version() -> int:
    """Asked of the driver itself, since CUDA's runtime for Windows crashes if there is none."""
    version = ctypes.c_int()
    with suppress(OSError):
        ctypes.CDLL("nvcuda.dll").cuDriverGetVersion(ctypes.byref(version))
    return version.value
