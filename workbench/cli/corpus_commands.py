"""The commands that work through a corpus."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from typer import Option

from workbench.analyses.recipes import FeatureSet
from workbench.cli import options
from workbench.cli.terminal import print_assessment, print_json, reporting, say, say_if_kept
from workbench.core.progress import Progress
from workbench.workflows import annotating, evaluating, training
from workbench.workflows.assessment import Assessment
from workbench.workflows.compute import Compute
from workbench.workflows.exporting import export_features
from workbench.workflows.model_file import load_model, save_model
from workbench.workflows.outputs import check_output
from workbench.workflows.selection import open_segments, open_task, select_some


def features(
    corpus: options.CorpusPath,
    task: options.TaskName,
    output: Annotated[Path, Option("--output", "-o", metavar="OUT.csv", help="The table to write.")],
    set_name: options.SetName = "auto",
    changes: options.Changes = None,
    tier: options.TierName = None,
    snr_db: options.Snr = None,
    exact: Annotated[
        bool, Option("--exact", help="Refuse a cloud that would have to be subsampled.")
    ] = False,
    jobs: options.Jobs = None,
    device: options.Device = "auto",
    scheduler: options.Scheduler = None,
    no_cache: options.NoCache = False,
) -> None:
    """Write one row of features per token."""
    chosen_task, chosen_set = open_task(task, tier), options.chosen_features(set_name, changes)
    check_output(output)
    with _job(chosen_set, jobs, device, scheduler, no_cache) as (compute, progress):
        selection = select_some(open_segments(corpus, chosen_task.tier, progress), chosen_task)
        selection.report_empty_classes(progress)
        export = export_features(selection, chosen_set, output, compute, progress, snr_db=snr_db, exact=exact)
    say_if_kept(output, export.kept)
    say(export.summary(output))


def train(
    corpus: options.CorpusPath,
    task: options.TaskName,
    output: Annotated[Path, Option("--output", "-o", metavar="MODEL", help="The model file to write.")],
    set_name: options.SetName = "auto",
    changes: options.Changes = None,
    tier: options.TierName = None,
    as_json: options.AsJson = False,
    jobs: options.Jobs = None,
    device: options.Device = "auto",
    scheduler: options.Scheduler = None,
    no_cache: options.NoCache = False,
) -> None:
    """Validate a classifier by speaker, fit it on everything and save it."""
    chosen_task, chosen_set = open_task(task, tier), options.chosen_features(set_name, changes)
    check_output(output)
    with _job(chosen_set, jobs, device, scheduler, no_cache) as (compute, progress):
        selection = select_some(open_segments(corpus, chosen_task.tier, progress), chosen_task)
        model = training.train(selection, chosen_set, compute, progress)
    say_if_kept(output, save_model(model, output))
    _print(model.validation, progress, as_json)
    say(f"Saved the model as {output}")


def evaluate(
    model: options.ModelPath,
    corpus: options.CorpusPath,
    tier: options.TierName = None,
    snr_db: options.Snr = None,
    as_json: options.AsJson = False,
    jobs: options.Jobs = None,
    device: options.Device = "auto",
    scheduler: options.Scheduler = None,
    no_cache: options.NoCache = False,
) -> None:
    """Score a model on another corpus, beside its acoustic baseline."""
    loaded = load_model(model)
    with _job(loaded.predictor.features, jobs, device, scheduler, no_cache) as (compute, progress):
        segments = open_segments(corpus, tier or loaded.task.tier, progress)
        assessment = evaluating.evaluate(loaded, segments, compute, progress, snr_db=snr_db)
    _print(assessment, progress, as_json)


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
    jobs: options.Jobs = None,
    device: options.Device = "auto",
    scheduler: options.Scheduler = None,
    no_cache: options.NoCache = False,
) -> None:
    """Write TextGrids with a new tier of predictions."""
    loaded = load_model(model)
    with _job(loaded.predictor.features, jobs, device, scheduler, no_cache) as (compute, progress):
        segments = open_segments(corpus, tier or loaded.task.tier, progress)
        outcome = annotating.annotate(
            loaded, segments, output, compute, progress, every_interval=every_interval
        )
    say(outcome.summary)


@contextmanager
def _job(
    features: FeatureSet, jobs: int | None, device: str, scheduler: str | None, no_cache: bool
) -> Iterator[tuple[Compute, Progress]]:
    with (
        reporting() as progress,
        Compute(jobs=jobs, device=device, scheduler=scheduler, use_cache=not no_cache) as compute,
    ):
        if compute.waits_for_workers:
            say("The cluster has no workers yet. The job waits for them.")
        if device == "gpu" and not features.can_use_gpu:
            say(f"Device: CPU (the set '{features.name}' has no step that runs on a GPU)")
        elif device == "gpu":
            say(f"Device: {compute.describe_device(progress)}")
        yield compute, progress


def _print(assessment: Assessment, progress: Progress, as_json: bool) -> None:
    if as_json:
        print_json(assessment.to_json() | {"problems": list(map(str, progress.problems))})
    else:
        print_assessment(assessment)
