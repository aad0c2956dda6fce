"""A process for questions that the user is waiting on."""

from collections.abc import Callable
from typing import TypeVar

from workbench.jobs.pool import WorkerPool

Answer = TypeVar("Answer")

_TIMEOUT_S = 300
"""Enough to compile on a slow machine."""


class OwnWorker:
    """One for each kind of question, so that none waits behind a corpus job or another kind."""

    def __init__(self, prepare: Callable[[int], None] | None = None) -> None:
        self._pool = WorkerPool(1, prepare)

    def call(self, function: Callable[..., Answer], *arguments: object) -> Answer:
        """It waits for the answer, so it is not for the window's thread."""
        return self._pool.call(function, *arguments, timeout_s=_TIMEOUT_S)

    def start(self, function: Callable[[], object]) -> None:
        self._pool.submit(function, timeout_s=_TIMEOUT_S)

    def close(self) -> None:
        self._pool.close()
