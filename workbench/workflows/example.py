"""The example corpus that ships with the program."""

from pathlib import Path

from workbench.core.folders import data_folder
from workbench.core.resources import resource
from workbench.core.tokens import Recording
from workbench.corpus.pairing import Corpus
from workbench.store.safe_write import write_safely

FIRST_STRETCH = (3.28, 4.26)
FIRST_PHONE = (3.36, 3.46)
"""The example opens on "made still more", with its first [m] selected."""


def example_folder() -> Path:
    return data_folder() / "Example corpus"


def first_recording(corpus: Corpus) -> Recording | None:
    """The one that the example opens on, or None for any other corpus."""
    recordings = corpus.recordings if corpus.path == example_folder().absolute() else ()
    return next((each for each in recordings if each.name == "austen/austen-4.flac"), None)


def example_corpus() -> Path:
    """The user's own copy, which they may change. Only files that it lacks are copied in."""
    shipped, copy = resource("example"), example_folder()
    for file in shipped.rglob("*.*"):
        if not (target := copy / file.relative_to(shipped)).exists():
            write_safely(target, file.read_bytes())
    return copy
