"""Networks trained side by side, a round at a time. The cache keeps each round, so training can resume."""

import hashlib
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from workbench.core.errors import PhonotopeError
from workbench.core.progress import Progress
from workbench.jobs.workers import Call, InPieces, WorkerLost
from workbench.learning.fitting import Fitted
from workbench.learning.networks.rounds import METHOD_VERSION, Stage, train_round
from workbench.store.cache import Cache
from workbench.workflows.compute import Compute
from workbench.workflows.validation.data import TrainingData
from workbench.workflows.validation.fits import FIT_TIMEOUT_S, Fit, record

Watch = Callable[[Stage], object]
"""Is told, on the job's thread, how far the network that will be saved has come."""


@dataclass
class _Training:
    fit: Fit
    data: TrainingData

    def __post_init__(self) -> None:
        self.design = self.fit.run.design
        assert self.design.network
        self.network = self.design.network
        self.rows = self.data.rows_to_learn(self.design, self.fit.learned)
        tokens = self.data.token_of_row[self.rows]
        self.classes, self.speakers = self.data.truth[tokens], self.data.groups[tokens]
        self.key, self.stage, self.was_lost = self._key(), Stage(), False

    def _key(self) -> str:
        digest = hashlib.sha256(self.classes.tobytes() + self.speakers.tobytes())
        for _, values in self.data.blocks(self.design.features, self.rows):
            digest.update(values.data)
        return f"{self.network} {self.design.layout} version {METHOD_VERSION} {digest.hexdigest()}"

    @property
    def is_finished(self) -> bool:
        return self.stage.is_finished(self.network)

    @property
    def epochs_behind_it(self) -> int:
        """Stopping early puts them all behind it."""
        return self.network.epochs if self.is_finished else len(self.stage.epochs)

    def start_round(self, compute: Compute) -> Call[Stage]:
        values = InPieces(self.data.values(self.design.features, self.rows))
        lesson = self.design.layout, values, self.classes, self.speakers
        state = self.stage.content, compute.device != "cpu"
        return compute.workers.submit(train_round, self.network, *lesson, *state, timeout_s=FIT_TIMEOUT_S)

    def end_round(self, call: Call[Stage], cache: Cache, progress: Progress) -> None:
        """A round that lost its worker gets one more try."""
        try:
            self.stage, self.was_lost = call.result(progress), False
        except WorkerLost as loss:
            if self.was_lost:
                raise PhonotopeError(f"Training failed twice: {loss}") from loss
            self.was_lost = True
        else:
            cache.put(self.key, self.stage.to_bytes())


def train_networks(
    fits: Sequence[Fit], data: TrainingData, compute: Compute, progress: Progress, watch: Watch
) -> None:
    """The first fit is the one to watch. Taking turns keeps every worker busy to the end."""
    trainings = []
    for fit in fits:
        progress.check()
        if len(np.unique((training := _Training(fit, data)).classes)) < 2:
            record(fit, None, data, progress)
        else:
            trainings.append(training)
    with compute.open_cache() as cache:
        for training in trainings:
            if stored := cache.get(training.key):
                training.stage = Stage.from_bytes(stored)
        epochs_left = sum(each.network.epochs - each.epochs_behind_it for each in trainings)
        stage = "Resuming" if any(each.stage.epochs for each in trainings) else "Training"
        progress.begin(f"{stage} {len(trainings)} networks, by epochs", epochs_left)
        _take_turns(trainings, compute, cache, progress, watch)
    progress.begin("Validating the networks", len(trainings))
    for training in trainings:
        record(training.fit, Fitted(training.stage.content, 0), data, progress)
        progress.advance()


def _take_turns(
    trainings: list[_Training], compute: Compute, cache: Cache, progress: Progress, watch: Watch
) -> None:
    if trainings[0].stage.epochs:
        watch(trainings[0].stage)
    waiting = deque(each for each in trainings if not each.is_finished)
    started: deque[tuple[_Training, Call[Stage]]] = deque()
    try:
        while waiting or started:
            while waiting and len(started) <= compute.workers.size:  # Each call copies the features.
                started.append((waiting[0], waiting.popleft().start_round(compute)))
            training, call = started[0]
            before = training.epochs_behind_it
            training.end_round(call, cache, progress)
            started.popleft()
            if training is trainings[0] and training.stage.epochs:
                watch(training.stage)
            progress.advance(training.epochs_behind_it - before)
            if not training.is_finished:
                waiting.append(training)
    finally:
        for _, call in started:
            call.cancel()
