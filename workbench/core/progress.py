"""The contract of every long job: it reports progress and problems, and it can be cancelled."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from workbench.core.errors import Cancelled, FileError, Problem

NOT_BEGUN = "Starting"


class Status(NamedTuple):
    stage: str
    done: int
    total: int
    started_at: float
    unit: str = ""
    step: int = 0
    steps: int = 0
    """How many stages the job expects. It is 0 for one that prepares, or that is the only one."""

    @property
    def title(self) -> str:
        return f"Step {self.step} of {self.steps}. {self.stage}" if self.steps > 1 else self.stage

    @property
    def amount(self) -> str:
        """Such as "115 of 377 MB", or nothing if the total is unknown."""
        return f"{self.done:,} of {self.total:,} {self.unit}".rstrip() if self.total else ""

    @property
    def seconds_left(self) -> float | None:
        """An estimate for the stage, once there is something to go by."""
        if not 0 < self.done < self.total:
            return None
        return (time.monotonic() - self.started_at) * (self.total - self.done) / self.done


class Progress:
    """Written by the job's thread. Any thread may read it or cancel the job."""

    def __init__(self) -> None:
        self.status = Status(NOT_BEGUN, 0, 0, time.monotonic())
        self.waits_for = ""
        """The title of the job that must end first. Whoever queues the jobs writes it."""
        self._step = self._steps = 0
        self._problems: dict[Problem, None] = {}
        self._troubled: set[Path] = set()
        self._cancelled = threading.Event()

    def expect(self, stages: int) -> None:
        """Number the next so many stages. Within a longer count, that count stays."""
        if self._step == self._steps:
            self._step = self._steps = 0
        self._steps = max(self._steps, self._step + stages)

    def begin(self, stage: str, total: int, unit: str = "") -> None:
        self.check()
        if self._step < self._steps:
            self._step += 1
        else:
            self._step = self._steps = 0
        self.status = Status(stage, 0, total, time.monotonic(), unit, self._step, self._steps)

    def advance(self, amount: int = 1) -> None:
        self.check()
        self.status = self.status._replace(done=self.status.done + amount)

    def report(self, *problems: Problem) -> None:
        self._problems.update(dict.fromkeys(problems))
        self._troubled.update(problem.path for problem in problems)

    @contextmanager
    def carrying_on(self) -> Iterator[None]:
        """Report a file's failure instead of letting it end the job."""
        try:
            yield
        except FileError as error:
            self.report(error.problem)

    @property
    def problems(self) -> list[Problem]:
        """Each problem once, in the order met."""
        return list(self._problems)

    def take_problems(self) -> list[Problem]:
        """For a job whose result they are, so that they are not reported twice."""
        problems, self._problems = self.problems, {}
        return problems

    def has_problem_with(self, path: Path) -> bool:
        return path in self._troubled

    def cancel(self) -> None:
        self._cancelled.set()

    def check(self) -> None:
        """Raise `Cancelled` if the job should stop."""
        if self._cancelled.is_set():
            raise Cancelled
