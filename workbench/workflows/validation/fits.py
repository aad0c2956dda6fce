"""Many fits on the workers, and their answers for the tokens that they have not heard."""

from collections import deque
from collections.abc import Generator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core.errors import PhonotopeError
from workbench.core.progress import Progress
from workbench.jobs.workers import Call, InPieces, WorkerLost, Workers
from workbench.learning.classifier import Classifier
from workbench.learning.fitting import Fitted, fit
from workbench.workflows.classifiers.design import Design
from workbench.workflows.validation.data import TrainingData
from workbench.workflows.validation.scoring import Answers

FIT_TIMEOUT_S = 1800


class Run:
    """What the fits of one design have given so far."""

    def __init__(self, design: Design, data: TrainingData) -> None:
        self.design = design
        self.answers = Answers(data.scorer)
        self.settings: list[float] = []
        self.classifier: Classifier | None = None
        """From a fit that held nothing out."""


class Fit(NamedTuple):
    run: Run
    learned: NDArray[np.bool_]
    """For each token."""
    held_out: NDArray[np.int64] | None
    """The rows to predict. With None, the run keeps the classifier instead."""


def fold_fits(run: Run, data: TrainingData) -> list[Fit]:
    return [
        Fit(run, data.folds != fold, np.flatnonzero(data.folds[data.token_of_row] == fold))
        for fold in np.unique(data.folds)
    ]


def carry_out(
    fits: Sequence[Fit], data: TrainingData, workers: Workers, progress: Progress
) -> Generator[PhonotopeError | None, None, None]:
    """Yield, for each fit in turn, why it failed. Each copies the features, so few start ahead."""

    def start(wanted: Fit) -> Call[Fitted] | None:
        """None if there are not two classes to tell apart."""
        design = wanted.run.design
        rows = data.rows_to_learn(design, wanted.learned)
        tokens = data.token_of_row[rows]
        if len(np.unique(data.truth[tokens])) < 2:
            return None
        arguments = InPieces(data.values(design.features, rows)), data.truth[tokens], data.groups[tokens]
        layout = design.features.phone_columns, design.features.block_sizes
        return workers.submit(fit, design.learner, *arguments, *layout, timeout_s=FIT_TIMEOUT_S)

    def result(wanted: Fit) -> Fitted | None:
        try:
            return started[0].result(progress) if started[0] else None
        except WorkerLost:
            started[0] = start(wanted)
        try:
            return started[0].result(progress) if started[0] else None
        except WorkerLost as loss:
            raise PhonotopeError(f"Training failed twice: {loss}") from loss

    waiting = map(start, fits)
    started = deque(islice(waiting, workers.size + 1))
    try:
        for wanted in fits:
            failure = None
            try:
                record(wanted, result(wanted), data, progress)
            except PhonotopeError as error:
                failure = error
            started.popleft()
            progress.advance()
            yield failure
            started.extend(islice(waiting, 1))
    finally:
        for call in filter(None, started):
            call.cancel()


def record(done: Fit, fitted: Fitted | None, data: TrainingData, progress: Progress) -> None:
    run, class_count = done.run, len(data.classes)
    features = run.design.features
    if fitted:
        classifier = Classifier(fitted.graph)
        run.settings.append(fitted.setting)
        if done.held_out is None:
            run.classifier = classifier
            return
        for rows, values in data.blocks(features, done.held_out):
            progress.check()
            run.answers.record(rows, classifier.probabilities(values, class_count))
    elif done.held_out is not None and len(seen := data.rows_to_learn(run.design, done.learned)):
        only_class = np.eye(class_count, dtype=np.float32)[data.truth[data.token_of_row[seen[0]]]]
        rows = done.held_out[data.usable(features)[done.held_out]]
        run.answers.record(rows, np.tile(only_class, (len(rows), 1)))
