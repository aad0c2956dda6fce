"""Applying a model to a corpus."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from workbench.core.errors import FileError, PhonotopeError, Problem
from workbench.core.progress import Progress
from workbench.core.tokens import Recording, Token
from workbench.corpus.label_tables import read_labelled_recordings
from workbench.corpus.segments import Segmentation, Segments
from workbench.learning.classifier import most_probable
from workbench.phonology.tasks import Task
from workbench.workflows.classifiers.model import Model, class_names
from workbench.workflows.compute import Compute
from workbench.workflows.features.measuring import measure_tokens
from workbench.workflows.review.ledger import Guess, Run
from workbench.workflows.review.retraining import recipe_of
from workbench.workflows.review.withdrawing import Application
from workbench.workflows.review.writing import Annotated, add_predictions
from workbench.workflows.tokens.selection import (
    segments_to_predict,
    select,
    select_to_predict,
    table_segments,
)
from workbench.workflows.tokens.task_files import on_tier
from workbench.workflows.writing.tiers import TierWriter, speaker_prefix

_CONFIDENCE_DECIMALS = 4
_USUAL_TABLE = "labels.csv"


class Prediction(NamedTuple):
    token: Token
    name: str | None
    """None if the token could not be measured."""
    confidence: float | None
    """None also if the model is not calibrated."""


class _Rival(NamedTuple):
    """What validation said of a token that the model was trained on, if that was another class."""

    name: str = ""
    confidence: float | None = None


def fingerprint(model: Model) -> str:
    return hashlib.sha256(model.predictor.classifier.graph).hexdigest()[:16]


def redirected(
    model: Model, tier: str | None, labels: Path | None, column: str | None, *, whole_recordings: bool = False
) -> Model:
    """The model for another tier, for whole recordings, or for another column of their table."""
    if tier and whole_recordings:
        raise PhonotopeError("Give either --tier or --whole-recordings.")
    task = on_tier(model.task, tier)
    if whole_recordings and not task.table:
        task = Task(task.name, {name: [name] for name in model.classes}, task.name, table=_USUAL_TABLE)
    if (labels or column) and not task.table:
        raise PhonotopeError(
            "--labels and --column are for a model of whole recordings, or --whole-recordings."
        )
    return replace(model, task=replace(task, tier=column or task.tier))


def segments_to_annotate(
    model: Model,
    corpus: Path,
    progress: Progress,
    *,
    every_interval: bool = False,
    labels: Path | None = None,
) -> Segments:
    """Whole recordings need no labels, but those that a table has let the review find disputes."""
    task = model.task
    segments = segments_to_predict(corpus, task, progress, every_interval=every_interval)
    if not task.table:
        return segments
    if labels:
        table = labels if labels.exists() else segments.corpus.folder / labels
        labelled = read_labelled_recordings(segments.corpus, table, task.tier or task.name, Progress())
    else:
        try:
            labelled = table_segments(segments.corpus, task, Progress())
        except FileError:
            return segments
    known = {each.recording: each for each in labelled.segmentations}
    return replace(segments, segmentations=tuple(known.get(e.recording, e) for e in segments.segmentations))


def annotate(
    model: Model,
    segments: Segments,
    folder: Path | None,
    compute: Compute,
    progress: Progress,
    *,
    every_interval: bool = False,
    collect: Callable[[list[Prediction]], object] = lambda _: None,
    application: Application | None = None,
) -> Annotated:
    """Add a tier to copies of the TextGrids below `folder` or, given None, to the TextGrids themselves.

    The model sees the intervals of its task and those whose label is no known phone, such as a placeholder;
    with `every_interval`, all but pauses. No tier changes but a model's own, where nobody has edited it, and
    a replaced file is kept as a version. An annotation in another format is left as it is, and a TextGrid is
    made from it. The `application` is told of each file that changes.
    """
    writer = TierWriter(folder)
    outcome = Annotated(
        f"predicted {model.task.name}",
        folder or segments.corpus.folder,
        application or Application(fingerprint(model)),
    )
    for recording, predictions, runs in predict(model, segments, compute, progress, every_interval):
        collect(predictions)
        if runs:
            with progress.carrying_on():
                add_predictions(recording, runs, writer.target(recording), outcome, progress)
                outcome.files += 1
                outcome.tokens += len(predictions)
                outcome.classified += sum(each.name is not None for each in predictions)
    if not outcome.files:
        raise FileError(outcome.folder, "no TextGrid could be written")
    return outcome


def predict(
    model: Model, segments: Segments, compute: Compute, progress: Progress, every_interval: bool = False
) -> Iterator[tuple[Recording, list[Prediction], list[Run]]]:
    """Each recording, with a run for each of its speakers, or with none if its sound cannot be used."""
    task, tokens = model.task, select_to_predict(segments, model.task, every_interval).tokens
    given: dict[Token, str] = {}
    if task.table or task.searches:
        labelled = select(segments, task)
        given = dict(zip(labelled.tokens, labelled.classes, strict=True))
    tiers: defaultdict[Recording, list[Segmentation]] = defaultdict(list)
    for each in segments.segmentations:
        tiers[each.recording].append(each)
    recipe = recipe_of(model)
    blank = Run(
        task, model.classes, (), None, every_interval=every_interval, model=fingerprint(model), recipe=recipe
    )

    def run_of(each: Segmentation, said: list[tuple[Prediction, _Rival]]) -> Run:
        guesses = tuple(
            Guess(*token.span, name, confidence, rival.name, given.get(token, ""), rival.confidence)
            for (token, name, confidence), rival in said
            if name and token.tier == each.tier.name
        )
        if task.table:
            return replace(blank, guesses=guesses)
        name = each.tier.name
        return replace(
            blank, guesses=guesses, source=name, alphabet=each.alphabet, prefix=speaker_prefix(name)
        )

    for recording, own in groupby(
        _predictions(model, tokens, compute, progress), lambda e: e[0].token.recording
    ):
        said, speakers = list(own), tiers.pop(recording)
        predictions = [prediction for prediction, _ in said]
        failed = not any(each.name for each in predictions) and progress.has_problem_with(recording.sound)
        yield recording, predictions, [] if failed else [run_of(each, said) for each in speakers]
    # Those without tokens get an empty tier, so that all files are alike.
    for recording, speakers in tiers.items():
        progress.check()
        yield recording, [], [run_of(each, []) for each in speakers]


def _predictions(
    model: Model, tokens: list[Token], compute: Compute, progress: Progress
) -> Iterator[tuple[Prediction, _Rival]]:
    predictor, opinions = model.predictor, model.held_out.opinions(tokens)
    for batch in measure_tokens(tokens, predictor.features.recipes, compute, progress):
        chances = predictor.probabilities(batch.values)
        names = class_names(most_probable(chances), model.classes)
        rows = zip(batch.tokens, names, chances.max(axis=1).tolist(), batch.notes, strict=True)
        for token, name, chance, note in rows:
            rival = _Rival()
            if (opinion := next(opinions)) and model.classes[opinion.best] == name:
                chance = opinion.chance
            elif opinion:
                chance = opinion.runner_up_chance
                rival = _Rival(model.classes[opinion.best], round(opinion.chance, _CONFIDENCE_DECIMALS))
            if name is None and model.task.table:
                progress.report(Problem(token.recording.sound, note or "could not be measured"))
            has_confidence = name is not None and predictor.is_calibrated
            yield (
                Prediction(token, name, round(chance, _CONFIDENCE_DECIMALS) if has_confidence else None),
                rival,
            )
