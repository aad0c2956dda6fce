"""Scoring a model on a corpus."""

from dataclasses import replace
from pathlib import Path

from workbench.core.errors import FileError, PhonotopeError
from workbench.core.progress import Progress
from workbench.core.wording import counted, listed
from workbench.corpus.segments import Segments
from workbench.learning.classifier import UNCLASSIFIED
from workbench.workflows.classifiers.assessment import Assessment
from workbench.workflows.classifiers.model import Model, columns_of, recipes_of
from workbench.workflows.compute import Compute
from workbench.workflows.tokens.selection import Selection, open_labels, select_some, task_segments
from workbench.workflows.validation.heard import Heard
from workbench.workflows.validation.noise import measure_with_copies, noisy_copies
from workbench.workflows.validation.scoring import Answers, Scorer


def segments_to_score(
    model: Model,
    corpus: Path,
    progress: Progress,
    tier: str | None = None,
    labels: Path | None = None,
    column: str | None = None,
) -> tuple[Model, Segments]:
    """With the model as it reads them. Whole recordings take `labels`, or a table named as in training."""
    task = model.task
    if labels:
        own_column = task.tier if task.table else None
        segments, task = open_labels(corpus, labels, column or own_column or task.name, progress)
        return replace(model, task=task), segments
    if column:
        if tier or not task.table:
            raise PhonotopeError("--column needs --labels TABLE.csv.")
        task = replace(task, tier=column)
    return replace(model, task=task), task_segments(corpus, task, progress, tier)


def evaluate(
    model: Model,
    segments: Segments,
    compute: Compute,
    progress: Progress,
    *,
    snr_db: float | None = None,
    by_noise: bool = False,
) -> Assessment:
    """Compare the predictions of the model, its baseline and its control with the labels.

    Args:
        snr_db: Score in white noise at this signal-to-noise ratio.
        by_noise: Without `snr_db`, also score at each of the levels of noise that training uses.
    """
    selection = select_some(segments, model.task)
    selection.report_empty_classes(progress)
    noisy = noisy_copies(selection.tokens) if by_noise and snr_db is None else {}
    progress.expect(1 + len(noisy))
    scorer = Scorer(selection, model.classes, noisy)
    predictors = list(model.predictors.values())
    recipes = recipes_of(*(each.features for each in predictors))
    columns = [columns_of(each.features, recipes) for each in predictors]
    answers = [Answers(scorer) for _ in predictors]
    for rows, batch in measure_with_copies(
        selection.tokens, noisy, recipes, compute, progress, snr_db=snr_db
    ):
        for predictor, own, found in zip(predictors, columns, answers, strict=True):
            found.record(rows, predictor.probabilities(batch.values[:, own]))
    ours, baseline, *control = answers
    if (baseline.predictions == UNCLASSIFIED).all():
        raise FileError(selection.folder, "no token could be measured")

    speakers = {token.speaker for token in selection.tokens}
    noise = "" if snr_db is None else f", in white noise at {snr_db:g} dB SNR"
    scored = f"{counted(len(selection.tokens), 'token')} of {counted(len(speakers), 'speaker')}{noise}"
    assessment = scorer.assess(
        model.predictor.features,
        (ours, baseline, next(iter(control), None)),
        ours.probabilities if model.predictor.is_calibrated else None,
        f"Scored on {scored}{_learned(model, selection, speakers)}.",
        _caveats(model, selection, speakers) + Heard(selection.tokens, recipes).evaluation_caveats,
    )
    return replace(assessment, learner=model.learner)


def _learned(model: Model, selection: Selection, speakers: set[str]) -> str:
    """Knowing a token again takes reading its sound, so only those of the training's speakers are tried."""
    heard = speakers.intersection(model.training["speakers"])
    tokens = [token for token in selection.tokens if token.speaker in heard]
    if count := sum(opinion is not None for opinion in model.held_out.opinions(tokens)):
        return f"; the model was trained on {count:,} of these very tokens, so the figures are too hopeful"
    return ""


def _caveats(model: Model, selection: Selection, speakers: set[str]) -> list[str]:
    caveats = []
    if heard := sorted(speakers.intersection(model.training["speakers"])):
        caveats.append(
            f"The model was trained on speakers named {listed(heard)}."
            " If these are the same people, the figures are too hopeful."
        )
    if unknown := sorted(set(selection.classes).difference(model.classes)):
        caveats.append(f"The model never learned {listed(unknown)}, so those tokens count as wrong.")
    return caveats
