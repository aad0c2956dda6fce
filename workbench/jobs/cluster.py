"""The same calls on a dask.distributed cluster that the user names."""

import logging
from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import Any, Generic

from workbench import __version__
from workbench.core.errors import PhonotopeError
from workbench.core.progress import Progress
from workbench.jobs.process_setup import use_one_thread
from workbench.jobs.workers import Result, WorkerLost

_CONNECT_TIMEOUT_S = 10
_POLL_S = 0.25
_MIN_SIZE = 8
"""Queued workers arrive late, so keep calls ready for more than are there yet."""


class ClusterCall(Generic[Result]):
    def __init__(self, future: Any, address: str) -> None:
        self._future = future
        self._address = address

    def result(self, progress: Progress) -> Result:
        from distributed import KilledWorker

        while True:
            progress.check()
            if self._future.client.status != "running":
                raise _lost(self._address)
            try:
                return self._future.result(timeout=_POLL_S if self._future.status == "pending" else None)
            except TimeoutError:
                continue
            except PhonotopeError:
                raise
            except CancelledError as error:
                raise _lost(self._address) from error
            except KilledWorker as error:
                raise WorkerLost("it killed every worker that tried it") from error
            except Exception as error:
                raise WorkerLost.from_error(error) from error

    def cancel(self) -> None:
        self._future.release()


class Cluster:
    """A connection to a scheduler, which moves the calls of a dead worker to the others.

    It sets no time limit on a call, as it cannot tell a hung worker from one that waits in a queue.
    """

    def __init__(self, address: str, prepare: Callable[[int], None]) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise PhonotopeError(
                "A cluster needs the 'cluster' extra: pip install 'phonotope[cluster]'"
            ) from None
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        self._address = address
        self._prepare = prepare
        try:
            self._client = Client(address, timeout=_CONNECT_TIMEOUT_S, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise PhonotopeError(f"No scheduler answers at {address}: {error}") from error
        self.size = max(sum(self._client.nthreads().values()), _MIN_SIZE)

    def submit(
        self, function: Callable[..., Result], *arguments: object, timeout_s: float
    ) -> ClusterCall[Result]:
        if self._client.status != "running":
            raise _lost(self._address)
        future = self._client.submit(_Errand(self._prepare, function, arguments), pure=False)
        return ClusterCall(future, self._address)

    def close(self) -> None:
        self._client.close()


class _Errand(Generic[Result]):
    """A call in one opaque object, since dask would search bare lists and tuples for tasks of its own."""

    _process_is_ready = False

    def __init__(
        self, prepare: Callable[[int], None], function: Callable[..., Result], arguments: tuple[object, ...]
    ) -> None:
        self._sender_version = __version__
        self._prepare = prepare
        self._function = function
        self._arguments = arguments

    def __call__(self) -> Result:
        if self._sender_version != __version__:
            raise PhonotopeError(
                f"The cluster runs Phonotope {__version__}, but this is {self._sender_version}."
            )
        if not _Errand._process_is_ready:
            use_one_thread()
            self._prepare(0)
            _Errand._process_is_ready = True
        return self._function(*self._arguments)


def _lost(address: str) -> PhonotopeError:
    return PhonotopeError(f"Lost the scheduler at {address}. Run the job again to go on from the cache.")
