"""Opening, searching and measuring a corpus."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from workbench.api.calling import Location, as_names, as_path, reporting
from workbench.api.classifying import Classifying
from workbench.api.exploring import Exploring
from workbench.api.labelling import Labelling
from workbench.core.progress import Progress
from workbench.corpus.query import Query
from workbench.corpus.search import search
from workbench.workflows.measures.table import MeasureSettings, measure_frame
from workbench.workflows.tokens.describing import describe_corpus
from workbench.workflows.tokens.hit_table import hit_columns
from workbench.workflows.tokens.searching import check_corpus, open_index, saved_query, unread_files

_DEFAULTS = MeasureSettings()


def open_corpus(
    path: Location,
    *,
    jobs: int | None = None,
    device: str = "auto",
    scheduler: str | None = None,
    download: bool = False,
) -> "Corpus":
    """Open a folder, or one recording. The options are those of the commands."""
    corpus = Corpus(as_path(path).absolute(), jobs, device, scheduler, download)
    with reporting() as progress:
        progress.report(*unread_files(open_index(corpus.path, progress)))
    return corpus


class Corpus(Labelling, Classifying, Exploring):
    """Each call sees the files as they are then."""

    def speakers(self) -> pd.DataFrame:
        """One row for each speaker, with their metadata."""
        rows = describe_corpus(self._index())["speakers"]
        return pd.DataFrame(
            [row | {f"speaker_{name}": value for name, value in row["metadata"].items()} for row in rows]
        ).drop(columns="metadata")

    def check(self) -> pd.DataFrame:
        """One row for each finding of `phonotope check`."""
        rows = [
            (each.kind, str(each.path), each.tier, *(each.span or (None, None)), each.text)
            for each in check_corpus(self.path, Progress())
        ]
        return pd.DataFrame(rows, columns=["kind", "file", "tier", "start_s", "end_s", "text"])

    def search(self, label: str = "", *, saved: str | None = None, **conditions: Any) -> pd.DataFrame:
        """One row for each hit.

        Args:
            label: Labels with spaces between them, a `/regular expression/` or a `[phonetic class]`.
            saved: The name of a saved query to start from.
            conditions: Any of `previous`, `following`, `word`, `speaker`, `min_ms`, `max_ms` and `tier`.
        """
        index = self._index()
        start = Query() if saved is None else saved_query(index, saved)
        return pd.DataFrame(
            hit_columns(search(index, replace(start, label=label or start.label, **conditions)))
        )

    def measure(
        self,
        hits: pd.DataFrame | None = None,
        *,
        groups: str | Sequence[str] = _DEFAULTS.groups,
        points: Sequence[int] = _DEFAULTS.points,
    ) -> pd.DataFrame:
        """The table of `phonotope measure`, for any rows of a search or else for every phone."""
        hits = self.search("[vowel, consonant]") if hits is None else hits
        tokens, settings = self._tokens(hits), MeasureSettings(as_names(groups), tuple(points))
        folder = self.path if self.path.is_dir() else self.path.parent
        order = sorted(
            range(len(tokens)),
            key=lambda row: (tokens[row].recording.name, tokens[row].channel or 0, tokens[row].start_s),
        )
        with self._job() as (compute, progress):
            frame = measure_frame([tokens[row] for row in order], folder, settings, compute, progress)
        return frame.set_axis(order).sort_index().set_axis(hits.index)
