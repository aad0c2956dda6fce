"""Working through the review queue. Each decision is an edit of the recording's TextGrid, saved at once."""

from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from psygnal import Signal

from workbench.core.annotation import Annotation, Tier
from workbench.core.changes import Edit
from workbench.core.errors import PhonotopeError, Problem
from workbench.core.progress import Progress
from workbench.core.wording import counted
from workbench.corpus.roles import speaker_and_role
from workbench.workflows.classifiers.model import Model
from workbench.workflows.classifiers.model_file import save_model
from workbench.workflows.compute import Compute
from workbench.workflows.review.decisions import SKIPPED, Decisions, deciding
from workbench.workflows.review.ledger import Run
from workbench.workflows.review.queue import LISTINGS, Entry, open_queue, read_entries, tally
from workbench.workflows.review.retraining import retrain
from workbench.workflows.review.table import write_queue
from workbench.workspace.background import Latest
from workbench.workspace.classifying.applying import start_annotating
from workbench.workspace.documents.document import Document
from workbench.workspace.jobs import Job
from workbench.workspace.workspace import Workspace


class _Step(NamedTuple):
    entry: Entry
    earlier: str


class Reviewer:
    listed = Signal()
    """The rows are others, or are being read."""
    decided = Signal()
    """Only their decisions have changed."""

    def __init__(self, workspace: Workspace) -> None:
        self.rows: list[Entry] = []
        self.tasks: list[str] = []
        self.task, self.listing = "", next(iter(LISTINGS))
        self.counts: Counter[str] = Counter()
        self.is_reading = False
        self.is_stale = True
        """Whether the predictions may have changed since they were read."""
        self._workspace = workspace
        self._entries: list[Entry] = []
        self._is_writing = False
        self._by_sound: dict[Path, list[Entry]] = {}
        self._steps: list[_Step] = []
        # Not a job, so that the queue opens while a model trains.
        self._reader = workspace.adopt(Latest(workspace.post, self._fail))
        self._followed: object = None
        workspace.corpus_opened.connect(self._forget)
        workspace.editor.changed.connect(self._follow_edits)
        workspace.shelf.predictions_changed.connect(self._forget)

    @property
    def last_decided(self) -> Entry | None:
        """What `take_back` would undo."""
        return self._steps[-1].entry if self._steps else None

    @property
    def run(self) -> Run:
        """One that tells how the task on show was modelled."""
        own = (entry.run for entry in self._entries if entry.run.task.name == self.task)
        return max(own, key=lambda run: bool(run.recipe))

    def read(self) -> None:
        """Unsaved predictions and decisions count."""
        workspace = self._workspace
        if (corpus := workspace.corpus) is None:
            return
        in_hand = {each.source.textgrid: each.annotation for each in workspace.shelf.unsaved}

        def work(progress: Progress) -> tuple[list[Entry], list[Problem]]:
            return read_entries(corpus.recordings, progress, in_hand), progress.problems

        def receive(found: tuple[list[Entry], list[Problem]]) -> None:
            self.is_reading = False
            workspace.notices.report(found[1])
            self._adopt(found[0])

        self.is_stale, self.is_reading = False, True
        self._reader.drop()
        self._reader.ask(work, receive)
        self._adopt([])

    def _forget(self) -> None:
        self._reader.drop()
        self.is_stale, self.is_reading = True, False
        self._adopt([])

    def _fail(self, error: PhonotopeError) -> None:
        self.is_reading = False
        self._workspace.notices.warn(error)
        self.listed.emit()

    def _adopt(self, entries: list[Entry]) -> None:
        self._entries, self._steps, self._followed = entries, [], None
        self._by_sound = {
            recording.sound: list(own) for recording, own in groupby(entries, attrgetter("recording"))
        }
        self.tasks = list(dict.fromkeys(entry.run.task.name for entry in entries))
        self.show(self.task if self.task in self.tasks or not entries else self.tasks[-1], self.listing)

    def show(self, task: str, listing: str) -> None:
        entries = self._entries
        self.task, self.listing, self.rows = task, listing, []

        def order() -> tuple[list[Entry], Counter[str]]:
            own = [entry for entry in entries if entry.run.task.name == task]
            return LISTINGS[listing].of(own), Counter(map(tally, own))

        def receive(ordered: tuple[list[Entry], Counter[str]]) -> None:
            if entries is self._entries and (task, listing) == (self.task, self.listing):
                self.rows, self.counts = ordered
                self.listed.emit()

        if entries:
            self._workspace.disk.run(order, receive, self._workspace.notices.warn)
        self.listed.emit()

    def go_to(self, entry: Entry, then: Callable[[], object] = lambda: None) -> None:
        self._workspace.go_to(entry.recording, entry.run.tier, entry.span, then)

    def decide(self, entry: Entry, decision: str) -> bool:
        """Returns False, and does nothing, while the token's recording is not on show."""
        document = self._workspace.editor.document
        if not document or document.source.sound != entry.recording.sound:
            return False
        step = _Step(entry, entry.decision)
        if decision != SKIPPED or not entry.is_decided:
            self._write(document, entry, decision)
        self._steps.append(step)
        self.decided.emit()
        return True

    def take_back(self, then: Callable[[Entry], object]) -> None:
        """Undo the last decision, in whichever recording it was."""

        def revert() -> None:
            if (document := self._workspace.editor.document) and self._steps and self._steps[-1] is step:
                self._write(document, *self._steps.pop())
                self.decided.emit()
                then(step.entry)

        if self._steps:
            self.go_to((step := self._steps[-1]).entry, revert)

    def _write(self, document: Document, entry: Entry, decision: str) -> None:
        # The edit is known here, so the recording's other entries need not be read again.
        self._is_writing = True
        try:
            document.edit(Edit("review", deciding(document.annotation, entry.run, entry.span, decision)))
        finally:
            self._is_writing = False
        self._note(entry, decision)
        self._followed = _review_state(document)
        if _own_tiers(document.annotation) == _own_tiers(document.on_disk.annotation):
            self._workspace.shelf.save(document)
        else:
            self._workspace.notices.tell(
                f"{document.source.textgrid.name} has other unsaved edits, so the decision waits with them."
            )

    def _note(self, entry: Entry, decision: str) -> None:
        is_counted = entry.run.task.name == self.task
        self.counts[tally(entry)] -= is_counted
        entry.decision = decision
        self.counts[tally(entry)] += is_counted

    def _follow_edits(self) -> None:
        """A decision may also be typed on a tier, undone in the editor or made in Praat."""
        document = self._workspace.editor.document
        if self._is_writing or not document or not (entries := self._by_sound.get(document.source.sound)):
            return
        if (seen := _review_state(document)) == self._followed:
            return
        self._followed = seen
        decisions = cache(partial(Decisions, document.annotation, document.runs))
        for entry in entries:
            if (decision := decisions(entry.run.reviewed_name).at(entry.span)) != entry.decision:
                self._note(entry, decision)
        self.decided.emit()

    def start_retraining(self, run: Run, path: Path) -> Job:
        """Train a model like the one behind a run, save it and apply it to the corpus."""
        workspace = self._workspace
        assert workspace.corpus
        corpus = workspace.corpus.path

        def work(compute: Compute, progress: Progress) -> tuple[Model, str]:
            model, remark = retrain(run, corpus, compute, progress)
            save_model(model, path)
            return model, remark

        return workspace.jobs.start(
            f"Retrain '{run.task.name}'",
            work,
            lambda made: f"Saved as {path.name}: {made[0].validation.headline}. {made[1]}",
            lambda made: start_annotating(workspace, made[0], None, run.every_interval, corpus=corpus),
        )


def start_exporting_decisions(workspace: Workspace, table: Path) -> Job:
    """Every prediction in the saved files, with its confidence and what the user decided."""
    assert workspace.corpus
    corpus = workspace.corpus.path

    def work(_: Compute, progress: Progress) -> str:
        entries = LISTINGS["all"].of(open_queue(corpus, None, progress))
        write_queue(entries, table)
        return f"Wrote {counted(len(entries), 'prediction')} to {table}"

    return workspace.jobs.start("Export the predictions", work, str, folder=table.parent)


def is_of_review(tier: Tier) -> bool:
    return speaker_and_role(tier.name)[1].startswith(("predicted ", "reviewed "))


def _review_state(document: Document) -> object:
    """Changes whenever a decision may have."""
    return document, document.runs, list(filter(is_of_review, document.annotation.tiers))


def _own_tiers(annotation: Annotation) -> list[Tier]:
    return [tier for tier in annotation.tiers if not is_of_review(tier)]
