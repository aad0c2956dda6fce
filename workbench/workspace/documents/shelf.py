"""The documents in hand, kept in step with their files."""

from collections.abc import Callable
from pathlib import Path

from psygnal import Signal

from workbench.core.annotation import Annotation
from workbench.core.errors import FileError, PhonotopeError
from workbench.core.progress import Progress
from workbench.core.wording import counted, listed
from workbench.workflows.review.ledger import Runs, ledger_path, readable_runs
from workbench.workflows.review.withdrawing import Application
from workbench.workspace.background import Background
from workbench.workspace.documents.document import Document
from workbench.workspace.documents.on_disk import OnDisk, Saved, load, save, save_copy, stamp_of
from workbench.workspace.notices import Notices

_SAVED_DOCUMENTS_KEPT = 10
"""They are kept for their undo history."""


class Shelf:
    """Moving to another recording leaves unsaved edits here, so it needs no question."""

    changed = Signal()
    saved = Signal()
    predictions_changed = Signal()
    """A model was applied, or that was undone."""

    def __init__(self, disk: Background, notices: Notices) -> None:
        self.applications: list[Application] = []
        """Of models to whole corpora, which can be undone; latest last."""
        self._disk = disk
        self._notices = notices
        self._documents: dict[Path, Document] = {}
        self._stamps: dict[Document, str | None] = {}
        self._ledger_stamps: dict[Document, str] = {}
        self._saving: dict[Document, list[Callable[[], object]]] = {}

    @property
    def unsaved(self) -> list[Document]:
        return [document for document in self._documents.values() if document.is_unsaved]

    @property
    def unsaved_by_sound(self) -> dict[Path, Annotation]:
        return {document.source.sound: document.annotation for document in self.unsaved}

    @property
    def is_saving(self) -> bool:
        return bool(self._saving)

    def find(self, textgrid: Path) -> Document | None:
        return self._documents.get(textgrid)

    def add(self, document: Document, stamp: str | None = None) -> None:
        """Take a document in, and let go of those that hold nothing of value."""
        idle = [each for each in self._documents.values() if not each.is_unsaved and each not in self._saving]
        edited = [each for each in idle if each.undoable or each.redoable][-_SAVED_DOCUMENTS_KEPT:]
        for each in idle:
            if each not in edited or each.source.textgrid == document.source.textgrid:
                self.discard(each)
        self._documents[document.source.textgrid] = document
        self._stamps[document] = stamp
        document.changed.connect(self.changed.emit)
        document.unprotected.connect(self._warn_unprotected)
        self.changed.emit()

    def discard(self, document: Document) -> None:
        document.discard_journal()
        del self._documents[document.source.textgrid], self._stamps[document]
        self._ledger_stamps.pop(document, None)

    def _warn_unprotected(self, error: FileError) -> None:
        self._notices.warn(f"Save soon, as your edits would not outlast a crash. {error}")

    def save(self, document: Document, then: Callable[[], object] = lambda: None) -> None:
        """Save in the background, and call `then` only once the file holds the document."""
        if document in self._saving:
            self._saving[document].append(lambda: self.save(document, then))
            return
        if not document.is_unsaved:
            then()
            return
        path, annotation, known = document.source.textgrid, document.annotation, document.on_disk

        def succeed(saved: Saved) -> None:
            waiting = self._saving.pop(document)
            document.saved(saved.on_disk)
            self.saved.emit()
            self._notices.tell(f"Saved {path.name}")
            if saved.rival:
                self._notices.warn(
                    f"Another program had changed {path.name}, so both are kept: yours under that name,"
                    f" and the other beside it as {saved.rival.name}"
                )
            for follow_up in (then, *waiting):
                follow_up()

        def fail(error: PhonotopeError) -> None:
            del self._saving[document]
            self._notices.warn(
                f"Not saved: {error}. Your edits are still here; try again, or save a copy elsewhere."
            )

        self._saving[document] = []
        self._disk.run(lambda: save(path, annotation, known), succeed, fail)

    def save_all(self, then: Callable[[], object] = lambda: None) -> None:
        """Call `then` if every save succeeds."""
        waiting = {*self.unsaved, *self._saving}

        def one_done(document: Document) -> None:
            waiting.remove(document)
            if not waiting:
                then()

        if not waiting:
            then()
        for document in list(waiting):
            self.save(document, lambda done=document: one_done(done))  # type: ignore[misc]

    def after_saves(self, then: Callable[[], object]) -> None:
        """Call `then` when the saves under way have ended, well or not."""
        self._disk.run(lambda: None, lambda _: then(), self._notices.warn)

    def save_copy(self, document: Document, path: Path) -> None:
        annotation, style = document.annotation, document.on_disk.style
        self._disk.run(
            lambda: save_copy(path, annotation, style),
            lambda _: self._notices.tell(f"Saved a copy as {path}"),
            self._notices.warn,
        )

    def check(self, document: Document) -> None:
        """See whether another program has changed the file."""
        is_new = document not in self._ledger_stamps
        if document in self._stamps and (is_new or not self._disk.busy):
            self._check_textgrid(document)
            self._check_ledger(document)

    def follow_predictions(self) -> None:
        """Catch up with the TextGrids and ledgers that a model has changed, then announce it."""
        for document in self._documents.values():
            self._check_textgrid(document)
            self._check_ledger(document)
        self.after_saves(self.predictions_changed.emit)

    def warn_if_undone_alone(self, document: Document, before: Annotation) -> None:
        """After an undo, which may seem to have taken a model's predictions out of the whole corpus."""
        for application in reversed(self.applications):
            runs = [run for run in document.runs if run.model == application.model]
            had, has = (
                any(run.tier == tier.name and run.matches(tier) for run in runs for tier in state.tiers)
                for state in (before, document.annotation)
            )
            others = len(application.textgrids) - 1
            if had and not has and others and document.source.textgrid in application.textgrids:
                self._notices.warn(
                    "Undone in this recording only: the predictions remain in"
                    f" {counted(others, 'other TextGrid')}. Classify › Undo applying the model removes all."
                )
                return

    def _check_ledger(self, document: Document) -> None:
        textgrid, last_stamp = document.source.textgrid, self._ledger_stamps.setdefault(document, "")

        def look() -> tuple[str, Runs | None]:
            stamp = stamp_of(ledger_path(textgrid))
            return stamp, None if stamp == last_stamp else readable_runs(textgrid, Progress())

        def follow(found: tuple[str, Runs | None]) -> None:
            if document in self._stamps:
                self._ledger_stamps[document], runs = found
                if runs is not None:
                    document.runs = runs
                    document.changed.emit()

        self._disk.run(look, follow, self._notices.warn)

    def _check_textgrid(self, document: Document) -> None:
        last_stamp = self._stamps[document]

        def look() -> tuple[str, OnDisk | None]:
            stamp = stamp_of(document.source.textgrid)
            return stamp, None if stamp == last_stamp else load(document.source, document.on_disk)

        def follow(found: tuple[str, OnDisk | None]) -> None:
            if document in self._stamps and document not in self._saving:
                self._stamps[document], present = found
                if present and present.content != document.on_disk.content:
                    self._follow(document, present)

        self._disk.run(look, follow, self._notices.warn)

    def _follow(self, document: Document, present: OnDisk) -> None:
        name = document.source.textgrid.name
        if present.problem:
            self._notices.warn(f"{present.problem}. What you see is the file as it was before.")
        elif present.content is None:
            document.mark_missing(present)
            self._notices.warn(f"{name} was moved or deleted. Save to put it back.")
        elif document.is_unsaved and (added := document.take_added_tiers(present)):
            self._notices.tell(
                f"{name} gained {listed([tier.name for tier in added])}; your edits are still unsaved"
            )
        elif document.is_unsaved and present.annotation != document.annotation:
            self._notices.warn(
                f"Another program changed {name} while you have unsaved edits. Saving keeps both."
            )
        else:
            document.reload(present)
            self._notices.tell(f"Reloaded {name}, as its file has changed")

    def close(self) -> None:
        for document in self._documents.values():
            document.release_journal()
