"""Validating a classifier by speaker, then fitting it on everything."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import islice

import numpy as np

from workbench.analyses.recipes.sets import ATTENTION_BASELINE, FEATURE_SETS, FeatureSet
from workbench.core.errors import PhonotopeError
from workbench.core.progress import Progress
from workbench.core.wording import counted
from workbench.learning.calibration import Calibration, calibrated_out_of_fold
from workbench.learning.learners import BLEND, DEFAULT, FAMILIES, PUBLISHED, learner_named
from workbench.learning.networks.design import NetworkDesign
from workbench.learning.networks.record import NetworkRecord
from workbench.workflows.classifiers.assessment import BASELINE_SET, PICKING_FLATTERS
from workbench.workflows.classifiers.design import Design
from workbench.workflows.classifiers.model import Model, Predictor, uses_topology
from workbench.workflows.compute import Compute
from workbench.workflows.features.speech_models import pinned
from workbench.workflows.review.held_out import HeldOut
from workbench.workflows.tokens.selection import Selection
from workbench.workflows.validation.data import PUBLISHED_SET, TrainingData
from workbench.workflows.validation.details import Boundary, Entry, Trial
from workbench.workflows.validation.fits import Fit, Run, carry_out, fold_fits
from workbench.workflows.validation.learning_curve import curve_sizes, fit_on_fewer
from workbench.workflows.validation.network_fits import Watch, train_networks
from workbench.workflows.validation.network_limits import network_caveats, within_memory
from workbench.workflows.validation.noise import NOISE_LEVELS_DB
from workbench.workflows.validation.summary import training_summary

_BASELINE = Design(FEATURE_SETS[BASELINE_SET], DEFAULT)


def train(
    selection: Selection,
    features: FeatureSet,
    compute: Compute,
    progress: Progress,
    *,
    learner: str = DEFAULT,
    network: NetworkDesign | None = None,
    watch: Watch = lambda _: None,
    compare: bool = False,
    noise: bool = True,
    remarks: Sequence[str] = (),
) -> Model:
    """Train a model, its acoustic baseline and its control on the same folds.

    Args:
        network: If the learner is a network, its design in place of the default.
        watch: Follows a network's training.
        compare: Whether to add the leaderboard of all families of learners.
        noise: Whether to learn from noisy copies of the tokens, and to score them.
        remarks: Caveats about the selection, for the assessment.
    """
    own = Design(features, learner, network).checked()
    later = fitting_stages(own) + compare
    study = Study(selection, features, compute, progress, noise=noise, remarks=remarks, later_stages=later)
    model = study.model(learner, compute, progress, network=own.network, watch=watch)
    if compare:
        study.compare(compute, progress)
    return with_leaderboard(model, study.leaderboard)


def fitting_stages(design: Design) -> int:
    """Networks are trained and validated before the other learners."""
    return 3 if design.network else 1


def with_leaderboard(model: Model, entries: tuple[Entry, ...]) -> Model:
    details = replace(model.validation.details, leaderboard=entries if len(entries) > 1 else ())
    return replace(model, validation=replace(model.validation, details=details))


class Study:
    """Tokens measured once, on which any learner is validated. Nothing is learned outside a fold.

    It remembers what was finished, so work that was cancelled can be asked for again.
    """

    def __init__(
        self,
        selection: Selection,
        features: FeatureSet,
        compute: Compute,
        progress: Progress,
        *,
        noise: bool = True,
        remarks: Sequence[str] = (),
        later_stages: int = 1,
    ) -> None:
        """`later_stages` are those of the same job, after the measuring."""
        features = pinned(features)
        self._baseline = Design(ATTENTION_BASELINE) if features.attention else _BASELINE
        noise = noise and not features.attention  # It would run the speech model four times as long.
        self._selection, of_sample = within_memory(selection, Design(features))
        self._features, self._remarks = features, [*remarks, of_sample]
        sets = [features, self._baseline.features]
        if control := Design(features).control:
            sets.append(control.features)
        progress.expect(1 + noise * len(NOISE_LEVELS_DB) + later_stages)
        self._data = TrainingData(self._selection, sets, compute, progress, noise)
        self._validated: dict[Design, Run] = {}
        self._final: dict[Design, Run] = {}
        self._on_fewer: dict[tuple[Design, int], Run] = {}
        self._entries: dict[str, Entry] = {}

    @property
    def leaderboard(self) -> tuple[Entry, ...]:
        """The learners that have finished, the most accurate first."""
        return tuple(sorted(self._entries.values(), key=lambda entry: -(entry.accuracy or 0)))

    def model(
        self,
        learner: str,
        compute: Compute,
        progress: Progress,
        *,
        network: NetworkDesign | None = None,
        watch: Watch = lambda _: None,
        was_picked: bool = False,
    ) -> Model:
        """`was_picked` says that the learner was chosen from the leaderboard."""
        data = self._data
        chosen = _standard_learner(self._features) if learner == DEFAULT else learner
        own = Design(self._features, chosen, network).checked()
        control = _control_of(own)
        self._fit_what_lacks(own, [own, self._baseline, *filter(None, [control])], compute, progress, watch)
        self._enter(self._validated[own])

        ours, sample = self._validated[own].answers, data.scorer.sample
        calibrated = calibrated_out_of_fold(ours.probabilities, data.truth[sample], data.folds[sample])
        assessment = data.scorer.assess(
            own.features,
            (
                ours,
                self._validated[self._baseline].answers,
                self._validated[control].answers if control else None,
            ),
            calibrated,
            data.method,
            self._caveats(own, was_picked),
        )
        predictor = self._predictor(own)
        record = NetworkRecord.of(predictor.classifier)
        details = replace(
            assessment.details,
            learning_curve=self._learning_curve(own),
            boundary=self._boundary(predictor),
            epochs=record.epochs if record else (),
        )
        return Model(
            self._selection.task,
            data.classes,
            predictor,
            self._predictor(self._baseline),
            replace(assessment, details=details, learner=own.learner),
            training_summary(self._final[own], data),
            self._predictor(control) if control else None,
            held_out=HeldOut.of([self._selection.tokens[row] for row in sample], calibrated),
        )

    def compare(
        self,
        compute: Compute,
        progress: Progress,
        on_change: Callable[[tuple[Entry, ...]], object] = lambda _: None,
    ) -> None:
        """Validate each family that is not yet on the leaderboard. One that fails gets a row saying why."""
        data = self._data
        for name, family in FAMILIES.items():
            if family.max_classes and len(data.classes) > family.max_classes:
                self._entries[name] = Entry(name, failure=f"It takes at most {family.max_classes} classes.")
        runs = [Run(Design(self._features, name), data) for name in FAMILIES if name not in self._entries]
        fits = [each for run in runs for each in fold_fits(run, data)]
        progress.begin("Comparing learners", len(fits))
        on_change(self.leaderboard)
        with closing(carry_out(fits, data, compute.workers, progress)) as outcomes:
            for run in runs:
                if failures := list(filter(None, islice(outcomes, len(fits) // len(runs)))):
                    self._entries[run.design.learner] = Entry(run.design.learner, failure=str(failures[0]))
                else:
                    self._validated[run.design] = run
                    self._enter(run)
                on_change(self.leaderboard)

    def _fit_what_lacks(
        self, own: Design, designs: list[Design], compute: Compute, progress: Progress, watch: Watch
    ) -> None:
        data, limit = self._data, learner_named(own.learner).max_classes
        if limit and len(data.classes) > limit:
            raise PhonotopeError(f"The learner '{own.learner}' takes at most {limit} classes.")
        validated = {each: Run(each, data) for each in designs if each not in self._validated}
        final = {each: Run(each, data) for each in designs if each not in self._final}
        on_fewer = {
            (each, size): Run(each, data)
            for each in (own, self._baseline)
            for size in curve_sizes(own, data)[:-1]
            if (each, size) not in self._on_fewer
        }
        fits = [Fit(run, np.ones(len(data.truth), bool), None) for run in final.values()]
        fits += [each for run in validated.values() for each in fold_fits(run, data)]
        fits += [fit_on_fewer(run, size, self._features, data) for (_, size), run in on_fewer.items()]
        if networks := [each for each in fits if each.run.design.network]:
            progress.expect(fitting_stages(own))
            train_networks(networks, data, compute, progress, watch)
            fits = [each for each in fits if not each.run.design.network]
        progress.begin("Training and validating", len(fits))
        with closing(carry_out(fits, data, compute.workers, progress)) as outcomes:
            for wanted, failure in zip(fits, outcomes, strict=True):
                # Too few tokens for one point of the learning curve is no reason to lose the model.
                if failure and wanted.run not in on_fewer.values():
                    raise failure
        self._validated |= validated
        self._final |= final
        self._on_fewer |= on_fewer

    def _learning_curve(self, own: Design) -> tuple[Trial, ...]:
        *fewer, most = curve_sizes(own, self._data)
        runs = {size: (self._on_fewer[own, size], self._on_fewer[self._baseline, size]) for size in fewer}
        runs[most] = self._validated[own], self._validated[self._baseline]
        rows = np.flatnonzero(self._data.folds == 0)
        return tuple(
            self._data.scorer.trial(size, ours.answers, baseline.answers, rows)
            for size, (ours, baseline) in runs.items()
            if fewer
        )

    def _enter(self, run: Run) -> None:
        name, scorer = run.design.learner, self._data.scorer
        scores, roc = scorer.scores(run.answers), scorer.roc(run.answers)
        figures = (
            scores.accuracy,
            scores.accuracy_interval,
            scores.balanced_accuracy,
            roc.area if roc else None,
        )
        self._entries[name] = Entry(name, *figures, tuple(run.settings) if learner_named(name).tuned else ())

    def _predictor(self, design: Design) -> Predictor:
        classifier, data = self._final[design].classifier, self._data
        assert classifier  # Two classes were measured.
        held_out = self._validated[design].answers.probabilities
        calibration = Calibration.fit(held_out, data.truth[data.scorer.sample])
        return Predictor(design.features, classifier, len(data.classes), calibration)

    def _boundary(self, predictor: Predictor) -> Boundary | None:
        data, features = self._data, predictor.features
        if len(features.columns) != 2:
            return None
        rows = data.measured_tokens(features)
        values = data.values(features, rows)
        return Boundary.of(predictor.classifier, features.columns, data.classes, values, data.truth[rows])

    def _caveats(self, own: Design, was_picked: bool) -> list[str]:
        caveats = [*filter(None, self._remarks), *self._data.heard.training_caveats]
        if len(self._data.measured_tokens(own.features)) > (limit := self._data.most_tokens(own)):
            caveats.append(
                f"Each fit used a random sample of {counted(limit, 'token')}; all tokens were scored."
            )
        if own.network:
            caveats += network_caveats(own.network)
        if (own.learner in FAMILIES or own.network) and uses_topology(own.features) and not _control_of(own):
            caveats.append(
                "The acoustic baseline has the standard learner, so part of the gap may be the learner's."
            )
        return [*caveats, PICKING_FLATTERS] if was_picked else caveats


def _standard_learner(features: FeatureSet) -> str:
    if features.attention:
        return BLEND
    return PUBLISHED if features.name == PUBLISHED_SET else DEFAULT


def _control_of(own: Design) -> Design | None:
    """None where the acoustic baseline is the control."""
    control = own.control
    is_baseline = control and (control.features.recipes, own.learner) == (_BASELINE.features.recipes, DEFAULT)
    return None if is_baseline else control
