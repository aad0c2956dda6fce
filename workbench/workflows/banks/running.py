"""Training and scoring every entrant. Each run is remembered, so a comparison that was stopped goes on."""

from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench import __version__
from workbench.core.deep import require_deep
from workbench.core.errors import FileError, PhonotopeError
from workbench.core.progress import Progress
from workbench.jobs.workers import Call, InPieces, WorkerLost, Workers
from workbench.learning.classifier import Classifier
from workbench.learning.networks.design import Layout, NetworkDesign
from workbench.learning.networks.entering import fit_network, fit_ordinary
from workbench.store.cache import Cache
from workbench.store.digests import array_digest
from workbench.workflows.banks.material import Exam, Material
from workbench.workflows.banks.plan import ALL_DATA, ENTRANTS, LAYERS, PICTURE, PRETRAINED, PURPOSE, Plan
from workbench.workflows.banks.standings import Cell, Condition, Standings
from workbench.workflows.compute import Compute

_TIMEOUT_S, _TIMEOUT_PER_TOKEN_AND_EPOCH_S = 600, 0.02


class _Run(NamedTuple):
    entrant: str
    share: int
    seed: int


def compare_banks(
    plan: Plan,
    compute: Compute,
    progress: Progress,
    on_change: Callable[[Standings], object] = lambda _: None,
) -> Standings:
    """`on_change` hears of the standings at the start, and whenever an entrant's last seed is done."""
    require_deep(PURPOSE)
    material = Material(plan, compute, progress)
    lesson, clean = material.lesson, material.exams[0]
    exams = {_condition(exam.title, ALL_DATA, exam): exam for exam in material.exams} | {
        _condition(f"{share}% of data", share, clean): clean for share in sorted(plan.shares)[-2::-1]
    }
    sizes = len(lesson.classes), len(np.unique(lesson.speakers))
    standings = Standings(plan, tuple(exams), *sizes, tuple(material.classes), tuple(material.remarks))
    on_change(standings)
    seeds = range(plan.effort.seeds)
    # What was trained beforehand has heard all the data, so it has no figure for less.
    entries = [
        (name, share)
        for share in plan.shares
        for name in plan.entrants
        if name != PRETRAINED or share == ALL_DATA
    ]
    runs = [_Run(*entry, seed) for entry in entries for seed in seeds]
    progress.begin("Training networks", len(runs))
    with compute.open_cache() as memory:
        trainer = _Trainer(plan, material, memory, compute.workers, progress)
        with closing(trainer.graphs(runs)) as graphs:
            for name, share in entries:
                own = {condition: exam for condition, exam in exams.items() if condition.share == share}
                scored = [trainer.hits(name, next(graphs), list(own.values())) for _ in seeds]
                found = {Cell(name, each): np.array(hits) for each, *hits in zip(own, *scored, strict=True)}
                standings = replace(standings, hits={**standings.hits, **found})
                on_change(standings)
    return standings


def _condition(title: str, share: int, exam: Exam) -> Condition:
    sample = exam.sample
    return Condition(title, share, np.bincount(sample.speakers), len(set(sample.classes)), exam.coverage)


class _Trainer:
    def __init__(
        self, plan: Plan, material: Material, memory: Cache, workers: Workers, progress: Progress
    ) -> None:
        self._plan, self._lesson, self._memory = plan, material.lesson, memory
        self._workers, self._progress = workers, progress

    def graphs(self, runs: Sequence[_Run]) -> Generator[bytes, None, None]:
        """Each run's classifier in turn. A run copies its tokens, so few start ahead."""
        waiting = map(self._start, runs)
        started = deque(islice(waiting, self._workers.size + 1))
        try:
            for run in runs:
                key, graph = started[0]
                if not isinstance(graph, bytes):
                    graph = self._await(graph, run)
                    self._memory.put(key, graph)
                started.popleft()
                started.extend(islice(waiting, 1))
                self._progress.advance()
                yield graph
        finally:
            for _, call in started:
                if not isinstance(call, bytes):
                    call.cancel()

    def _start(self, run: _Run) -> tuple[str, bytes | Call[bytes]]:
        lesson, features, epochs = self._lesson, ENTRANTS[run.entrant].features, self._plan.effort.epochs
        rows = lesson.share(run.share, run.seed)
        if len(np.unique(lesson.classes[rows])) < 2:
            raise FileError(self._plan.corpus, f"{run.share}% of its tokens are too few to learn from")
        design = None
        if run.entrant in LAYERS:
            design = NetworkDesign(first_layer=run.entrant, epochs=epochs, patience=epochs, seed=run.seed)
        key = f"banks {__version__} {design} {lesson.digests[features]} {array_digest(rows)}"
        if graph := self._memory.get(key):
            return key, graph
        arrays = InPieces(lesson.values[features][rows]), lesson.classes[rows], lesson.speakers[rows]
        timeout_s = _TIMEOUT_S + _TIMEOUT_PER_TOKEN_AND_EPOCH_S * len(rows) * epochs
        submit = self._workers.submit
        if design:
            return key, submit(fit_network, design, Layout(*PICTURE.shape), *arrays, timeout_s=timeout_s)
        return key, submit(fit_ordinary, *arrays, features.phone_columns, timeout_s=timeout_s)

    def _await(self, call: Call[bytes], run: _Run) -> bytes:
        try:
            return call.result(self._progress)
        except WorkerLost as loss:
            raise PhonotopeError(f"Training '{run.entrant}' failed: {loss}. Start again to go on.") from loss

    def hits(self, entrant: str, graph: bytes, exams: list[Exam]) -> list[NDArray[np.int64]]:
        """In each exam, the right answers for each speaker."""
        features, found = ENTRANTS[entrant].features, []
        classifier, name = cache(lambda: Classifier(graph)), array_digest(np.frombuffer(graph, np.uint8))
        for _, sample, _ in exams:
            self._progress.check()
            key = f"banks {name} on {sample.digests[features]}"
            if (known := self._memory.get(key)) is None:
                is_right = classifier().predict(sample.values[features]) == sample.classes
                known = np.bincount(sample.speakers, is_right).astype(np.int64).tobytes()
                self._memory.put(key, known)
            found.append(np.frombuffer(known, np.int64))
        return found
