"""What every worker process does first."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from functools import cache
from multiprocessing import resource_tracker

import psutil
import threadpoolctl

from workbench.core.log import catch_crashes

_THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
_BACKGROUND_NICENESS = 10
_REUSED_BLOCK_BYTES = 30_000_000
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def shield_new_processes() -> None:
    """Ctrl+C reaches the workers too, and one that is still starting would print a traceback."""
    if sys.platform != "win32":
        resource_tracker.ensure_running()  # First, because starting it unblocks the signal.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})  # This thread's children inherit it.


def set_up_process(prepare: Callable[[int], None] | None, slot: int, in_background: bool) -> None:
    _end_with_parent()
    catch_crashes()
    use_one_thread()
    _spend_less_on_memory()
    if in_background:
        _yield_to_the_window()
    if prepare:
        prepare(slot)


@cache
def use_one_thread() -> None:
    """Workers already fill the cores. The variables reach the libraries that are not loaded yet."""
    os.environ.update(dict.fromkeys(_THREAD_VARIABLES, "1"))
    threadpoolctl.threadpool_limits(1)


def _spend_less_on_memory() -> None:
    # Once a block this large has been freed, glibc keeps smaller ones for reuse; see mallopt(3).
    # Otherwise every batch's arrays come fresh from the kernel, which takes a fifth of a worker's time.
    bytes(_REUSED_BLOCK_BYTES)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)  # Loading Numba makes many objects and little garbage.


def _end_with_parent() -> None:
    """A killed parent cannot stop its workers, so they watch for it."""
    parent = multiprocessing.parent_process()
    assert parent  # This is a worker.

    def watch() -> None:
        parent.join()
        os._exit(1)

    if sys.platform == "linux":
        import fcntl

        # A thread cannot act while Praat holds the GIL. The kernel can, when the parent's pipe closes.
        fcntl.fcntl(parent.sentinel, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(parent.sentinel, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(parent.sentinel, fcntl.F_SETFL, os.O_ASYNC)
    threading.Thread(target=watch, daemon=True).start()


def _yield_to_the_window() -> None:
    process = psutil.Process()
    if psutil.WINDOWS:
        process.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        process.nice(max(process.nice(), _BACKGROUND_NICENESS))
