"""An analysis that follows the selection."""

from collections.abc import Callable
from typing import Generic, TypeVar

from psygnal import Signal

from workbench.core.errors import PhonotopeError
from workbench.core.tokens import Span
from workbench.workspace.background import Latest, Post
from workbench.workspace.recording.opened import Opened

Finding = TypeVar("Finding")


class Probe(Generic[Finding]):
    changed = Signal()

    def __init__(self, post: Post) -> None:
        self.finding: Finding | None = None
        self.span: Span | None = None
        """What the finding is about."""
        self.obstacle = ""
        """Why the selection has no finding, if it was tried."""
        self._thread = Latest(post, self._fail)
        self._asked: object = None

    @property
    def busy(self) -> bool:
        return self._thread.busy

    @property
    def is_asked(self) -> bool:
        return self._asked is not None

    def ask(self, question: object, work: Callable[[], Finding], span: Span | None = None) -> None:
        """Do the work, unless the question is the same as last time."""
        if question != self._asked:
            self._asked = question
            self._thread.ask(lambda _: work(), lambda finding: self._show(finding, span))
            if self.finding is None:
                self.changed.emit()

    def clear(self) -> None:
        if self._asked:
            self._asked = None
            self._thread.drop()
            self._show(None, None)

    def _fail(self, error: PhonotopeError) -> None:
        self._show(None, None, str(error))

    def _show(self, finding: Finding | None, span: Span | None, obstacle: str = "") -> None:
        self.finding, self.span, self.obstacle = finding, span, obstacle
        self.changed.emit()

    def close(self) -> None:
        self._thread.close()


class SpanProbe(Probe[Finding]):
    def __init__(self, post: Post, analyse: Callable[[Opened, Span], Finding]) -> None:
        super().__init__(post)
        self._analyse = analyse

    def follow(self, opened: Opened, span: Span, conditions: object = None) -> None:
        """Analyse a span, unless the same was asked last time under the same conditions."""
        self.ask((opened, span, conditions), lambda: self._analyse(opened, span), span)
