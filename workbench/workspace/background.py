"""Doing slow things on other threads, and hearing of them on the window's."""

import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from workbench.core.errors import Cancelled, PhonotopeError
from workbench.core.progress import Progress
from workbench.jobs.workers import WorkerLost

Post = Callable[[Callable[[], None]], None]
"""Has a function called on the window's thread, in the order posted. It may be used from any thread."""

OnError = Callable[[PhonotopeError], None]
Answer = TypeVar("Answer")


def for_the_user(error: BaseException) -> PhonotopeError:
    """Any failure as a message. One that nobody foresaw also goes to the hook that logs and shows it."""
    if isinstance(error, PhonotopeError):
        return error
    if isinstance(error, WorkerLost):
        return PhonotopeError(f"The analysis failed: {error}.")
    if isinstance(error, MemoryError):
        return PhonotopeError("Phonotope ran out of memory. Close other programs, and try again.")
    sys.excepthook(type(error), error, error.__traceback__)
    return PhonotopeError(f"Phonotope met a fault of its own ({type(error).__name__}: {error}).")


class Background:
    """A thread that works through every request in turn."""

    def __init__(self, post: Post) -> None:
        self._post = post
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="background")
        self._unanswered = 0

    @property
    def busy(self) -> bool:
        return self._unanswered > 0

    def run(
        self, work: Callable[[], Answer], on_answer: Callable[[Answer], object], on_error: OnError
    ) -> None:
        """Work that is cancelled gets neither call."""

        def attempt() -> Callable[[], object]:
            try:
                return partial(on_answer, work())
            except Cancelled:
                return lambda: None
            except Exception as error:
                return partial(on_error, for_the_user(error))

        def deliver(outcome: Callable[[], object]) -> None:
            self._unanswered -= 1
            outcome()

        self._unanswered += 1
        self._thread.submit(lambda: self._post(partial(deliver, attempt())))

    def close(self) -> None:
        """Wait for what was asked."""
        self._thread.shutdown()


class Latest:
    """A thread for one kind of question, where a new one replaces all that have not been started.

    The one under way is still answered, so that a picture keeps up with a drag that never pauses.
    """

    def __init__(self, post: Post, on_error: OnError) -> None:
        self._background = Background(post)
        self._on_error = on_error
        self._newest: object = None
        self._progress = Progress()

    @property
    def busy(self) -> bool:
        return self._background.busy

    def ask(self, work: Callable[[Progress], Answer], on_answer: Callable[[Answer], object]) -> None:
        progress, ticket = self._progress, object()
        self._newest = ticket

        def work_if_newest() -> Answer:
            if self._newest is not ticket:
                raise Cancelled
            return work(progress)

        self._background.run(
            work_if_newest,
            lambda answer: on_answer(answer) if self._progress is progress else None,
            lambda error: self._on_error(error) if self._newest is ticket else None,
        )

    def drop(self) -> None:
        """Stop the work, and hear nothing more of any question asked so far."""
        self._progress.cancel()
        self._newest, self._progress = None, Progress()

    def close(self) -> None:
        self.drop()
        self._background.close()
