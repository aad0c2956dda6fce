"""The measured tokens that classifiers learn from, and their folds."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.recipes.sets import FeatureSet
from workbench.core.errors import FileError
from workbench.core.progress import Progress
from workbench.core.wording import listed
from workbench.learning.classifier import has_features
from workbench.learning.fitting import sample_keeping_classes
from workbench.learning.folds import assign_folds
from workbench.learning.learners import learner_named
from workbench.workflows.classifiers.design import Design
from workbench.workflows.classifiers.model import columns_of, recipes_of
from workbench.workflows.compute import Compute
from workbench.workflows.tokens.selection import Selection
from workbench.workflows.validation.heard import Heard
from workbench.workflows.validation.noise import measure_with_copies, noisy_copies
from workbench.workflows.validation.scoring import Scorer

MAX_CLASSES = 500
PUBLISHED_SET = "topcap"
NOISY_SHARE = 0.3
"""Of the tokens, whose noisy copy is learned too. More would cost accuracy on clean speech."""

_ROWS_PER_BLOCK = 2000
_PARTS_OF_A_RECORDING = 5
_FOLDS_FOR_ATTENTION = 10


class TrainingData:
    """A row of features for each token and each noisy copy. A copy is always in its token's fold."""

    def __init__(
        self, selection: Selection, sets: list[FeatureSet], compute: Compute, progress: Progress, noise: bool
    ) -> None:
        """The first of `sets` must be able to measure every class."""
        selection.require_tokens_in_each_class()
        self.classes = tuple(sorted(set(selection.classes)))
        if len(self.classes) > MAX_CLASSES:
            cause = f"the task has {len(self.classes):,} classes; the limit is {MAX_CLASSES}"
            raise FileError(selection.folder, cause)
        self._noisy = noisy_copies(selection.tokens) if noise else {}
        self.scorer = Scorer(selection, self.classes, self._noisy)
        self.truth, self.token_of_row = self.scorer.truth, self.scorer.token_of_row
        # Its learner is quick and its corpora are small, so each fold may keep nearly all the speakers.
        most = _FOLDS_FOR_ATTENTION if sets[0].attention else None
        names, self.method = _validation_groups(selection, most)
        self.groups, self.folds = np.unique(names, return_inverse=True)[1], assign_folds(names, most)

        self._recipes = recipes_of(*sets)
        self.heard = Heard(selection.tokens, self._recipes)
        width = sum(len(recipe.columns) for recipe in self._recipes)
        self._values = np.empty((len(self.token_of_row), width), np.float32)
        self._usable: dict[FeatureSet, NDArray[np.bool_]] = {}
        self._measure(sets[0], compute, progress)
        # One copy of each token, at a level chosen by lot, and in random order.
        copies = np.random.default_rng(0).permutation(np.arange(len(self.truth), len(self.token_of_row)))
        self._copies = copies[np.sort(np.unique(self.token_of_row[copies], return_index=True)[1])]

    def _measure(self, main: FeatureSet, compute: Compute, progress: Progress) -> None:
        selection, notes = self.scorer.selection, Counter[str]()
        honest = self.heard.honest_recipes
        for rows, batch in measure_with_copies(
            selection.tokens, self._noisy, self._recipes, compute, progress, own_recipes=honest
        ):
            self._values[rows] = batch.values
            notes.update(filter(None, batch.notes))
            if rows[-1] == len(self.truth) - 1:  # Before any time is spent on noise.
                usable = self._find_usable(main, self.scorer.rows_at[None])
                _require_classes(selection, {self.classes[number] for number in self.truth[usable]}, notes)

    def _find_usable(self, features: FeatureSet, rows: NDArray[np.int64]) -> NDArray[np.bool_]:
        return np.concatenate([has_features(values) for _, values in self.blocks(features, rows)])

    def usable(self, features: FeatureSet) -> NDArray[np.bool_]:
        """Whether each row has all of these features."""
        if features not in self._usable:
            self._usable[features] = self._find_usable(features, np.arange(len(self._values)))
        return self._usable[features]

    def measured_tokens(self, features: FeatureSet) -> NDArray[np.int64]:
        return np.flatnonzero(self.usable(features)[: len(self.truth)])

    def blocks(
        self, features: FeatureSet, rows: NDArray[np.int64]
    ) -> Iterator[tuple[NDArray[np.int64], NDArray[np.float32]]]:
        """Picking rows copies them, and a large corpus leaves no room to copy all."""
        columns = columns_of(features, self._recipes)
        for block in np.array_split(rows, len(rows) // _ROWS_PER_BLOCK + 1):
            yield block, self._values.take(block, 0).take(columns, 1)

    def values(self, features: FeatureSet, rows: NDArray[np.int64]) -> NDArray[np.float32]:
        """Block by block, so that the window's thread gets its turn."""
        picked, filled = np.empty((len(rows), len(features.columns)), np.float32), 0
        for block, values in self.blocks(features, rows):
            picked[filled : (filled := filled + len(block))] = values
        return picked

    def noise_learned(self, features: FeatureSet) -> list[float]:
        """The published recipe stays as published: it is scored in noise, but does not learn from it."""
        return [] if features.name == PUBLISHED_SET else list(self._noisy)

    def _noisy_share(self, design: Design) -> float:
        return NOISY_SHARE if self.noise_learned(design.features) else 0

    def most_tokens(self, design: Design) -> int:
        """How many tokens one fit takes, beside their noisy copies."""
        return int(learner_named(design.learner).max_rows / (1 + self._noisy_share(design)))

    def rows_to_learn(self, design: Design, allowed: NDArray[np.bool_]) -> NDArray[np.int64]:
        """The rows of the allowed tokens, as far as the learner has time for them."""
        is_fit = self.usable(design.features) & allowed[self.token_of_row]
        clean = np.flatnonzero(is_fit[: len(self.truth)])
        clean = sample_keeping_classes(clean, self.truth, self.most_tokens(design))
        copies = self._copies[is_fit[self._copies]][: round(len(clean) * self._noisy_share(design))]
        return np.concatenate([clean, copies])


def _require_classes(selection: Selection, measured: set[str], notes: Counter[str]) -> None:
    needed = selection.task.classes or (sorted(set(selection.classes)) if len(measured) < 2 else [])
    if missing := [name for name in needed if name not in measured]:
        reasons = "; ".join(f"{count:,} times: {note}" for note, count in notes.most_common(3))
        raise FileError(
            selection.folder, f"no token of the class {listed(missing)} could be measured ({reasons})"
        )


def _validation_groups(selection: Selection, most_folds: int | None) -> tuple[list[str], str]:
    """What to hold out together, and the method in words."""
    tokens = selection.tokens
    unheard = "Each token was predicted by a classifier that had not heard its"
    speakers = [token.speaker for token in tokens]
    if (count := len(set(speakers))) > 1 and not selection.names_speakers:
        folds = assign_folds(speakers, most_folds).max() + 1
        return speakers, f"{unheard} speaker ({count:,} speakers in {folds} folds)."
    recordings = [token.recording.name for token in tokens]
    if len(set(recordings)) > 1:
        return recordings, f"{unheard} recording."
    parts = [str(place * _PARTS_OF_A_RECORDING // len(tokens)) for place in range(len(tokens))]
    return parts, "Each fifth of the recording was predicted by a classifier trained on the rest."
