"""The command that exports features."""

from pathlib import Path
from typing import Annotated

from typer import Option

from workbench.cli import options
from workbench.cli.design_options import Changes, SetName, chosen_features
from workbench.cli.jobs import features_job
from workbench.cli.terminal import say, say_if_kept
from workbench.workflows.features.exporting import export_features
from workbench.workflows.tokens.sources import TokenSource
from workbench.workflows.writing.tables import check_table


def features(
    corpus: options.CorpusPath,
    output: Annotated[Path, Option("--output", "-o", metavar="OUT.csv", help="The table to write.")],
    task: options.TaskName = None,
    labels: options.Labels = None,
    column: options.Column = None,
    set_name: SetName = "auto",
    changes: Changes = None,
    tier: options.TierName = None,
    snr_db: options.Snr = None,
    exact: Annotated[
        bool, Option("--exact", help="Refuse a cloud that would have to be subsampled.")
    ] = False,
    download: options.Download = False,
    jobs: options.Jobs = None,
    device: options.Device = "auto",
    scheduler: options.Scheduler = None,
    no_cache: options.NoCache = False,
) -> None:
    """Write one row of features per token."""
    source = TokenSource.named(corpus, task, tier, labels, column)
    source.spare_table(output)
    chosen_set = chosen_features(set_name, changes)
    check_table(output)
    with features_job(chosen_set, jobs, device, scheduler, no_cache, download) as (compute, progress):
        selection = source.select(progress)
        selection.report_empty_classes(progress)
        export = export_features(selection, chosen_set, output, compute, progress, snr_db=snr_db, exact=exact)
    say_if_kept(output, export.kept)
    say(export.summary(output))
