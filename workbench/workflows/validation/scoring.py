"""From the answers of a model and its rivals to an assessment. Validation and evaluation share it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.recipes.sets import FeatureSet
from workbench.core.wording import counted, listed, percent
from workbench.learning.calibration import Probabilities
from workbench.learning.classifier import UNCLASSIFIED, most_probable
from workbench.learning.curves import Roc, curve_sample, reliability
from workbench.learning.scores import Predictions, Scores, paired_gain
from workbench.workflows.classifiers.assessment import Assessment, Control, Outcomes
from workbench.workflows.classifiers.model import class_names, uses_topology
from workbench.workflows.tokens.selection import Selection
from workbench.workflows.validation.details import Details, Trial
from workbench.workflows.validation.noise import NoisyCopies

_FEW_SPEAKERS = 10
_FEW_TOKENS = 200
_FEW_IN_A_CLASS = 30
_LOW_COVERAGE = 0.95


class Answers:
    """One classifier's prediction for every row of a `Scorer`, and its probabilities for the sample."""

    def __init__(self, scorer: "Scorer") -> None:
        self._sample = scorer.sample
        self.predictions = np.full(len(scorer.token_of_row), UNCLASSIFIED, np.int64)
        self.probabilities = np.full((len(scorer.sample), len(scorer.classes)), np.nan, np.float32)

    def record(self, rows: NDArray[np.int64], probabilities: Probabilities) -> None:
        self.predictions[rows] = most_probable(probabilities)
        _, given, kept = np.intersect1d(rows, self._sample, assume_unique=True, return_indices=True)
        self.probabilities[kept] = probabilities[given]


class Scorer:
    """Its rows are the selection's tokens, followed by their copies at each level of noise."""

    def __init__(self, selection: Selection, classes: tuple[str, ...], noisy: NoisyCopies) -> None:
        self.selection, self.classes = selection, classes
        number_of = {name: number for number, name in enumerate(classes)}
        self.truth = np.array([number_of.get(name, UNCLASSIFIED) for name in selection.classes], np.int64)
        self.sample = curve_sample(len(self.truth), len(classes))
        self.token_of_row = np.concatenate([np.arange(len(self.truth)), *noisy.values()])
        ends = np.cumsum([len(self.truth), *map(len, noisy.values())])
        self.rows_at = dict(zip([None, *noisy], np.split(np.arange(ends[-1]), ends[:-1]), strict=True))

    @cached_property
    def _speakers(self) -> list[str]:
        return [token.speaker for token in self.selection.tokens]

    def _names(self, answers: Answers) -> list[str | None]:
        return class_names(answers.predictions[: len(self.truth)], self.classes)

    def scores(self, answers: Answers, rows: NDArray[np.int64] | None = None) -> Scores:
        """Of some rows, or else of all the tokens as they are."""
        rows = self.rows_at[None] if rows is None else rows
        places = self.token_of_row[rows].tolist()
        return Scores.of(
            [self.selection.classes[place] for place in places],
            class_names(answers.predictions[rows], self.classes),
            [self._speakers[place] for place in places],
            [self.selection.tokens[place].label for place in places],
        )

    def trial(self, at: float | None, ours: Answers, baseline: Answers, rows: NDArray[np.int64]) -> Trial:
        return Trial.of(at, self.scores(ours, rows), self.scores(baseline, rows))

    def roc(self, answers: Answers) -> Roc | None:
        return Roc.of(answers.probabilities, self.truth[self.sample])

    def assess(
        self,
        features: FeatureSet,
        answers: tuple[Answers, Answers, Answers | None],
        calibrated: Probabilities | None,
        method: str,
        caveats: Sequence[str],
    ) -> Assessment:
        """Args:
        answers: Those of the model, the acoustic baseline and the control.
        calibrated: The model's probabilities for the sample, if it has real ones.
        """
        ours, baseline, control = answers
        predictions, scores, theirs = self._names(ours), self.scores(ours), self.scores(baseline)
        truth, speakers = self.selection.classes, self._speakers
        noise = [self.trial(at, ours, baseline, rows) for at, rows in self.rows_at.items() if at is not None]
        by_noise = (Trial.of(None, scores, theirs), *noise) if noise else ()
        confidence, details = np.full(len(truth), np.nan, np.float32), Details(noise=by_noise)
        if calibrated is not None:
            confidence[self.sample] = calibrated.max(axis=1)
            bins = reliability(calibrated, self.truth[self.sample])
            details = Details(self.roc(ours), self.roc(baseline), bins, by_noise)
        return Assessment(
            features.name,
            scores,
            theirs,
            paired_gain(truth, predictions, self._names(baseline), speakers),
            method,
            (*caveats, *self._limits(scores)),
            uses_topology(features),
            self._control(predictions, control) if control else None,
            details,
            Outcomes(self.selection, predictions, confidence),
        )

    def _control(self, predictions: Predictions, control: Answers) -> Control:
        gain = paired_gain(self.selection.classes, predictions, self._names(control), self._speakers)
        return Control(self.scores(control), gain)

    def _limits(self, scores: Scores) -> list[str]:
        """What figures from so few speakers or tokens can and cannot mean."""
        limits = []
        if not self.selection.speakers_are_known:
            limits.append(
                "Recordings outside a speaker's folder each count as a speaker of their own."
                " If one person made several, the figures are too hopeful."
            )
        if (speakers := len(scores.per_speaker)) == 1:
            limits.append(
                "There is one speaker, so the figures hold for this voice, and say nothing about others."
            )
        elif speakers < _FEW_SPEAKERS:
            limits.append(
                f"With only {speakers} speakers, the figures describe these voices, and may differ a good"
                " deal for new ones. The intervals are rough."
            )
        if 0 < scores.classified < _FEW_TOKENS:
            limits.append(
                f"With only {counted(scores.classified, 'token')} scored, one more mistake would lower the"
                f" accuracy by {100 / scores.classified:.1f} percentage points. The figures can show a large"
                " difference between the classes, but cannot rank classifiers or show that there is none."
            )
        if rare := [name for name, size in scores.class_sizes.items() if size < _FEW_IN_A_CLASS]:
            limits.append(
                f"Fewer than {_FEW_IN_A_CLASS} tokens of {listed(rare)} were scored, so the accuracy on them,"
                " and the balanced accuracy, are rough."
            )
        if speakers > 1 and (lonely := self._classes_of_one_speaker()):
            limits.append(
                f"Only one speaker has {listed(lonely)}, so the figures cannot tell the class from the voice."
            )
        if 0 < scores.coverage < _LOW_COVERAGE:
            limits.append(
                f"{percent(1 - scores.coverage)} of the tokens could not be classified."
                " The accuracy says nothing about those, which may be the harder ones."
            )
        return limits

    def _classes_of_one_speaker(self) -> list[str]:
        speakers_of: defaultdict[str, set[str]] = defaultdict(set)
        for name, speaker in zip(self.selection.classes, self._speakers, strict=True):
            speakers_of[name].add(speaker)
        return sorted(name for name, own in speakers_of.items() if len(own) == 1)
