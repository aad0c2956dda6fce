"""What every aligner is given and gives back, and the one that is built in."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import ClassVar, Protocol, TypeVar

from workbench.analyses.alignment.calls import align_utterances
from workbench.analyses.alignment.results import Alignment, Utterance
from workbench.core.annotation import Annotation
from workbench.core.errors import FileError
from workbench.core.progress import Progress
from workbench.core.tokens import Recording
from workbench.jobs.workers import Call, WorkerLost, Workers
from workbench.phonology.pronouncing import Pronunciation

Answer = TypeVar("Answer")

_CALLS_AHEAD_PER_WORKER = 16
"""Enough that short recordings keep the other workers busy while one has a long one."""
_START_UP_S = 300
"""Enough to compile on a slow machine."""


@dataclass(frozen=True)
class Assignment:
    """One recording to work on."""

    recording: Recording
    duration_s: float
    annotation: Annotation
    utterances: tuple[Utterance, ...] = ()

    @property
    def timeout_s(self) -> float:
        return _START_UP_S + self.duration_s


Aligned = tuple[Assignment, list[Alignment]]
"""With one alignment for each utterance."""


class Aligner(Protocol):
    stages: ClassVar[int]

    def align(self, assignments: list[Assignment], workers: Workers, progress: Progress) -> Iterator[Aligned]:
        """A recording that fails is reported and left out."""


@dataclass(frozen=True)
class BuiltIn:
    """For English, with the acoustic model and dictionary of PocketSphinx."""

    stages: ClassVar[int] = 1
    own_words: Mapping[str, list[Pronunciation]] = field(default_factory=dict)

    def align(self, assignments: list[Assignment], workers: Workers, progress: Progress) -> Iterator[Aligned]:
        def submit(each: Assignment) -> Call[list[Alignment]]:
            arguments = each.recording.sound, each.utterances, self.own_words
            return workers.submit(align_utterances, *arguments, timeout_s=each.timeout_s)

        progress.begin("Aligning recordings", len(assignments))
        return answers_in_order(assignments, submit, workers, progress)


def answers_in_order(
    assignments: Iterable[Assignment],
    submit: Callable[[Assignment], Call[Answer]],
    workers: Workers,
    progress: Progress,
) -> Iterator[tuple[Assignment, Answer]]:
    """Keep a few calls under way. A recording whose call fails is reported and left out."""
    waiting = ((each, submit(each)) for each in assignments)
    ahead = deque(islice(waiting, _CALLS_AHEAD_PER_WORKER * workers.size))
    try:
        while ahead:
            assignment, call = ahead[0]
            with progress.carrying_on():
                try:
                    yield assignment, call.result(progress)
                except WorkerLost as loss:
                    raise FileError(assignment.recording.sound, f"was left out, as {loss}") from loss
            ahead.popleft()
            ahead.extend(islice(waiting, 1))
            progress.advance()
    finally:
        for _, call in ahead:
            call.cancel()
