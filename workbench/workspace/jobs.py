"""Corpus jobs, run one after another away from the window's thread."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import TypeVar

from psygnal import Signal

from workbench.core.progress import Progress
from workbench.workflows.compute import Compute
from workbench.workspace.background import Background, Post, for_the_user
from workbench.workspace.preferences import Settings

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
    is_dropped: bool = False
    """Cancelled by the program, as its answer is no longer wanted. The user need not hear of that."""
    give_way: Callable[[], object] | None = None
    folder: Path | None = None
    """Where it writes a table or clips, for the user to go to."""
    follow_up: tuple[str, Callable[[], object]] | None = None
    """The title and the act of a button that is offered once it is done."""


class Jobs:
    added = Signal(Job)
    ended = Signal(Job)
    device_described = Signal(str)

    def __init__(self, post: Post, settings: Settings) -> None:
        self.running: list[Job] = []
        self._settings = settings
        self._background = Background(post)
        self._housekeeping = Progress()
        self._compute: Compute | None = None
        self._compute_settings: tuple[int, str, str] | None = None

    def start(
        self,
        title: str,
        work: Callable[[Compute, Progress], Result],
        summarise: Callable[[Result], str],
        on_done: Callable[[Result], object] | None = None,
        *,
        give_way: Callable[[], object] | None = None,
        folder: Path | None = None,
    ) -> Job:
        """Args:
        give_way: For work that nobody asked for. When other work comes, this is called to drop the
            job and start it again, which puts it at the back of the line.
        """
        job = Job(title, give_way=give_way, folder=folder)

        def run() -> Result:
            job.progress.check()
            return work(self._current_compute(), job.progress)

        def succeed(result: Result) -> None:
            if job.state is not State.RUNNING:
                return
            try:
                if on_done:
                    on_done(result)
                outcome = summarise(result)
            except Exception as error:  # Or the job would seem to run for ever.
                self._end(job, State.FAILED, str(for_the_user(error)))
            else:
                self._end(job, State.DONE, outcome)

        self.running.append(job)
        self._say_who_waits()
        self.added.emit(job)
        self._background.run(run, succeed, lambda error: self._end(job, State.FAILED, str(error)))
        for other in [] if give_way else list(self.running):
            if other.give_way:
                other.give_way()
        return job

    def cancel(self, job: Job) -> None:
        job.progress.cancel()
        self._end(job, State.CANCELLED, "Cancelled.")

    def drop(self, job: Job) -> None:
        if job.state is State.RUNNING:
            job.is_dropped = True
            self.cancel(job)

    def _say_who_waits(self) -> None:
        for place, job in enumerate(self.running):
            job.progress.waits_for = self.running[0].title if place else ""

    def describe_device(self) -> None:
        """Find out, then emit `device_described`. A cluster is not contacted until a job needs it."""

        def describe() -> str:
            if scheduler := self._settings.current.scheduler:
                return f"cluster at {scheduler}"
            return self._current_compute().describe_device(self._housekeeping)

        emit = self.device_described.emit
        self._background.run(describe, emit, lambda error: emit(str(error)))

    def _current_compute(self) -> Compute:
        preferences = self._settings.current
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

    def _end(self, job: Job, state: State, outcome: str) -> None:
        if job.state is State.RUNNING:
            job.state, job.outcome = state, outcome
            self.running.remove(job)
            self._say_who_waits()
            self.ended.emit(job)

    def close(self) -> None:
        self._housekeeping.cancel()
        for job in self.running:
            job.progress.cancel()
        self._background.close()
        self._close_compute()


class AwaitedJob:
    """The one job whose answer a view is waiting for. A new one takes its place."""

    def __init__(self, jobs: Jobs, on_failure: Callable[[Job], object]) -> None:
        """`on_failure` also hears of a job that the user has cancelled, but not of one that was dropped."""
        self.job: Job | None = None
        self._jobs, self._on_failure = jobs, on_failure
        jobs.ended.connect(self._follow)

    def start(
        self,
        title: str,
        work: Callable[[Compute, Progress], Result],
        summarise: Callable[[Result], str],
        on_done: Callable[[Result], object],
    ) -> Job:
        def receive(result: Result) -> None:
            self.job = None  # Or `on_done` would drop it by starting the next.
            on_done(result)

        self.drop()
        self.job = self._jobs.start(title, work, summarise, receive)
        return self.job

    def cancel(self) -> None:
        if self.job:
            self._jobs.cancel(self.job)

    def drop(self) -> None:
        job, self.job = self.job, None
        if job:
            self._jobs.drop(job)

    def _follow(self, job: Job) -> None:
        if job is self.job:
            self.job = None
            self._on_failure(job)
