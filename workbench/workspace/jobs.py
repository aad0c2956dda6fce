"""Corpus jobs, run one after another away from the window's thread."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from enum import Enum
from typing import TypeVar

from psygnal import Signal

from workbench.core.errors import Cancelled, PhonotopeError
from workbench.core.progress import Progress
from workbench.workflows.compute import Compute
from workbench.workspace.background import Post
from workbench.workspace.preferences import Preferences

Result = TypeVar("Result")


class State(Enum):
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


@dataclass(eq=False)
class Job:
    title: str
    progress: Progress = field(default_factory=Progress)
    state: State = State.RUNNING
    outcome: str = ""
    """What came of it, or why it failed."""


class Jobs:
    added = Signal(Job)
    ended = Signal(Job)
    device_described = Signal(str)

    def __init__(self, post: Post, preferences: Callable[[], Preferences]) -> None:
        self.all: list[Job] = []
        self._post = post
        self._preferences = preferences
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="jobs")
        self._housekeeping = Progress()
        self._compute: Compute | None = None
        self._compute_settings: tuple[int, str, str] | None = None

    @property
    def running(self) -> list[Job]:
        return [job for job in self.all if job.state is State.RUNNING]

    def start(
        self,
        title: str,
        work: Callable[[Compute, Progress], Result],
        summarise: Callable[[Result], str],
        on_done: Callable[[Result], None] | None = None,
    ) -> Job:
        job = Job(title)

        def run() -> None:
            try:
                job.progress.check()
                result = work(self._current_compute(), job.progress)
            except Cancelled:
                self._post(lambda: self.cancel(job))
            except Exception as error:
                failure = error
                self._post(lambda: self._fail(job, failure))
            else:
                self._post(lambda: succeed(result))

        def succeed(result: Result) -> None:
            if job.state is State.RUNNING:
                if on_done:
                    on_done(result)
                self._end(job, State.DONE, summarise(result))

        self.all.append(job)
        self.added.emit(job)
        self._thread.submit(run)
        return job

    def cancel(self, job: Job) -> None:
        job.progress.cancel()
        self._end(job, State.CANCELLED, "Cancelled. What was measured is remembered for next time.")

    def describe_device(self) -> None:
        """Find out, then emit `device_described`. A cluster is not contacted until a job needs it."""

        def run() -> None:
            scheduler = self._preferences().scheduler
            try:
                device = f"cluster at {scheduler}" if scheduler else self._current_compute().describe_device(self._housekeeping)
            except PhonotopeError as error:
                device = str(error)
            self._post(lambda: self.device_described.emit(device))

        self._thread.submit(run)

    def _current_compute(self) -> Compute:
        preferences = self._preferences()
        settings = jobs, device, scheduler = preferences.jobs, preferences.device, preferences.scheduler
        # A connection may have been lost since the last job, while a pool is worth keeping warm.
        if self._compute is None or settings != self._compute_settings or scheduler:
            self._close_compute()
            self._compute = Compute(jobs=jobs or None, device=device, scheduler=scheduler, in_background=True)
            self._compute_settings = settings
        return self._compute

    def _close_compute(self) -> None:
        if self._compute:
            self._compute.close()
            self._compute = None

    def _fail(self, job: Job, error: Exception) -> None:
        self._end(job, State.FAILED, str(error))
        if not isinstance(error, PhonotopeError):
            raise error  # A fault of ours: the window's own handler reports it.

    def _end(self, job: Job, state: State, outcome: str) -> None:
        if job.state is State.RUNNING:
            job.state, job.outcome = state, outcome
            self.ended.emit(job)

    def close(self) -> None:
        self._housekeeping.cancel()
        for job in self.running:
            self.cancel(job)
        self._thread.shutdown(cancel_futures=True)
        self._close_compute()
