"""The search on show, and the jobs that act on its hits."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from pathlib import Path

import numpy as np
from psygnal import Signal

from workbench.core.annotation import Annotation
from workbench.core.errors import PhonotopeError
from workbench.core.progress import Progress
from workbench.core.tokens import Token
from workbench.core.wording import counted
from workbench.corpus.index import Index
from workbench.corpus.query import Query
from workbench.corpus.search import Hits, hint_for_no_hits, search
from workbench.workflows.tokens.relabelling import Relabelled, relabel
from workbench.workflows.tokens.searching import open_index
from workbench.workspace.background import Background, Latest, Post
from workbench.workspace.corpus.catalogue import Catalogue
from workbench.workspace.documents.shelf import Shelf
from workbench.workspace.jobs import Jobs

_summary = attrgetter("summary")


def with_edits(index: Index, edited: dict[Path, Annotation]) -> Index:
    """As if the annotations of these sounds were saved."""
    recordings = (recording for recording, _ in index.indexed if recording.sound in edited) if edited else ()
    return index.with_annotations({each.name: edited[each.sound] for each in recordings})


class Searcher:
    """A hit stays on the list when it is corrected, and shows its new times and label once they are saved."""

    changed = Signal()

    def __init__(self, post: Post, catalogue: Catalogue, shelf: Shelf, jobs: Jobs) -> None:
        self.hits: Hits | None = None
        self.remark = ""
        """Why there are no hits."""
        self.relabellings: list[Relabelled] = []
        """Those that can be undone, latest last."""
        self.relabelled_last = False
        """Whether no edit has come since."""
        self._catalogue, self._shelf, self._jobs = catalogue, shelf, jobs
        self._thread, self._actions = Latest(post, self._fail), Background(post)
        self._order: tuple[str, bool] | None = None
        self._unfinished: Query | None = None
        """One that was asked before the index was ready."""
        self._followed: Index | None = None
        self._with_edits: tuple[object, Index] | None = None
        catalogue.indexed.connect(self._follow_index)
        shelf.changed.connect(self._note_edit)

    @property
    def busy(self) -> bool:
        return self._thread.busy or self._actions.busy

    def clear(self) -> None:
        self._thread.drop()
        self._unfinished = self._with_edits = None
        self.relabelled_last = False
        self._show(None)

    def search(self, query: Query) -> None:
        """Unsaved edits count. While the index is being made, the search is repeated as it grows."""
        self._unfinished = query if not self._catalogue.is_whole or self._catalogue.busy else None
        order = self._order

        def find(index: Index) -> Hits:
            hits = search(index, query)
            return hits.sorted_by(order[0], descending=order[1]) if order else hits

        self._ask(find)

    def _ask(self, find: Callable[[Index], Hits]) -> None:
        if (index := self._catalogue.index) is None:
            self._show(None, "Indexing the corpus…")
            return
        self._followed, edited = index, self._shelf.unsaved_by_sound

        def work(_: Progress) -> tuple[Hits, str]:
            if self._with_edits is None or self._with_edits[0] != (index, edited):
                self._with_edits = (index, edited), with_edits(index, edited).prepared()
            hits = find(self._with_edits[1])
            return hits, "" if hits else hint_for_no_hits(hits.index, hits.query)

        self._thread.ask(work, lambda found: self._show(*found))

    def _follow_index(self) -> None:
        is_whole = self._catalogue.is_whole
        if self._thread.busy or self._catalogue.index is self._followed:
            return
        if self._unfinished and not (
            self.hits and is_whole and len(self.hits.index.indexed) == len(self.hits.index.corpus.recordings)
        ):
            self.search(self._unfinished)
        elif self.hits and is_whole:
            self._unfinished = None
            self._ask(self.hits.carried_to)

    def sort(self, column: str, descending: bool) -> None:
        self._order = column, descending
        if hits := self.hits:
            self._thread.ask(lambda _: hits.sorted_by(column, descending=descending), self._show)

    def leave_out(self, row: int) -> None:
        if self.hits:
            self._thread.drop()
            self._unfinished = None
            self._show(self.hits.taking(np.arange(len(self.hits)) != row))

    def _fail(self, error: PhonotopeError) -> None:
        self._show(None, str(error))

    def _show(self, hits: Hits | None, remark: str = "") -> None:
        self.hits, self.remark = hits, remark
        self.changed.emit()
        if self._catalogue.index:
            self._follow_index()

    def with_saved_hits(self, then: Callable[[Hits, list[Token]], object]) -> None:
        """The hits as their files have them at this moment, which the list may not show yet."""

        def read(shown: Hits) -> tuple[Hits, list[Token]]:
            hits = shown.carried_to(open_index(shown.index.corpus.path, Progress()))
            if not hits:
                raise PhonotopeError("None of the hits is in the saved files.")
            return hits, hits.tokens()

        if self.hits:
            self._actions.run(partial(read, self.hits), lambda found: then(*found), self._fail)

    def _note_edit(self) -> None:
        self.relabelled_last = self.relabelled_last and not self._shelf.unsaved

    def relabel(self, tokens: list[Token], label: str) -> None:
        self.relabellings.append(done := Relabelled())
        self.relabelled_last = True
        changes = [(token, label) for token in tokens]
        self._jobs.start(
            f"Relabel as '{label}'", lambda _, progress: relabel(changes, done, progress), _summary
        )

    def undo_relabelling(self) -> None:
        """If it is stopped halfway, it can be asked for again."""
        latest, self.relabelled_last = self.relabellings[-1], False

        def forget(_: Relabelled) -> None:
            self.relabellings = [each for each in self.relabellings if each is not latest]

        def work(_: object, progress: Progress) -> Relabelled:
            return relabel(latest.undo, Relabelled(), progress)

        self._jobs.start("Undo relabelling", work, _summary, forget)

    def export_clips(self, tokens: list[Token], folder: Path) -> None:
        from workbench.workflows.tokens.clips import export_clips

        self._jobs.start(
            "Export clips",
            lambda _, progress: export_clips(tokens, folder, progress),
            lambda count: f"Wrote {counted(count, 'clip')} to {folder}",
            folder=folder,
        )

    def export_table(self, hits: Hits, path: Path) -> None:
        from workbench.workflows.tokens.hit_table import export_hits

        self._jobs.start(
            "Export hits", lambda *_: export_hits(hits, path), lambda _: f"Wrote {path}", folder=path.parent
        )

    def close(self) -> None:
        self._thread.close()
        self._actions.close()
