"""What every worker process does first."""

import multiprocessing
import os
import threading
from collections.abc import Callable

import psutil
import threadpoolctl

_THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
_BACKGROUND_NICENESS = 10


def set_up_process(prepare: Callable[[int], None] | None, slot: int, in_background: bool) -> None:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    use_one_thread()
    if in_background:
        _yield_to_the_window()
    if prepare:
        prepare(slot)


def use_one_thread() -> None:
    """Workers already fill the cores. The variables reach the libraries that are not loaded yet."""
    os.environ.update(dict.fromkeys(_THREAD_VARIABLES, "1"))
    threadpoolctl.threadpool_limits(1)


def _exit_with_parent() -> None:
    """A killed parent cannot stop its workers, so they watch for it."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _yield_to_the_window() -> None:
    process = psutil.Process()
    if psutil.WINDOWS:
        process.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        process.nice(max(process.nice(), _BACKGROUND_NICENESS))
