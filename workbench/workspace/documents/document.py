"""One annotation in hand: its edits, their undoing, and their record for recovery."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from psygnal import Signal

from workbench.core.annotation import Annotation, Tier
from workbench.core.changes import Change, Edit, TierSplice, apply, change_from_json, replacement
from workbench.core.errors import FileError, PhonotopeError
from workbench.store.journal import Journal
from workbench.workflows.review.ledger import Runs
from workbench.workspace.documents.on_disk import OnDisk, Source, interpret, load


class Document:
    changed = Signal()
    """The annotation, or whether it is saved."""
    unprotected = Signal(FileError)
    """An edit was made, but could not be recorded for recovery."""

    def __init__(self, source: Source, on_disk: OnDisk) -> None:
        self.source = source
        self.on_disk = on_disk
        self.annotation = on_disk.annotation
        self.runs: Runs = ()
        """What models said of the recording, as its ledger has it."""
        self.undoable: list[Edit] = []
        self.redoable: list[Edit] = []
        self._run: object = None
        self._journal: Journal | None = None

    @property
    def is_unsaved(self) -> bool:
        return self.annotation != self.on_disk.annotation

    def edit(self, edit: Edit, run: object = None) -> None:
        """Make an edit. Those of one `run`, such as the letters of a label, are undone together."""
        if self.on_disk.problem and not self.is_unsaved:
            raise PhonotopeError(f"{self.on_disk.problem}. It is left as it is, so it cannot be edited.")
        self._do(edit, run)

    def replace_with(self, title: str, annotation: Annotation) -> None:
        self._do(Edit(title, replacement(self.annotation, annotation)))

    def _do(self, edit: Edit, run: object = None) -> None:
        annotation, inverse = apply(self.annotation, edit.changes)
        if annotation == self.annotation:
            return
        if run is not None and run == self._run:
            inverse += self.undoable.pop().changes
        self.undoable.append(Edit(edit.title, inverse))
        self.redoable.clear()
        self._become(annotation, edit, run)

    def undo(self) -> Sequence[Change]:
        return self._retrace(self.undoable, self.redoable)

    def redo(self) -> Sequence[Change]:
        return self._retrace(self.redoable, self.undoable)

    def _retrace(self, steps: list[Edit], way_back: list[Edit]) -> Sequence[Change]:
        if not steps:
            return []
        edit = steps.pop()
        annotation, inverse = apply(self.annotation, edit.changes)
        way_back.append(Edit(edit.title, inverse))
        self._become(annotation, edit)
        return edit.changes

    def _become(self, annotation: Annotation, edit: Edit, run: object = None) -> None:
        self.annotation, self._run = annotation, run
        if self._journal is None:
            base = None if self.on_disk.problem else self.on_disk.content
            self._journal = Journal({"source": list(map(str, self.source))}, base or b"")
            if not base:  # With no file to build on, the first record holds everything.
                edit = Edit(edit.title, replacement(interpret(None, self.source).annotation, annotation))
        try:
            self._journal.append(edit)
        except FileError as error:
            self.unprotected.emit(error)
        self.changed.emit()

    def saved(self, on_disk: OnDisk) -> None:
        """A save has finished. Edits made meanwhile remain unsaved, and in the journal."""
        self.on_disk, self._run = on_disk, None
        if not self.is_unsaved:
            self.discard_journal()
        self.changed.emit()

    def reload(self, on_disk: OnDisk) -> None:
        """Follow the file, in a step that can be undone."""
        if on_disk.annotation != self.annotation and not self.on_disk.problem:
            self.undoable.append(Edit("reload", replacement(on_disk.annotation, self.annotation)))
            self.redoable.clear()
        self.annotation = on_disk.annotation
        self.saved(on_disk)

    def take_added_tiers(self, on_disk: OnDisk) -> tuple[Tier, ...]:
        """If the file has only gained tiers at the bottom, as from a model, they join the unsaved edits."""
        known, present = self.on_disk.annotation, on_disk.annotation
        added = present.tiers[len(known.tiers) :]
        if not added or present == self.annotation or replace(known, tiers=known.tiers + added) != present:
            return ()
        end = len(self.annotation.tiers)
        self.on_disk = on_disk
        self._do(Edit("add tier", [TierSplice(end, end, added)]))
        return added

    def mark_missing(self, on_disk: OnDisk) -> None:
        """The file is gone, so all that we have is unsaved."""
        if not self.on_disk.problem:
            self.on_disk = replace(on_disk, style=self.on_disk.style)
            self._become(self.annotation, Edit("keep", []))

    def discard_journal(self) -> None:
        if self._journal:
            self._journal.discard()
            self._journal = None

    def release_journal(self) -> None:
        """Leave unsaved edits for the next start to offer."""
        if self._journal and self.is_unsaved:
            self._journal.release()
        else:
            self.discard_journal()

    @classmethod
    def recovered(cls, journal: Journal, records: list[Any]) -> Self:
        """Replay a journal. Its edits can be undone, and it goes on recording."""
        textgrid, sound, corpus, duration_s = journal.facts["source"]
        source = Source(Path(textgrid), Path(sound), Path(corpus), float(duration_s))
        document = cls(source, interpret(journal.base or None, source))
        present = load(source)
        is_ours = present.annotation == document.annotation
        for title, changes in records:
            document.annotation, inverse = apply(document.annotation, list(map(change_from_json, changes)))
            document.undoable.append(Edit(title, inverse))
            is_ours = is_ours or present.annotation == document.annotation
        # A file that holds none of our states was changed by another program, and saving will keep both.
        if is_ours:
            document.on_disk = present
        document._journal = journal
        return document
