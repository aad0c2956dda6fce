"""The commands that apply a model, and review what it said."""

import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from workbench.cli import options
from workbench.cli.jobs import features_job
from workbench.cli.terminal import printable, reporting, say, say_if_kept
from workbench.core.errors import FileError
from workbench.core.wording import counted
from workbench.corpus.pairing import find_corpus
from workbench.workflows.classifiers import annotating
from workbench.workflows.classifiers.model import Model
from workbench.workflows.classifiers.model_file import load_model
from workbench.workflows.review import queue, table
from workbench.workflows.review.withdrawing import Application, withdraw
from workbench.workflows.writing.outputs import check_output
from workbench.workflows.writing.tables import csv_line
from workbench.workflows.writing.tiers import target_of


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
        _undo(loaded, corpus, output)
        return
    loaded = annotating.redirected(loaded, tier, labels, column)
    features = loaded.predictor.features
    with features_job(features, jobs, device, scheduler, no_cache, download) as (compute, progress):
        segments = annotating.segments_to_annotate(
            loaded, corpus, progress, every_interval=every_interval, labels=labels
        )
        outcome = annotating.annotate(
            loaded, segments, output, compute, progress, every_interval=every_interval
        )
    say(outcome.summary)


def _undo(model: Model, corpus: Path, output: Path) -> None:
    with reporting() as progress:
        textgrids = [target_of(each, output) for each in find_corpus(corpus, progress).recordings]
        summary = withdraw(Application(annotating.fingerprint(model), textgrids), progress)
    say(summary)


def review(
    folder: Annotated[
        Path,
        Argument(metavar="FOLDER", help="A corpus with predictions, or the folder that 'annotate' filled."),
    ],
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="QUEUE.csv", help="Write the queue here, not print it.")
    ] = None,
    decisions: Annotated[
        Path | None,
        Option(
            "--decisions",
            metavar="QUEUE.csv",
            help="Take such a table's column 'decision' into the TextGrids: accept, keep, skip or a class.",
        ),
    ] = None,
    show: Annotated[
        str, Option("--show", metavar="|".join(queue.LISTINGS), help="Which tokens to list.")
    ] = "waiting",
    task: Annotated[str | None, Option("--task", metavar="NAME", help="Only this task's tokens.")] = None,
    limit: Annotated[
        int | None, Option("--limit", metavar="N", min=1, help="Only the first so many.")
    ] = None,
) -> None:
    """List the predictions that most need a listen, or take decisions on them."""
    listing = queue.listing_named(show)
    if output:
        check_output(output)
        if output.suffix.lower() in (".xlsx", ".xls", ".ods"):
            raise FileError(output, "the queue is written as .csv, which spreadsheets open")
    with reporting() as progress:
        entries = queue.open_queue(folder, task, progress)
        taken = table.take_decisions(decisions, entries, progress) if decisions else ""
    chosen = listing.of(entries)[:limit]
    if taken:
        say(taken)
    if output:
        say_if_kept(output, table.write_queue(chosen, output))
        say(f"Wrote {counted(len(chosen), 'token')} to {output}")
    elif not decisions:
        rows = [table.COLUMNS, *map(table.cells_of, chosen)]
        sys.stdout.writelines(f"{printable(csv_line(row))}\n" for row in rows)
    say(queue.summary(Counter(map(queue.tally, entries))))
