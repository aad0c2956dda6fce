"""The command that lists doubtful predictions, and takes decisions on them."""

import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from workbench.cli.terminal import printable, reporting, say, say_if_kept
from workbench.core.errors import FileError
from workbench.core.wording import counted
from workbench.workflows.review import queue, table
from workbench.workflows.writing.outputs import check_output
from workbench.workflows.writing.tables import csv_line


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
