"""The tokens that every entrant learns from and is scored on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.recipes.sets import FeatureSet
from workbench.core.errors import FileError
from workbench.core.progress import Progress
from workbench.core.tokens import Token
from workbench.core.wording import counted, listed
from workbench.learning.classifier import has_features
from workbench.learning.folds import assign_folds
from workbench.phonology.alphabets import Alphabet
from workbench.phonology.phones import read_phone
from workbench.phonology.tasks import Task
from workbench.store.digests import array_digest
from workbench.workflows.atlas.survey import folder_name
from workbench.workflows.banks.plan import ALL_DATA, ENTRANTS, NOISE_LEVELS_DB, Plan
from workbench.workflows.classifiers.model import columns_of, recipes_of
from workbench.workflows.compute import Compute
from workbench.workflows.features.measuring import measure_tokens
from workbench.workflows.tokens.selection import select_some, task_segments
from workbench.workflows.validation.data import MAX_CLASSES, NOISY_SHARE
from workbench.workflows.validation.heard import Heard

MAX_TOKENS = 50_000
"""Of one corpus. Dozens of networks are trained, and more would take all day."""

_CONSONANTS = Task("consonants", features={"consonant": "consonant"})
_HELD_OUT_PARTS = 4

Labelled = list[tuple[Token, str]]


@dataclass(frozen=True, eq=False)
class Sample:
    """Measured tokens. Only those that every entrant can use are in it."""

    values: dict[FeatureSet, NDArray[np.float32]]
    classes: NDArray[np.int64]
    speakers: NDArray[np.int64]

    @cached_property
    def digests(self) -> dict[FeatureSet, str]:
        return {each: array_digest(rows, self.classes, self.speakers) for each, rows in self.values.items()}

    def share(self, per_cent: int, seed: int) -> NDArray[np.int64]:
        """The rows of a smaller corpus, which would have fewer speakers. The last of them is cut short."""
        turns = np.random.default_rng(seed).permutation(self.speakers.max() + 1)[self.speakers]
        return np.sort(np.argsort(turns, kind="stable")[: len(turns) * per_cent // ALL_DATA])


class Exam(NamedTuple):
    title: str
    sample: Sample
    coverage: float
    """The share of the task's tokens that could be measured, and are of a class that was learned."""


class Material:
    def __init__(self, plan: Plan, compute: Compute, progress: Progress) -> None:
        self._plan, self._compute, self._progress = plan, compute, progress
        self.remarks: list[str] = []
        learned, tested = self._split()
        others = [(folder, self._labelled(folder)) for folder in dict.fromkeys(plan.others)]
        self.classes = sorted({name for _, name in learned})
        if not 2 <= len(self.classes) <= MAX_CLASSES:
            found = counted(len(self.classes), "class", "classes")
            raise FileError(plan.corpus, f"its tokens to learn from have {found}, not 2 to {MAX_CLASSES}")
        passes = 1 + len(NOISE_LEVELS_DB) + len(others) + 1 + plan.effort.learn_noise * len(NOISE_LEVELS_DB)
        progress.expect(passes + 1)  # The training follows.
        self.exams = [
            self._exam("Clean" if at is None else f"{at:g} dB", plan.test or plan.corpus, tested, at)
            for at in (None, *NOISE_LEVELS_DB)
        ] + [self._exam(folder_name(folder), folder, own, None) for folder, own in others]
        copies = _noisy_copies(learned) if plan.effort.learn_noise else {}
        self.lesson = self._sample(plan.corpus, {None: learned, **copies})

    def _split(self) -> tuple[Labelled, Labelled]:
        plan, labelled = self._plan, self._labelled(self._plan.corpus)
        speakers = [token.speaker for token, _ in labelled]
        if plan.test:
            tested = self._labelled(plan.test)
            if both := sorted({token.speaker for token, _ in tested}.intersection(speakers)):
                self.remarks.append(
                    f"Both corpora have speakers named {listed(both)}."
                    " If these are the same people, the figures are too hopeful."
                )
            return labelled, tested
        if len(set(speakers)) < 2:
            raise FileError(plan.corpus, "it has one speaker, so none can be held out; give a test corpus")
        folds = assign_folds(speakers, _HELD_OUT_PARTS)
        is_held = folds == folds.max()  # The first fold has the speaker with the most to learn from.
        return _picked(labelled, np.flatnonzero(~is_held)), _picked(labelled, np.flatnonzero(is_held))

    def _labelled(self, folder: Path) -> Labelled:
        task = self._plan.task or _CONSONANTS
        segments = task_segments(folder, task, self._progress, self._plan.tier)

        def in_ipa(label: str, alphabet: Alphabet) -> str | None:
            """Corpora in different alphabets then share their phones."""
            phone = read_phone(label, alphabet)
            return phone.letters if phone and task.class_of(label, alphabet) else None

        is_of_phones = task is _CONSONANTS or (task.is_built_in and not task.classes)
        selection = select_some(segments, task, in_ipa if is_of_phones else None)
        if folder == self._plan.corpus and not (selection.speakers_are_known or self._plan.test):
            self.remarks.append("Speakers are not known, so recordings were held out. That may flatter.")
        labelled = list(zip(selection.tokens, selection.classes, strict=True))
        if len(labelled) <= MAX_TOKENS:
            return labelled
        self.remarks.append(f"Of {folder_name(folder)}, a random {counted(MAX_TOKENS, 'token')} were used.")
        return _picked(labelled, np.random.default_rng(0).permutation(len(labelled))[:MAX_TOKENS])

    def _exam(self, title: str, folder: Path, labelled: Labelled, snr_db: float | None) -> Exam:
        known = set(self.classes)
        if not (shared := [(token, name) for token, name in labelled if name in known]):
            raise FileError(folder, f"none of its tokens to score is of the classes {listed(self.classes)}")
        sample = self._sample(folder, {snr_db: shared})
        return Exam(title, sample, len(sample.classes) / len(labelled))

    def _sample(self, folder: Path, by_noise: dict[float | None, Labelled]) -> Sample:
        sets = list(dict.fromkeys(ENTRANTS[name].features for name in self._plan.entrants))
        recipes, blocks = recipes_of(*sets), []
        for snr_db, own in by_noise.items():
            tokens = [token for token, _ in own]
            honest = Heard(tokens, recipes).honest_recipes
            measured = measure_tokens(
                tokens, recipes, self._compute, self._progress, snr_db=snr_db, own_recipes=honest
            )
            blocks += [batch.values for batch in measured]
        values = np.concatenate(blocks)
        if not len(usable := np.flatnonzero(has_features(values))):
            raise FileError(folder, "no token could be measured")
        kept = _picked([each for own in by_noise.values() for each in own], usable)
        return Sample(
            {each: values.take(columns_of(each, recipes), 1)[usable] for each in sets},
            np.searchsorted(self.classes, [name for _, name in kept]),
            np.unique([token.speaker for token, _ in kept], return_inverse=True)[1],
        )


def _noisy_copies(labelled: Labelled) -> dict[float | None, Labelled]:
    chosen = np.random.default_rng(0).permutation(len(labelled))[: round(len(labelled) * NOISY_SHARE)]
    parts = np.array_split(chosen, len(NOISE_LEVELS_DB))
    return {at: _picked(labelled, places) for at, places in zip(NOISE_LEVELS_DB, parts, strict=True)}


def _picked(labelled: Labelled, places: NDArray[np.int64] | Sequence[int]) -> Labelled:
    """In their own order, so that each recording is read once."""
    return [labelled[place] for place in np.sort(places)]
