"""The same calls on a dask.distributed cluster that the user names."""

import logging
from collections.abc import Callable
from concurrent.futures import CancelledError, wait
from dataclasses import dataclass, field
from typing import Any, Generic

from pebble.concurrent import thread as in_thread

from workbench import __version__
from workbench.core.errors import PhonotopeError
from workbench.core.progress import Progress
from workbench.jobs.process_setup import use_one_thread
from workbench.jobs.workers import POLL_S, Result, WorkerLost

_CONNECT_TIMEOUT_S = 10
_MIN_SIZE = 8
"""Queued workers arrive late, so keep calls ready for more than are there yet."""


class ClusterCall(Generic[Result]):
    def __init__(self, future: Any, address: str) -> None:
        self._future = future
        self._address = address

    def result(self, progress: Progress) -> Result:
        from distributed import KilledWorker

        # Fetching from a frozen worker blocks, so it happens on a thread that can be left behind.
        fetching = in_thread(self._future.result)()
        while not wait([fetching], POLL_S).done:
            progress.check()
            _require_connection(self._future.client, self._address)
        try:
            return fetching.result()
        except (PhonotopeError, WorkerLost):
            raise
        except CancelledError as error:
            raise _lost(self._address) from error
        except KilledWorker as error:
            raise WorkerLost("it killed every worker that tried it") from error
        except Exception as error:
            _require_connection(self._future.client, self._address)
            raise WorkerLost.from_error(error) from error

    def cancel(self) -> None:
        self._future.release()


class Cluster:
    """A connection to a scheduler, which moves the calls of a dead worker to the others."""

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
        self.threads_at_start: int = sum(self._client.nthreads().values())
        self.size = max(self.threads_at_start, _MIN_SIZE)

    def submit(
        self, function: Callable[..., Result], *arguments: object, timeout_s: float
    ) -> ClusterCall[Result]:
        _require_connection(self._client, self._address)
        errand = _Errand(self._prepare, function, arguments, timeout_s)
        return ClusterCall(self._client.submit(errand, pure=False), self._address)

    def close(self) -> None:
        self._client.close()


@dataclass(eq=False, repr=False)
class _Errand(Generic[Result]):
    """A call in one opaque object, since dask would search bare lists and tuples for tasks of its own."""

    prepare: Callable[[int], None]
    function: Callable[..., Result]
    arguments: tuple[object, ...]
    timeout_s: float
    sender_version: str = field(default_factory=lambda: __version__)

    def __call__(self) -> Result:
        if self.sender_version != __version__:
            raise PhonotopeError(
                f"The cluster runs Phonotope {__version__}, but this is {self.sender_version}."
            )
        use_one_thread()
        self.prepare(0)  # Each time, as the worker may last have served a job with other options.
        # Only here is waiting in a queue told from hanging. The process may hold other people's work,
        # so a hung call is left behind on its thread, and nothing is killed.
        running = in_thread(self.function)(*self.arguments)
        if not wait([running], self.timeout_s).done:
            raise WorkerLost.from_timeout(self.timeout_s)
        # A SystemExit would end the sender's event loop, and a library's own error might not unpickle there.
        if (error := running.exception()) and not isinstance(error, PhonotopeError):
            raise WorkerLost.from_error(error)
        return running.result()


def _require_connection(client: Any, address: str) -> None:
    if client.status != "running":
        raise _lost(address)


def _lost(address: str) -> PhonotopeError:
    return PhonotopeError(f"Lost the scheduler at {address}. Run the job again to go on from the cache.")
