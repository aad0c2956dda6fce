"""The example corpus that ships with the program."""

from pathlib import Path

from workbench.core.folders import data_folder
from workbench.core.resources import resource
from workbench.store.safe_write import write_safely


def example_corpus() -> Path:
    """The user's own copy, which they may change. Only files that it lacks are copied in."""
    shipped, copy = resource("example"), data_folder() / "Example corpus"
    for file in shipped.rglob("*.*"):
        if not (target := copy / file.relative_to(shipped)).exists():
            write_safely(target, file.read_bytes())
    return copy
