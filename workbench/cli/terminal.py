"""Messages, progress bars and tables."""

import json
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from workbench.core.progress import Progress

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_REFRESH_S = 0.1


def printable(text: str) -> str:
    """Labels and file names must not steer the terminal."""
    return _CONTROL_CHARACTERS.sub(" ", text)


def say(message: str) -> None:
    print(printable(message), file=sys.stderr)


def say_if_kept(path: Path, copy: Path | None) -> None:
    if copy:
        say(f"The earlier {path.name} is kept as {copy}")


def say_written(path: Path, kept: Path | None) -> None:
    say_if_kept(path, kept)
    say(f"Wrote {path}")


def print_json(result: object) -> None:
    print(json.dumps(result, indent=1 if sys.stdout.isatty() else None))


def print_table(rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *cells in rows:
        print(printable("  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])))


@contextmanager
def reporting() -> Iterator[Progress]:
    """Show a job's progress if someone is watching, and its problems when it ends, however it ends."""
    progress, finished = Progress(), threading.Event()
    bar = threading.Thread(target=_show_bar, args=(progress, finished))
    if sys.stderr.isatty():
        bar.start()
    try:
        yield progress
    finally:
        finished.set()
        if bar.is_alive():
            bar.join()
        for problem in progress.problems:
            say(f"Warning: {problem}")


def _show_bar(progress: Progress, finished: threading.Event) -> None:
    import rich.console
    import rich.markup
    import rich.progress

    with rich.progress.Progress(console=rich.console.Console(stderr=True), transient=True) as bars:
        task, began_at = bars.add_task(""), 0.0
        while not finished.wait(_REFRESH_S):
            if (status := progress.status).started_at != began_at:
                # A task never forgets its total, and the next stage may have none. Names are no markup.
                bars.remove_task(task)
                task = bars.add_task(rich.markup.escape(printable(status.title)), total=status.total or None)
                began_at = status.started_at
            bars.update(task, completed=status.done)
