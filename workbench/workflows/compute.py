"""Where corpus jobs run, and what they remember."""

from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from typing import Self

import psutil

from workbench.analyses.worker import describe_device, prepare
from workbench.core.errors import PhonotopeError
from workbench.core.folders import cache_folder
from workbench.core.progress import Progress
from workbench.jobs.cluster import Cluster
from workbench.jobs.pool import WorkerPool
from workbench.jobs.workers import Result, WorkerLost, Workers
from workbench.store.cache import Cache

DEVICES = ("auto", "cpu", "gpu")
MAX_JOBS = 256

_MEMORY_PER_WORKER_BYTES = 500_000_000
_MAX_DEFAULT_JOBS = 16
_DEVICE_TIMEOUT_S = 300


def default_jobs() -> int:
    """One worker for each core that this process may use, as far as memory allows."""
    process = psutil.Process()
    cores = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else psutil.cpu_count() or 1
    return max(
        1, min(cores, psutil.virtual_memory().available // _MEMORY_PER_WORKER_BYTES, _MAX_DEFAULT_JOBS)
    )


class Compute:
    """Workers and the cache, for any number of jobs. Use it in a `with` block.

    Args:
        jobs: Worker processes on this machine; by default one for each core.
        device: "auto", "cpu" or "gpu".
        scheduler: The address of a dask scheduler, to use its workers instead.
        use_cache: Whether to look features up, and to store them.
        in_background: Whether the workers give way to other programs.
    """

    def __init__(
        self,
        *,
        jobs: int | None = None,
        device: str = "auto",
        scheduler: str | None = None,
        use_cache: bool = True,
        in_background: bool = False,
    ) -> None:
        if device not in DEVICES:
            raise PhonotopeError(f"There is no device '{device}'. Choose from {', '.join(DEVICES)}.")
        if jobs is not None and not 1 <= jobs <= MAX_JOBS:
            raise PhonotopeError(f"The number of jobs must be from 1 to {MAX_JOBS}, not {jobs}.")
        self.device, self._use_cache = device, use_cache
        set_up = partial(prepare, device)
        self.workers: Workers = (
            Cluster(scheduler, set_up)
            if scheduler
            else WorkerPool(jobs or default_jobs(), set_up, in_background=in_background)
        )

    @property
    def waits_for_workers(self) -> bool:
        """Whether this is a cluster that had no worker when it was reached."""
        return isinstance(self.workers, Cluster) and not self.workers.threads_at_start

    def describe_device(self, progress: Progress) -> str:
        """The device that an idle pool uses first and, if it is not the GPU, why."""
        if isinstance(self.workers, WorkerPool) and find_spec("cupy") is None:
            return "CPU (GPU support is not installed)"  # Known without starting a worker.
        return self.ask(
            progress, "The device could not be tried", describe_device, timeout_s=_DEVICE_TIMEOUT_S
        )

    def ask(
        self,
        progress: Progress,
        failure: str,
        function: Callable[..., Result],
        *arguments: object,
        timeout_s: float,
    ) -> Result:
        """One call on a worker, which a cancelled job drops. `failure` begins the message if it is lost."""
        call = self.workers.submit(function, *arguments, timeout_s=timeout_s)
        try:
            return call.result(progress)
        except WorkerLost as loss:
            raise PhonotopeError(f"{failure}: {loss}") from loss
        finally:
            call.cancel()

    def workers_with_room(self, each_bytes: int) -> int:
        """How many may each take this much memory at once. A cluster looks after its own."""
        if isinstance(self.workers, Cluster):
            return self.workers.size
        return max(1, min(self.workers.size, psutil.virtual_memory().available // each_bytes))

    def open_cache(self) -> Cache:
        """A connection for the calling thread."""
        return Cache(cache_folder() / "features.sqlite" if self._use_cache else None)

    def close(self) -> None:
        self.workers.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
