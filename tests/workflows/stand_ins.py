"""Workers that need no process, and measurements that go wrong on one token."""

import pickle
from functools import partial

from workbench.analyses.recipes.sets import FEATURE_SETS
from workbench.analyses.worker import measure_piece
from workbench.core.errors import PhonotopeError
from workbench.core.progress import Progress
from workbench.jobs.workers import WorkerLost
from workbench.learning.learners import DEFAULT, LEARNERS
from workbench.phonology.tasks import Task
from workbench.workflows.compute import Compute
from workbench.workflows.features import measuring
from workbench.workflows.features.exporting import export_features
from workbench.workflows.tokens.selection import open_segments, select_some


class InlineCall:
    def __init__(self, workers, function, arguments):
        self._workers, self._function, self._arguments = workers, function, arguments
        self._answer = None
        self.is_settled = False

    def result(self, progress):
        progress.check()
        if self._answer is None:
            self._workers.ran.append((self._function, self._arguments))
            self.is_settled = True
            try:
                self._answer = self._function(*self._arguments)
            except PhonotopeError:
                raise
            except Exception as error:
                raise WorkerLost.from_error(error) from error
        return self._answer

    def cancel(self):
        self.is_settled = True


class InlineWorkers:
    """Runs each call in this process when its result is asked for, and keeps a record."""

    def __init__(self, size=1, *_, **__):
        self.size, self.calls, self.ran = size, [], []

    def submit(self, function, *arguments, timeout_s):
        self.calls.append(InlineCall(self, function, pickle.loads(pickle.dumps(arguments))))
        return self.calls[-1]

    def take_pieces(self):
        """What was measured since this was last asked."""
        ran, self.ran = self.ran, []
        return [arguments[0] for function, arguments in ran if function is measure_piece]

    def close(self):
        pass


def inline_compute(**options):
    compute = Compute(jobs=1, **options)
    compute.workers.close()
    compute.workers = InlineWorkers()
    return compute


def use_quick_learner(monkeypatch):
    """For inline workers: a linear discriminant takes the place of the standard network."""
    monkeypatch.setitem(LEARNERS, DEFAULT, LEARNERS["discriminant"]._replace(tuned="", settings=(0.5,)))


def selection_of(corpus, task="voicing", progress=None):
    return select_some(open_segments(corpus, None, progress or Progress()), Task(task))


def table_of(corpus, compute, features=FEATURE_SETS["auto"], progress=None, **options):
    """The bytes that `features` writes."""
    progress, path = progress or Progress(), corpus.with_name("table.csv")
    path.unlink(missing_ok=True)
    export_features(selection_of(corpus, progress=progress), features, path, compute, progress, **options)
    return path.read_bytes()


def poison(monkeypatch, token, fault):
    """Have any worker call `fault` when it meets the token."""
    monkeypatch.setattr(
        measuring, "measure_piece", partial(_measure_poisoned, token.recording.sound, token.span, fault)
    )


def _measure_poisoned(sound, span, fault, piece):
    if piece.sound == sound and span in piece.spans:
        fault()
    return measure_piece(piece)


def assert_only_lost(token, cause, table, whole_table, progress):
    [problem] = progress.problems
    assert problem.path == token.recording.sound
    assert str(token) in problem.cause
    assert cause in problem.cause
    pairs = zip(table.decode().splitlines(), whole_table.decode().splitlines(), strict=True)
    [row] = [ours for ours, theirs in pairs if ours != theirs]
    assert row.startswith(f"{token.recording.name},{token.speaker},{token.tier},{token.start_s},")
    assert ",,," in row
    assert cause in row
