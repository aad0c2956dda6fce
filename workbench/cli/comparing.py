"""Comparing two annotations."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from workbench.cli import options
from workbench.cli.terminal import print_json, print_table, printable, reporting, say, say_if_kept
from workbench.core.wording import counted
from workbench.workflows.comparing.agreement import DEFAULT_TOLERANCE_MS, Comparison
from workbench.workflows.comparing.listing import COLUMNS, cells, export_disagreements
from workbench.workflows.comparing.tiers import Sides, compare_tiers, mismatch_warning, task_to_suggest
from workbench.workflows.tokens.task_files import open_task
from workbench.workflows.writing.tables import check_table

_MOST_PRINTED = 20


def compare(
    first: Annotated[Path, Argument(metavar="FIRST", help="An annotation, or a folder of them.")],
    second: Annotated[
        Path | None, Argument(metavar="[SECOND]", help="The other's. Leave it out for two tiers of FIRST.")
    ] = None,
    tier: options.TierName = None,
    second_tier: Annotated[
        str | None, Option("--second-tier", metavar="NAME", help="The other tier, if its name differs.")
    ] = None,
    task: Annotated[
        str | None, Option("--task", metavar="TASK", help="Compare the labels' classes in this task.")
    ] = None,
    tolerance_ms: Annotated[
        float, Option("--tolerance", metavar="MS", help="Boundaries this close agree.")
    ] = DEFAULT_TOLERANCE_MS,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="OUT.csv", help="Write the disagreements as a table.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Compare two tiers, or two people's files: kappa, boundary differences and disagreements."""
    sides = Sides(first, second, tier, second_tier, open_task(task) if task else None, tolerance_ms)
    if output:
        check_table(output)
    with reporting() as progress:
        comparison = compare_tiers(sides, progress)
    if warning := mismatch_warning(comparison):
        option = task_to_suggest(sides, comparison) or "TASK"
        say(warning if task else f"{warning} To compare their classes, add --task {option}")
    if output:
        say_if_kept(output, export_disagreements(comparison.disagreements, output))
        say(f"Wrote {counted(len(comparison.disagreements), 'disagreement')} to {output}")
    if as_json:
        rows = [dict(zip(COLUMNS, cells(each), strict=True)) for each in comparison.disagreements]
        print_json(
            comparison.to_json() | {"disagreements": rows, "problems": list(map(str, progress.problems))}
        )
    else:
        _print(comparison, listed=0 if output else _MOST_PRINTED)


def _print(comparison: Comparison, listed: int) -> None:
    print_table(comparison.table())
    print(f"\n{comparison.boundary_sentence}\n{comparison.summary}")
    for each in comparison.disagreements[:listed]:
        labels = " / ".join(item.label if item else "(none)" for item in (each.first, each.second))
        print(printable(f"  {each.source.name} at {each.span[0]:.3f} s: {labels} ({each.kind})"))
    if listed and len(comparison.disagreements) > listed:
        say(f"These are the first {listed}. -o OUT.csv writes them all.")
