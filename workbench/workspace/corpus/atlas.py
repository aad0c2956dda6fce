"""The atlas on show. Tokens are read, measured and drawn only when a page asks for them."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from psygnal import Signal

from workbench.core.errors import PhonotopeError, Problem
from workbench.core.progress import Progress
from workbench.core.wording import counted
from workbench.workflows.atlas.page import Measurement, Page, Plate, Side
from workbench.workflows.atlas.survey import Source, Survey, open_survey
from workbench.workspace.background import Latest, Post
from workbench.workspace.jobs import AwaitedJob, Job, Jobs

# Enough for two sides of every page. Older ones come back from the cache on disk.
_REMEMBERED = 10

_Question = tuple[Survey, Measurement]


class Atlas:
    changed = Signal()

    def __init__(self, post: Post, jobs: Jobs, page: Page) -> None:
        self.page = page
        self.surveys: list[Survey] = []
        self.plates: list[Plate] = []
        self.obstacle = ""
        """Why there are no plates, and none is coming."""
        self.problems: list[Problem] = []
        self.awaited, self._thread = AwaitedJob(jobs, self._give_up), Latest(post, self._fail)
        self._sources: Sequence[Source] = ()
        self._reading = "", False
        self._opened: dict[Source, Survey] = {}
        self._measured: dict[_Question, Any] = {}
        self._measuring: _Question | None = None

    @property
    def busy(self) -> bool:
        return self._thread.busy or self.awaited.job is not None

    def show_sources(self, sources: Sequence[Source], only: str = "", plain: bool = False) -> None:
        """One source, or two side by side. The other arguments are those of `open_survey`."""
        kept = {source: survey for source, survey in self._opened.items() if source in sources}
        self._opened = kept if (only, plain) == self._reading else {}
        self._measured = {
            key: each for key, each in self._measured.items() if key[0] in self._opened.values()
        }
        self._sources, self._reading, self.surveys, self.plates = sources, (only, plain), [], []
        self._advance()

    def show_page(self, page: Page) -> None:
        """While only its controls change, the last plates stay until the new ones come."""
        self.plates = self.plates if type(page) is type(self.page) else []
        self.page = page
        self._advance()

    def forget(self) -> None:
        """Whatever is shown next is read from the files again."""
        self._opened, self._measured, self.problems, self.plates = {}, {}, [], []

    def stop(self) -> None:
        self._thread.drop()
        self.awaited.drop()

    def _advance(self) -> None:
        """Take the next step towards the plates. Each step ends by coming back here."""
        self.obstacle, measurement = "", self.page.measurement
        self._thread.drop()
        if unread := [source for source in self._sources if source not in self._opened]:
            self.awaited.drop()
            self._thread.ask(
                partial(_open, unread[0], *self._reading), partial(self._receive_survey, unread[0])
            )
        else:
            self.surveys = [self._opened[source] for source in self._sources]
            questions = [(survey, measurement) for survey in self.surveys if measurement]
            if lacking := [question for question in questions if question not in self._measured]:
                self._measure(lacking[0])
            elif self.surveys:
                self.awaited.drop()
                self._draw(questions)
        self.changed.emit()

    def _receive_survey(self, source: Source, opened: tuple[Survey, list[Problem]]) -> None:
        self._opened[source], self.problems = opened[0], [*self.problems, *opened[1]]
        self._advance()

    def _measure(self, question: _Question) -> None:
        def receive(measured: object) -> None:
            self._measured = dict([*self._measured.items(), (question, measured)][-_REMEMBERED:])
            self._advance()

        self.plates = []
        if not self.awaited.job or question != self._measuring:
            self._measuring, (survey, measurement) = question, question
            summary = f"Measured {survey.name} for the atlas: {counted(len(survey), 'token')}."
            work = partial(measurement.take, survey)
            self.awaited.start(f"Atlas: {self.page.title}", work, lambda _: summary, receive)

    def _draw(self, questions: list[_Question]) -> None:
        def receive(plates: list[Plate]) -> None:
            self.plates = plates
            self.changed.emit()

        # Taken out and put back, so that those in use are the last to be forgotten.
        for question in questions:
            self._measured[question] = self._measured.pop(question)
        measured = [self._measured[question] for question in questions] or [None] * len(self.surveys)
        self._thread.ask(partial(self.page.draw, list(map(Side, self.surveys, measured))), receive)

    def _give_up(self, job: Job) -> None:
        self._fail(PhonotopeError(f"{job.outcome} Update tries again."))

    def _fail(self, error: PhonotopeError) -> None:
        self.plates, self.obstacle = [], str(error)
        self.changed.emit()

    def close(self) -> None:
        self._thread.close()


def _open(source: Source, only: str, plain: bool, progress: Progress) -> tuple[Survey, list[Problem]]:
    return open_survey(source, progress, only, plain), progress.take_problems()
