"""The command that opens the window."""

from pathlib import Path
from typing import Annotated

import typer

from workbench.cli.windows import has_display, windows_of
from workbench.core.errors import PhonotopeError, naming


def open_window(
    context: typer.Context,
    path: Annotated[Path | None, typer.Argument(help="A recording or a corpus folder.")] = None,
) -> None:
    """Open the window. The word 'open' may be left out."""
    if path:
        with naming(path, "opened"):
            path.stat()
    if not has_display():
        raise PhonotopeError(
            "There is no display to open a window on. 'phonotope --help' lists the commands."
        )
    windows_of(context).open(path)
