"""Doing slow things on other threads, and hearing of them on the window's."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from workbench.core.errors import Cancelled, PhonotopeError
from workbench.core.progress import Progress

Post = Callable[[Callable[[], None]], None]
"""Has a function called on the window's thread. It may be used from any thread."""

Answer = TypeVar("Answer")


class Latest:
    """A thread for one kind of question, of which only the newest matters."""

    def __init__(self, post: Post, on_error: Callable[[PhonotopeError], None]) -> None:
        self._post = post
        self._on_error = on_error
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="latest")
        self._wanted: Progress | None = None

    @property
    def busy(self) -> bool:
        return self._wanted is not None

    def ask(self, work: Callable[[Progress], Answer], on_answer: Callable[[Answer], None]) -> Progress:
        """Drop the previous question, and start `work` as soon as that has let go."""
        self.drop()
        progress = self._wanted = Progress()

        def deliver(outcome: Callable[[], None]) -> None:
            def if_still_wanted() -> None:
                if self._wanted is progress:
                    self._wanted = None
                    outcome()

            self._post(if_still_wanted)

        def run() -> None:
            try:
                progress.check()
                answer = work(progress)
            except Cancelled:
                return
            except Exception as error:
                failure = error
                deliver(lambda: self._fail(failure))
            else:
                deliver(lambda: on_answer(answer))

        self._thread.submit(run)
        return progress

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, PhonotopeError):
            raise error  # A fault of ours: the window's own handler reports it.
        self._on_error(error)

    def drop(self) -> None:
        if self._wanted:
            self._wanted.cancel()
            self._wanted = None

    def close(self) -> None:
        self.drop()
        self._thread.shutdown(cancel_futures=True)
