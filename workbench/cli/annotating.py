"""The command that applies a model."""

from pathlib import Path
from typing import Annotated

from typer import Option

from workbench.cli import options
from workbench.cli.jobs import features_job
from workbench.cli.terminal import reporting, say
from workbench.workflows.classifiers import annotating
from workbench.workflows.classifiers.model_file import load_model
from workbench.workflows.review.withdrawing import withdraw_from_corpus


def annotate(
    model: options.ModelPath,
    corpus: options.CorpusPath,
    output: Annotated[
        Path, Option("--output", "-o", metavar="DIR", help="The folder for the new TextGrids.")
    ],
    tier: options.TierName = None,
    every_interval: Annotated[
        bool, Option("--every-interval", help="Predict for all labelled intervals, not only the task's.")
    ] = False,
    whole_recordings: Annotated[
        bool, Option("--whole-recordings", help="Take each recording as one token; it needs no TextGrid.")
    ] = False,
    labels: Annotated[
        Path | None,
        Option("--labels", metavar="TABLE.csv", help="Whole recordings' labels, for the review to dispute."),
    ] = None,
    column: options.Column = None,
    undo: Annotated[
        bool, Option("--undo", help="Take this model's tiers out, and put back those that they replaced.")
    ] = False,
    download: options.Download = False,
    jobs: options.Jobs = None,
    device: options.Device = "auto",
    scheduler: options.Scheduler = None,
    no_cache: options.NoCache = False,
) -> None:
    """Write TextGrids with a new tier of predictions."""
    loaded = load_model(model)
    if undo:
        with reporting() as progress:
            summary = withdraw_from_corpus(annotating.fingerprint(loaded), corpus, output, progress)
        say(summary)
        return
    loaded = annotating.redirected(loaded, tier, labels, column, whole_recordings=whole_recordings)
    features = loaded.predictor.features
    with features_job(features, jobs, device, scheduler, no_cache, download) as (compute, progress):
        segments = annotating.segments_to_annotate(
            loaded, corpus, progress, every_interval=every_interval, labels=labels
        )
        outcome = annotating.annotate(
            loaded, segments, output, compute, progress, every_interval=every_interval
        )
    say(outcome.summary)
