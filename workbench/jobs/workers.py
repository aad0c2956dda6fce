"""What a pool and a cluster have in common."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from workbench.core.progress import Progress

Result = TypeVar("Result")
Result_co = TypeVar("Result_co", covariant=True)

POLL_S = 0.05
"""How often a waiting thread looks for a cancellation."""

_PIECE_BYTES = 1_000_000


class WorkerLost(Exception):
    """A call took its worker with it, hung, or failed in a way that nobody foresaw."""

    @classmethod
    def from_error(cls, error: BaseException) -> "WorkerLost":
        if isinstance(error, MemoryError):
            return cls("the worker ran out of memory")
        return cls(f"the worker failed with {type(error).__name__}: {error}")

    @classmethod
    def from_timeout(cls, timeout_s: float) -> "WorkerLost":
        return cls(f"the worker gave no answer in {timeout_s:.0f} s")


class Call(Protocol[Result_co]):
    def result(self, progress: Progress) -> Result_co:
        """Wait for the answer. Raises the call's own `PhonotopeError`, `WorkerLost` or `Cancelled`."""

    def cancel(self) -> None:
        """Drop the call, without waiting. It is harmless on a finished one."""


class Workers(Protocol):
    @property
    def size(self) -> int:
        """How many calls can run at once."""

    def submit(
        self, function: Callable[..., Result], *arguments: object, timeout_s: float
    ) -> Call[Result]: ...

    def close(self) -> None: ...


class InPieces:
    """A large array on its way to a worker, which gets the array itself.

    Pickling it whole would hold the GIL, and so the window, until it is all copied.
    """

    def __init__(self, array: NDArray[Any]) -> None:
        self._array = array

    def __reduce__(self) -> tuple[Any, ...]:
        count = min(self._array.nbytes // _PIECE_BYTES, len(self._array))
        if count < 2:
            return np.asarray, (self._array,)
        return np.concatenate, (list(map(InPieces, np.array_split(self._array, count))),)
