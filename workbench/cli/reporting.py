"""The report of a saved model, and what `train` and `evaluate` share with it."""

from pathlib import Path
from typing import Annotated

from typer import Option

from workbench.cli import options
from workbench.cli.terminal import print_json, print_table, printable, say, say_if_kept
from workbench.core.errors import Problem
from workbench.workflows.classifiers.assessment import Assessment
from workbench.workflows.classifiers.model import Model
from workbench.workflows.classifiers.model_file import load_model
from workbench.workflows.reporting import tables
from workbench.workflows.reporting.page import write_report

ReportPath = Annotated[
    Path | None, Option("--report", metavar="FILE.html", help="Also write a report with figures and methods.")
]


def report(
    model: options.ModelPath,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE.html", help="The report to write, with figures and methods."),
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Show how a saved model did in validation, or write that as a report."""
    loaded = load_model(model)
    if output:
        save_report(loaded, output)
    if as_json or not output:
        print_assessment(loaded.validation, [], as_json)


def save_report(model: Model, path: Path, evaluation: Assessment | None = None) -> None:
    say_if_kept(path, write_report(model, path, evaluation))
    say(f"Saved the report as {path}")


def print_assessment(assessment: Assessment, problems: list[Problem], as_json: bool) -> None:
    if as_json:
        print_json(assessment.to_json() | {"problems": list(map(str, problems))})
        return
    entries = assessment.details.leaderboard
    print(printable(assessment.method), end="\n\n")
    details = (
        tables.confusion_table(assessment),
        tables.noise_table(assessment),
        tables.leaderboard_table(entries),
    )
    for rows in (assessment.table(), *details):
        if rows[1:]:
            print_table(rows)
            print()
    notes = filter(
        None, [tables.unfinished_note(entries), tables.leaderboard_note(assessment)] if entries else []
    )
    print(printable("\n".join([*notes, assessment.verdict, *assessment.caveats])))
