"""Worker processes on this machine, each of which may die without harm to the others."""

import multiprocessing
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError, Future, ThreadPoolExecutor, wait
from queue import PriorityQueue
from typing import Generic

import pebble

from workbench.core.errors import Cancelled, PhonotopeError
from workbench.core.log import log_fault
from workbench.core.progress import Progress
from workbench.jobs.process_setup import set_up_process, shield_new_processes
from workbench.jobs.workers import POLL_S, Result, WorkerLost

_GRACE_S = 0.4
"""How long a cancelled call may run on. Most end sooner, which saves starting a new process."""

# Pebble's defaults would add a tenth of a second to every command, and three to stopping a frozen worker.
pebble.CONSTS.sleep_unit = 0.02
pebble.CONSTS.term_timeout = 0.3


class PoolCall(Generic[Result]):
    future: Future[Result]

    def __init__(
        self, function: Callable[..., Result], arguments: tuple[object, ...], timeout_s: float
    ) -> None:
        self.function = function
        self.arguments = arguments
        self.timeout_s = timeout_s
        self.cancelled_at: float | None = None

    def result(self, progress: Progress) -> Result:
        while not (self.future.done() or wait([self.future], POLL_S).done):
            progress.check()
        try:
            return self.future.result()
        except CancelledError:
            raise Cancelled from None

    def cancel(self) -> None:
        self.cancelled_at = self.cancelled_at or time.monotonic()
        self.future.cancel()


class _Lane:
    """One process in a Pebble pool of its own.

    Workers of one Pebble pool share a locked pipe, and one killed at the wrong moment breaks it for all.
    """

    def __init__(
        self, setup: tuple[Callable[[int], None] | None, int, bool], closing: threading.Event
    ) -> None:
        self._setup = setup
        self._closing = closing
        self._pool: pebble.ProcessPool | None = None

    def run(self, call: PoolCall[Result]) -> Result:
        try:
            try:
                return self._attempt(call)
            except BrokenExecutor:  # The worker died before it took the call, which is not to blame.
                self.stop()
                return self._attempt(call)
        except PhonotopeError:
            raise
        except (Cancelled, WorkerLost):
            self.stop()
            raise
        except (pebble.ProcessExpired, BrokenExecutor) as error:
            self.stop()
            raise WorkerLost("the worker crashed, was killed or ran out of memory") from error
        except (Exception, SystemExit) as error:
            log_fault(error)
            raise WorkerLost.from_error(error) from error

    def _attempt(self, call: PoolCall[Result]) -> Result:
        future = self._started().schedule(call.function, call.arguments)
        # Counting polls, not the clock, leaves out the time that a laptop sleeps.
        for _ in range(round(call.timeout_s / POLL_S)):
            if wait([future], POLL_S).done:
                return future.result()
            overdue = call.cancelled_at and time.monotonic() - call.cancelled_at > _GRACE_S
            if self._closing.is_set() or overdue:
                raise Cancelled
        raise WorkerLost.from_timeout(call.timeout_s)

    def _started(self) -> pebble.ProcessPool:
        if self._pool is not None and not self._pool.active:
            self.stop()  # It was killed while idle.
        if self._pool is None:
            shield_new_processes()
            context = multiprocessing.get_context("spawn")
            self._pool = pebble.ProcessPool(
                1, initializer=set_up_process, initargs=self._setup, context=context
            )
        return self._pool

    def stop(self) -> None:
        if self._pool is not None:
            self._pool.stop()
            self._pool.join()
            self._pool = None


class WorkerPool:
    """Runs calls in the order given. Processes start when first needed, and again after a fault.

    Args:
        size: The number of processes.
        prepare: Called in each new process with its slot, from 0. A call goes to the lowest idle slot.
        in_background: Whether the processes give way to all others.
    """

    def __init__(
        self, size: int, prepare: Callable[[int], None] | None = None, *, in_background: bool = False
    ) -> None:
        self.size = size
        self._closing = threading.Event()
        self._lanes = [_Lane((prepare, slot, in_background), self._closing) for slot in range(size)]
        self._idle_slots: PriorityQueue[int] = PriorityQueue()
        for slot in range(size):
            self._idle_slots.put(slot)
        self._threads = ThreadPoolExecutor(size, thread_name_prefix="pool")

    def submit(
        self, function: Callable[..., Result], *arguments: object, timeout_s: float
    ) -> PoolCall[Result]:
        if self._closing.is_set():
            raise Cancelled
        call = PoolCall(function, arguments, timeout_s)
        call.future = self._threads.submit(self._run, call)
        return call

    def call(self, function: Callable[..., Result], *arguments: object, timeout_s: float) -> Result:
        """Wait for the answer. For a short call, that is quicker than replacing the worker to cancel it."""
        return self.submit(function, *arguments, timeout_s=timeout_s).result(Progress())

    def _run(self, call: PoolCall[Result]) -> Result:
        slot = self._idle_slots.get()
        try:
            return self._lanes[slot].run(call)
        finally:
            call.arguments = ()  # They may be large, and the caller may keep the call.
            self._idle_slots.put(slot)

    def close(self) -> None:
        """Stop every process, whatever it is doing."""
        self._closing.set()
        self._threads.shutdown(cancel_futures=True)
        with ThreadPoolExecutor(self.size) as stoppers:
            list(stoppers.map(_Lane.stop, self._lanes))
