"""The commands that work through a corpus."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from workbench.analyses.recipes import FeatureSet
from workbench.cli import options
from workbench.cli.jobs import corpus_job
from workbench.cli.terminal import print_assessment, print_json, say, say_if_kept
from workbench.core.errors import FileError, PhonotopeError
from workbench.core.progress import Progress
from workbench.workflows import annotating, evaluating, training
from workbench.workflows.assessment import Assessment
from workbench.workflows.compute import Compute
from workbench.workflows.exporting import export_features
from workbench.workflows.model import Model
from workbench.workflows.model_file import load_model, save_model
from workbench.workflows.outputs import check_output
from workbench.workflows.selection import Selection, open_labels, open_segments, open_task, select_some


def features(
    corpus: options.CorpusPath,
    output: Annotated[Path, Option("--output", "-o", metavar="OUT.csv", help="The table to write.")],
    task: options.TaskName = None,
    labels: options.Labels = None,
    column: options.Column = None,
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
    choose = _chooser(corpus, task, tier, labels, column, output)
    chosen_set = options.chosen_features(set_name, changes)
    check_output(output)
    with _job(chosen_set, jobs, device, scheduler, no_cache) as (compute, progress):
        selection = choose(progress)
        selection.report_empty_classes(progress)
        export = export_features(selection, chosen_set, output, compute, progress, snr_db=snr_db, exact=exact)
    say_if_kept(output, export.kept)
    say(export.summary(output))


def train(
    corpus: options.CorpusPath,
    output: Annotated[Path, Option("--output", "-o", metavar="MODEL", help="The model file to write.")],
    task: options.TaskName = None,
    labels: options.Labels = None,
    column: options.Column = None,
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
    choose = _chooser(corpus, task, tier, labels, column, output)
    chosen_set = options.chosen_features(set_name, changes)
    check_output(output)
    with _job(chosen_set, jobs, device, scheduler, no_cache) as (compute, progress):
        selection = choose(progress)
        model = training.train(selection, chosen_set, compute, progress)
    if labels:
        model.training["table"] = labels.name
    say_if_kept(output, save_model(model, output))
    _print(model.validation, progress, as_json)
    say(f"Saved the model as {output}")


def evaluate(
    model: options.ModelPath,
    corpus: options.CorpusPath,
    labels: options.Labels = None,
    column: options.Column = None,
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
        if labels := labels or _table_like_that_of(loaded, corpus, tier):
            segments, task = open_labels(corpus, labels, column or loaded.task.name, progress)
            loaded = replace(loaded, task=task)
        elif column:
            raise PhonotopeError("--column needs --labels TABLE.csv.")
        else:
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


def _chooser(
    corpus: Path, task: str | None, tier: str | None, labels: Path | None, column: str | None, output: Path
) -> Callable[[Progress], Selection]:
    """Check the options at once, and leave the reading of the corpus to the job."""
    if task and not (labels or column):
        chosen = open_task(task, tier)
        return lambda progress: select_some(open_segments(corpus, chosen.tier, progress), chosen)
    if task or tier or not (labels and column):
        raise PhonotopeError(
            "Give either --task TASK, or --labels TABLE.csv and --column NAME without --tier."
        )
    if output.resolve() in (labels.resolve(), (corpus / labels).resolve()):
        raise FileError(output, "this is the table of labels; choose another name")
    return lambda progress: select_some(*open_labels(corpus, labels, column, progress))


def _table_like_that_of(model: Model, corpus: Path, tier: str | None) -> Path | None:
    """A model of whole recordings is scored by the corpus's table of the same name."""
    if tier or "table" not in model.training:
        return None
    if not (table := corpus / Path(str(model.training["table"])).name).is_file():
        raise PhonotopeError(
            "This model classifies whole recordings. Give their labels with --labels TABLE.csv."
        )
    return table


def _job(
    features: FeatureSet, jobs: int | None, device: str, scheduler: str | None, no_cache: bool
) -> AbstractContextManager[tuple[Compute, Progress]]:
    without_gpu = "" if features.can_use_gpu else f"the set '{features.name}'"
    return corpus_job(jobs, device, scheduler, no_cache, without_gpu=without_gpu)


def _print(assessment: Assessment, progress: Progress, as_json: bool) -> None:
    if as_json:
        print_json(assessment.to_json() | {"problems": list(map(str, progress.problems))})
    else:
        print_assessment(assessment)
