"""Which panels each kind of work needs."""

from typing import NamedTuple


class Layout(NamedTuple):
    keys: str
    panels: tuple[str, ...]
    """By title. Of those that share a place, the last is in front."""


FIRST_VIEW = ("Corpus", "Jobs", "Point cloud", "Barcode")
LAYOUTS = {
    "Annotating": Layout("F7", ("Corpus", "IPA symbols")),
    "Exploring": Layout("F8", ("Corpus", "Spectral slice", "Point cloud", "Barcode", "Search", "Parameters")),
    "Training": Layout("F9", ("Corpus", "Jobs", "Review")),
}
