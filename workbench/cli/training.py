"""The commands that train a classifier and score it."""

from pathlib import Path
from typing import Annotated

from typer import Option

from workbench.cli import options
from workbench.cli.design_options import (
    Changes,
    LearnerName,
    Published,
    SetOfLearner,
    read_changes,
)
from workbench.cli.jobs import features_job
from workbench.cli.reporting import ReportPath, print_assessment, save_report
from workbench.cli.terminal import say, say_if_kept
from workbench.core.errors import FileError, PhonotopeError
from workbench.learning.learners import DEFAULT
from workbench.learning.networks.rounds import Stage
from workbench.workflows.classifiers import evaluating, training
from workbench.workflows.classifiers.design import Design
from workbench.workflows.classifiers.model_file import load_model, save_model
from workbench.workflows.reporting.epochs import epoch_line
from workbench.workflows.reporting.page import check_report_path
from workbench.workflows.review.corrections import select_corrected
from workbench.workflows.tokens.selection import select_some
from workbench.workflows.tokens.sources import TokenSource
from workbench.workflows.writing.outputs import check_output


class EpochPrinter:
    """Says each epoch once, as it ends."""

    def __init__(self) -> None:
        self._said = 0

    def __call__(self, stage: Stage) -> None:
        if not self._said:
            say(f"Training on {stage.device}. If it is stopped, the same command resumes from the cache.")
        for number, epoch in enumerate(stage.epochs[self._said :], self._said + 1):
            say(epoch_line(number, epoch))
        self._said = len(stage.epochs)


def train(
    corpus: options.CorpusPath,
    output: Annotated[Path, Option("--output", "-o", metavar="MODEL", help="The model file to write.")],
    task: options.TaskName = None,
    labels: options.Labels = None,
    column: options.Column = None,
    set_name: SetOfLearner = None,
    changes: Changes = None,
    tier: options.TierName = None,
    learner: LearnerName = DEFAULT,
    published: Published = False,
    compare: Annotated[
        bool, Option("--compare", help="Also validate all nine families of learners on the same folds.")
    ] = False,
    no_noise: Annotated[
        bool, Option("--no-noise", help="Neither learn from noisy copies of the tokens, nor score them.")
    ] = False,
    corrections: Annotated[
        Path | None,
        Option("--corrections", metavar="DIR", help="Take reviewed classes from these TextGrids."),
    ] = None,
    no_corrections: Annotated[
        bool, Option("--no-corrections", help="Use the labels, even where a review decided otherwise.")
    ] = False,
    report: ReportPath = None,
    as_json: options.AsJson = False,
    download: options.Download = False,
    jobs: options.Jobs = None,
    device: options.Device = "auto",
    scheduler: options.Scheduler = None,
    no_cache: options.NoCache = False,
) -> None:
    """Validate a classifier by speaker, fit it on everything and save it."""
    source = TokenSource.named(corpus, task, tier, labels, column)
    source.spare_table(output)
    design = Design.named(learner, set_name, published=published)
    chosen_set, _, network = design.with_parameters(read_changes(changes, design.declared)).checked()
    if corrections and no_corrections:
        raise PhonotopeError("Give either --corrections or --no-corrections.")
    check_output(output)
    _check_report(report, output)
    with features_job(chosen_set, jobs, device, scheduler, no_cache, download) as (compute, progress):
        segments, chosen = source.read(progress)
        selection, remark = (
            (select_some(segments, chosen), "")
            if no_corrections
            else select_corrected(segments, chosen, progress, corrections)
        )
        model = training.train(
            selection, chosen_set, compute, progress,
            learner=learner, network=network, watch=EpochPrinter(),
            compare=compare, noise=not no_noise, remarks=[remark],
        )  # fmt: skip
    say_if_kept(output, save_model(model, output))
    print_assessment(model.validation, progress.problems, as_json)
    say(f"Saved the model as {output}")
    if report:
        save_report(model, report)


def evaluate(
    model: options.ModelPath,
    corpus: options.CorpusPath,
    labels: options.Labels = None,
    column: options.Column = None,
    tier: options.TierName = None,
    snr_db: options.Snr = None,
    by_noise: Annotated[
        bool, Option("--by-noise", help="Also score in white noise at 20, 10 and 0 dB.")
    ] = False,
    report: ReportPath = None,
    as_json: options.AsJson = False,
    download: options.Download = False,
    jobs: options.Jobs = None,
    device: options.Device = "auto",
    scheduler: options.Scheduler = None,
    no_cache: options.NoCache = False,
) -> None:
    """Score a model on another corpus, beside its acoustic baseline."""
    loaded = load_model(model)
    if by_noise and snr_db is not None:
        raise PhonotopeError("Give either --snr or --by-noise.")
    _check_report(report, model)
    chosen_set = loaded.predictor.features
    with features_job(chosen_set, jobs, device, scheduler, no_cache, download) as (compute, progress):
        scored, segments = evaluating.segments_to_score(loaded, corpus, progress, tier, labels, column)
        assessment = evaluating.evaluate(
            scored, segments, compute, progress, snr_db=snr_db, by_noise=by_noise
        )
    print_assessment(assessment, progress.problems, as_json)
    if report:
        save_report(loaded, report, assessment)


def _check_report(report: Path | None, model: Path) -> None:
    if report:
        check_report_path(report)
        if report.resolve() == model.resolve():
            raise FileError(report, "this is the model; choose another name for the report")
