"""Validating a classifier by speaker, then fitting it on everything."""

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.recipes import FEATURE_SETS, FeatureSet
from workbench.core.errors import FileError, PhonotopeError
from workbench.core.progress import Progress
from workbench.core.wording import counted, listed
from workbench.jobs.workers import Call, InPieces, WorkerLost, Workers
from workbench.learning.calibration import Calibration
from workbench.learning.classifier import Classifier, has_features, most_probable
from workbench.learning.fitting import LEARNERS, fit, training_sample
from workbench.learning.folds import MAX_FOLDS, assign_folds
from workbench.workflows.assessment import BASELINE_SET, Assessment
from workbench.workflows.compute import Compute
from workbench.workflows.measuring import measure_tokens
from workbench.workflows.model import Model, Predictor, class_names, columns_of, recipes_of
from workbench.workflows.selection import Selection

MAX_CLASSES = 500

_FIT_TIMEOUT_S = 1800
_FEW_SPEAKERS = 10
_ROWS_PER_BLOCK = 2000


def train(selection: Selection, features: FeatureSet, compute: Compute, progress: Progress) -> Model:
    """Train a model and its acoustic baseline on the same folds. Nothing is learned outside a fold."""
    selection.require_tokens_in_each_class()
    classes = tuple(sorted(set(selection.classes)))
    if len(classes) > MAX_CLASSES:
        raise FileError(
            selection.folder, f"the task has {len(classes):,} classes; the limit is {MAX_CLASSES}"
        )
    baseline = FEATURE_SETS[BASELINE_SET]
    recipes = recipes_of(features, baseline)
    values = np.empty((len(selection.tokens), sum(len(recipe.columns) for recipe in recipes)), np.float32)
    filled, notes = 0, Counter[str]()
    for batch in measure_tokens(selection.tokens, recipes, compute, progress):
        values[filled : (filled := filled + len(batch.tokens))] = batch.values
        notes.update(filter(None, batch.notes))

    number_of = {name: number for number, name in enumerate(classes)}
    truth = np.array([number_of[name] for name in selection.classes], np.int64)
    learners = {
        each: _Learner(each, values, columns_of(each, recipes), truth) for each in (features, baseline)
    }
    own = learners[features]
    _require_measured_classes(selection, {classes[number] for number in truth[own.usable]}, notes)

    groups, method, caveats = _validation_groups(selection)
    folds = assign_folds(groups)
    fits = [(learner, fold) for learner in learners.values() for fold in [None, *range(folds.max() + 1)]]
    progress.begin("Training and validating", len(fits))
    final = {}
    for learner, fold, classifier in _fitted(fits, folds, compute.workers, progress):
        if fold is None:
            assert classifier  # Two classes were measured.
            final[learner.features] = classifier
        else:
            learner.predict_held_out(folds == fold, classifier)
        progress.advance()
    predictors = {
        each: Predictor(each, final[each], len(classes), Calibration.fit(learners[each].held_out, truth))
        for each in learners
    }

    if own.usable.sum() > (limit := LEARNERS[own.name].max_tokens):
        caveats.append(f"Each fit used a random sample of {counted(limit, 'token')}; all tokens were scored.")
    predictions, baseline_predictions = (
        class_names(most_probable(learners[s].held_out), classes) for s in (features, baseline)
    )
    return Model(
        selection.task,
        classes,
        predictors[features],
        predictors[baseline],
        Assessment.of(selection, features.name, predictions, baseline_predictions, method, caveats),
        {
            "learner": LEARNERS[own.name].title,
            "tokens": dict(Counter(classes[number] for number in truth[own.usable])),
            "speakers": sorted({token.speaker for token in selection.tokens}),
        },
    )


@dataclass(eq=False)
class _Learner:
    """One feature set's share of the measurements, and its predictions for held-out tokens."""

    features: FeatureSet
    values: NDArray[np.float32]
    columns: list[int]
    truth: NDArray[np.int64]

    def __post_init__(self) -> None:
        self.name = "svm" if self.features.name == "topcap" else "network"
        blocks = _in_blocks(np.arange(len(self.truth)))
        self.usable = np.concatenate([has_features(self._features(rows)) for rows in blocks])
        self.held_out = np.full((len(self.truth), self.truth.max() + 1), np.nan, np.float32)

    def _features(self, rows: NDArray[np.int64]) -> NDArray[np.float32]:
        """Block by block, so that the window's thread gets its turn."""
        picked, filled = np.empty((len(rows), len(self.columns)), np.float32), 0
        for block in _in_blocks(rows):
            picked[filled : (filled := filled + len(block))] = self.values.take(block, 0).take(
                self.columns, 1
            )
        return picked

    def start_fit(self, allowed: NDArray[np.bool_], workers: Workers) -> Call[bytes] | None:
        """None if there are not two classes to tell apart."""
        rows = training_sample(np.flatnonzero(self.usable & allowed), self.truth, self.name)
        if len(np.unique(self.truth[rows])) < 2:
            return None
        features = InPieces(self._features(rows))
        return workers.submit(fit, self.name, features, self.truth[rows], timeout_s=_FIT_TIMEOUT_S)

    def predict_held_out(self, held_out: NDArray[np.bool_], classifier: Classifier | None) -> None:
        rows = np.flatnonzero(self.usable & held_out)
        if classifier:
            for block in _in_blocks(rows):
                self.held_out[block] = classifier.probabilities(self._features(block), self.held_out.shape[1])
        elif len(seen := self.truth[self.usable & ~held_out]):
            self.held_out[rows] = (
                np.arange(self.held_out.shape[1]) == seen[0]
            )  # The only class that the other speakers have.


def _in_blocks(rows: NDArray[np.int64]) -> list[NDArray[np.int64]]:
    """Picking rows copies them, and a large corpus leaves no room for that."""
    return np.array_split(rows, len(rows) // _ROWS_PER_BLOCK + 1)


def _fitted(
    fits: list[tuple[_Learner, int | None]], folds: NDArray[np.int64], workers: Workers, progress: Progress
) -> Iterator[tuple[_Learner, int | None, Classifier | None]]:
    """Fit without each fold, or on all for None. Each fit copies the features, so few start ahead."""

    def start(learner: _Learner, fold: int | None) -> Call[bytes] | None:
        return learner.start_fit(np.not_equal(folds, -1 if fold is None else fold), workers)

    waiting = (start(*each) for each in fits)
    started = deque(islice(waiting, workers.size + 1))
    try:
        for learner, fold in fits:
            try:
                graph = started[0] and started[0].result(progress)
            except WorkerLost:
                started[0] = start(learner, fold)
                graph = started[0] and started[0].result(progress)
            started.popleft()
            started.extend(islice(waiting, 1))
            yield learner, fold, Classifier(graph) if graph else None
    except WorkerLost as loss:
        raise PhonotopeError(f"Training failed twice: {loss}") from loss
    finally:
        for call in filter(None, started):
            call.cancel()


def _require_measured_classes(selection: Selection, measured: set[str], notes: Counter[str]) -> None:
    needed = selection.task.classes or (sorted(set(selection.classes)) if len(measured) < 2 else [])
    if missing := [name for name in needed if name not in measured]:
        reasons = "; ".join(f"{count:,} times: {note}" for note, count in notes.most_common(3))
        raise FileError(
            selection.folder, f"no token of the class {listed(missing)} could be measured ({reasons})"
        )


def _validation_groups(selection: Selection) -> tuple[list[str], str, list[str]]:
    """What to hold out together, the method in words, and its caveats."""
    tokens = selection.tokens
    speakers = [token.speaker for token in tokens]
    if (count := len(set(speakers))) > 1:
        method = (
            f"Each token was predicted by a classifier that had not heard its speaker"
            f" ({count:,} speakers in {min(count, MAX_FOLDS)} folds)."
        )
        few = f"With only {count} speakers, the figures may differ a good deal for new ones."
        return speakers, method, [few] if count < _FEW_SPEAKERS else []
    caveat = "There is one speaker, so the figures say nothing about other voices."
    recordings = [token.recording.name for token in tokens]
    if len(set(recordings)) > 1:
        return (
            recordings,
            "Each token was predicted by a classifier that had not heard its recording.",
            [caveat],
        )
    parts = [str(place * MAX_FOLDS // len(tokens)) for place in range(len(tokens))]
    return parts, "Each fifth of the recording was predicted by a classifier trained on the rest.", [caveat]
