"""The command that measures a corpus."""

from pathlib import Path
from typing import Annotated

from typer import Option

from workbench.analyses.measures.groups import GROUPS
from workbench.cli import options
from workbench.cli.jobs import corpus_job
from workbench.cli.terminal import say, say_if_kept
from workbench.phonology.tasks import RULES
from workbench.workflows.measures.export import Destination, export_measures
from workbench.workflows.measures.table import MeasureSettings, check_groups, read_points
from workbench.workflows.tokens.choosing import choose_tokens
from workbench.workflows.tokens.task_files import open_task

_USUAL_POINTS = ",".join(map(str, MeasureSettings().points))


def measure(
    corpus: options.CorpusPath,
    output: Annotated[Path, Option("--output", "-o", metavar="OUT.csv|OUT.xlsx", help="The table to write.")],
    tier: options.TierName = None,
    task: Annotated[
        str | None,
        Option("--task", metavar="TASK", help=f"Only the tokens of {', '.join(RULES)} or a saved task."),
    ] = None,
    points: Annotated[
        str,
        Option("--points", metavar="PERCENTS", help="Where in a token f0, formants and intensity are read."),
    ] = _USUAL_POINTS,
    only: Annotated[
        list[str] | None, Option("--only", metavar="GROUPS", help=f"Only some of {', '.join(GROUPS)}.")
    ] = None,
    without: Annotated[
        list[str] | None, Option("--without", metavar="GROUPS", help="Leave these groups out.")
    ] = None,
    vot_folder: Annotated[
        Path | None,
        Option(
            "--vot-tier",
            metavar="DIR",
            help="Also write TextGrids with a tier of voice onset times here. CORPUS adds it to its own.",
        ),
    ] = None,
    jobs: options.Jobs = None,
    device: options.Device = "auto",
    scheduler: options.Scheduler = None,
    no_cache: options.NoCache = False,
) -> None:
    """Write one row of acoustic and topological measures per token."""
    left_out = _groups(without)
    groups = tuple(name for name in _groups(only) or GROUPS if name not in left_out)
    settings, destination = MeasureSettings(groups, read_points(points)), Destination(output, vot_folder)
    chosen_task = open_task(task, tier) if task else None
    destination.check(settings)
    without_gpu = "" if "topology" in groups else "this table"
    with corpus_job(jobs, device, scheduler, no_cache, without_gpu=without_gpu) as (compute, progress):
        chosen = choose_tokens(corpus, tier, chosen_task, progress)
        outcome = export_measures(chosen, settings, destination, compute, progress)
    say_if_kept(output, outcome.export.kept)
    say(outcome.summary)


def _groups(arguments: list[str] | None) -> list[str]:
    names = options.split_names(arguments)
    check_groups(names)
    return names
