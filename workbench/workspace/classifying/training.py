"""Training in the window: the chosen learner first, and then the others for the leaderboard."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from psygnal import Signal

from workbench.core.progress import Progress
from workbench.core.tokens import Token
from workbench.core.wording import counted
from workbench.learning.learners import FAMILIES, LEARNERS
from workbench.learning.networks.rounds import Stage
from workbench.phonology.tasks import Task
from workbench.workflows.classifiers.design import Design
from workbench.workflows.classifiers.model import Model
from workbench.workflows.classifiers.training import Study, fitting_stages, with_leaderboard
from workbench.workflows.compute import Compute
from workbench.workflows.review.corrections import select_corrected
from workbench.workflows.tokens.selection import task_segments
from workbench.workflows.validation.details import Entry
from workbench.workspace.background import Post
from workbench.workspace.jobs import Job, Jobs, State


class Trainer:
    """One study, with at most one job at a time."""

    started = Signal(Job)
    trained = Signal(Model)
    ranked = Signal()
    """The leaderboard has changed."""
    advanced = Signal(Stage)
    """A network has trained for some more epochs."""

    def __init__(self, jobs: Jobs, post: Post) -> None:
        self.job: Job | None = None
        self.model: Model | None = None
        """The chosen learner's, with the leaderboard as far as it has filled."""
        self.leaderboard: tuple[Entry, ...] = ()
        self._jobs, self._post = jobs, post
        self._study: Study | None = None
        self._training: Job | None = None

    @property
    def is_training(self) -> bool:
        """Whether another model is on its way. A comparison brings none."""
        return self._training is not None and self._training.state is State.RUNNING

    @property
    def unranked(self) -> list[str]:
        ranked = {entry.learner for entry in self.leaderboard}
        return [name for name in FAMILIES if name not in ranked]

    def start(self, corpus: Path, task: Task, design: Design, only: list[Token] | None = None) -> None:
        """A network that was cancelled goes on from where it was."""

        def announce(progress: Progress, stage: Stage) -> None:
            if self.job and self.job.progress is progress:
                self.advanced.emit(stage)

        def work(compute: Compute, progress: Progress) -> tuple[Study, Model]:
            segments = task_segments(corpus, task, progress).keeping(only)
            selection, remark = select_corrected(segments, task, progress)
            study = Study(
                selection,
                design.features,
                compute,
                progress,
                remarks=[remark],
                later_stages=fitting_stages(design),
            )

            def watch(stage: Stage) -> None:
                self._post(partial(announce, progress, stage))

            return study, study.model(design.learner, compute, progress, network=design.network, watch=watch)

        self.stop()
        self._train(f"Train '{task.name}'", work)

    def pick(self, learner: str) -> None:
        """Make a learner the model. A comparison under way is cancelled, and `compare` resumes it."""
        study = self._study
        assert study

        def work(compute: Compute, progress: Progress) -> tuple[Study, Model]:
            return study, study.model(learner, compute, progress, was_picked=learner in FAMILIES)

        self._cancel()
        self._train(f"Train: {LEARNERS[learner].title}", work)

    def compare(self) -> None:
        """It gives way to any other job, and then goes on with the learners that are left."""
        study = self._study
        assert study

        def rank(entries: tuple[Entry, ...]) -> None:
            if study is self._study:
                self._rank(entries)

        def work(compute: Compute, progress: Progress) -> int:
            study.compare(compute, progress, lambda entries: self._post(partial(rank, entries)))
            return len(study.leaderboard)

        if self.unranked:
            self._cancel()
            self._follow(
                self._jobs.start(
                    "Compare learners",
                    work,
                    lambda count: f"Ranked {counted(count, 'learner')}",
                    give_way=self.compare,
                )
            )

    def stop(self) -> None:
        """End all work, and let go of the measurements."""
        self._cancel()
        self._study, self.model, self.leaderboard = None, None, ()

    def _train(self, title: str, work: Callable[[Compute, Progress], tuple[Study, Model]]) -> None:
        def receive(result: tuple[Study, Model]) -> None:
            self._study, self.model = result
            self._rank(self._study.leaderboard)
            self.trained.emit(self.model)

        self._training = self._jobs.start(
            title, work, lambda result: result[1].validation.headline.capitalize(), receive
        )
        self._follow(self._training)

    def _rank(self, entries: tuple[Entry, ...]) -> None:
        assert self.model
        self.leaderboard, self.model = entries, with_leaderboard(self.model, entries)
        self.ranked.emit()

    def _follow(self, job: Job) -> None:
        self.job = job
        self.started.emit(job)

    def _cancel(self) -> None:
        job, self.job = self.job, None
        if job:
            self._jobs.drop(job)
