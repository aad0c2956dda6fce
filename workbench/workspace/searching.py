"""The search on show, and the jobs that act on its hits."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from psygnal import Signal

from workbench.core.errors import PhonotopeError
from workbench.core.progress import Progress
from workbench.core.wording import counted
from workbench.corpus.index import Index
from workbench.corpus.query import Query
from workbench.corpus.search import Hits, search
from workbench.workflows.relabelling import Relabel, Relabelled, relabel
from workbench.workflows.searching import export_clips, export_hits
from workbench.workspace.background import Latest, Post
from workbench.workspace.catalogue import Catalogue
from workbench.workspace.documents.shelf import Shelf
from workbench.workspace.jobs import Jobs


class Searcher:
    """The hits stay as they are while the user works through them, even those that are edited."""

    changed = Signal()

    def __init__(self, post: Post, catalogue: Catalogue, shelf: Shelf, jobs: Jobs) -> None:
        self.hits: Hits | None = None
        self.obstacle = ""
        self.relabellings: list[Relabelled] = []
        """Those that can be undone, latest last."""
        self._catalogue, self._shelf, self._jobs = catalogue, shelf, jobs
        self._thread = Latest(post, self._fail)
        self._query: Query | None = None
        self._order: tuple[str, bool] | None = None
        self._awaits_index = False
        self._with_edits: tuple[object, Index] | None = None
        catalogue.indexed.connect(self._follow_index)

    @property
    def busy(self) -> bool:
        return self._thread.busy

    def clear(self) -> None:
        self._thread.drop()
        self._query = self._with_edits = None
        self._show(None)

    def search(self, query: Query) -> None:
        """Unsaved edits count. While the index is being made, the search is repeated as it grows."""
        self._query, self._awaits_index = query, not self._catalogue.is_whole or self._catalogue.busy
        if (index := self._catalogue.index) is None:
            self._show(None, "Indexing the corpus…")
            return
        order, edited = self._order, {each.source.sound: each.annotation for each in self._shelf.unsaved}

        def work(_: Progress) -> Hits:
            if self._with_edits is None or self._with_edits[0] != (index, edited):
                by_name = {
                    each.name: edited[each.sound]
                    for each, _ in index.indexed
                    if edited and each.sound in edited
                }
                self._with_edits = (index, edited), index.with_annotations(by_name).prepared()
            hits = search(self._with_edits[1], query)
            return hits.sorted_by(order[0], descending=order[1]) if order else hits

        self._thread.ask(work, self._show)

    def _follow_index(self) -> None:
        if self._awaits_index and self._query:
            self.search(self._query)
            self._awaits_index = not self._catalogue.is_whole

    def sort(self, column: str, descending: bool) -> None:
        self._order = column, descending
        if hits := self.hits:
            self._thread.ask(lambda _: hits.sorted_by(column, descending=descending), self._show)

    def leave_out(self, row: int) -> None:
        if self.hits:
            self._awaits_index = False
            self._show(self.hits.taking(np.arange(len(self.hits)) != row))

    def _fail(self, error: PhonotopeError) -> None:
        self._show(None, str(error))

    def _show(self, hits: Hits | None, obstacle: str = "") -> None:
        self.hits, self.obstacle = hits, obstacle
        self.changed.emit()

    def relabel(self, hits: Hits, label: str) -> None:
        self.relabellings.append(done := Relabelled())
        self._start_relabelling(
            f"Relabel as '{label}'", lambda: [(token, label) for token in hits.tokens()], done
        )

    def undo_relabelling(self) -> None:
        earlier = self.relabellings.pop()
        self._start_relabelling("Undo relabelling", lambda: earlier.undo, Relabelled())

    def _start_relabelling(self, title: str, changes: Callable[[], list[Relabel]], done: Relabelled) -> None:
        self._awaits_index = True
        self._jobs.start(
            title, lambda _, progress: relabel(changes(), done, progress), lambda _: done.summary
        )

    def export_clips(self, hits: Hits, folder: Path) -> None:
        self._jobs.start(
            "Export clips",
            lambda _, progress: export_clips(hits.tokens(), folder, progress),
            lambda count: f"Wrote {counted(count, 'clip')} to {folder}",
        )

    def export_table(self, hits: Hits, path: Path) -> None:
        self._jobs.start("Export hits", lambda *_: export_hits(hits, path), lambda _: f"Wrote {path}")

    def close(self) -> None:
        self._thread.close()
