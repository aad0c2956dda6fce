"""The open corpus and recording, and the parts that follow them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Protocol, TypeVar

from psygnal import Signal

from workbench.analyses.spectra import Slice, spectral_slice
from workbench.core.tokens import Recording, Span
from workbench.corpus.pairing import Corpus, textgrid_of
from workbench.corpus.roles import find_tiers, phone_tier_names, speaker_of
from workbench.phonology.tasks import Task
from workbench.workflows.example import FIRST_PHONE, FIRST_STRETCH, first_recording
from workbench.workspace.background import Background, Latest, Post
from workbench.workspace.corpus.catalogue import Catalogue, Listing
from workbench.workspace.corpus.searching import Searcher
from workbench.workspace.documents.document import Document
from workbench.workspace.documents.shelf import Shelf
from workbench.workspace.editing.editor import Editor
from workbench.workspace.jobs import Jobs
from workbench.workspace.notices import Notices
from workbench.workspace.own_worker import OwnWorker
from workbench.workspace.preferences import Settings
from workbench.workspace.probe import SpanProbe
from workbench.workspace.recording.opened import Opened
from workbench.workspace.recording.overlays import Overlays
from workbench.workspace.recording.periodicity import Periodicity
from workbench.workspace.recording.pictures import Pictures
from workbench.workspace.recording.reading import Read, read_recording
from workbench.workspace.recording.view import View
from workbench.workspace.shapes.following import ShapeProbe
from workbench.workspace.shapes.marks import ShapeMarks


class _Worker(Protocol):
    @property
    def busy(self) -> bool: ...

    def close(self) -> None: ...


_Part = TypeVar("_Part", bound=_Worker)


class Workspace:
    corpus_opened = Signal()
    recording_opened = Signal()
    """Also when another channel is chosen, or nothing could be opened."""
    look_inside_asked = Signal(object)
    """By a wizard, with the model that it has trained."""
    closing = Signal()

    def __init__(self, post: Post) -> None:
        self.post = post
        self.chosen: Recording | None = None
        """The recording last asked for, which may not have opened yet, or at all."""
        self.opened: Opened | None = None
        self.last_task: Task | None = None
        """The one last chosen for this corpus, from which other wizards start."""
        self._parts: list[_Worker] = []
        self.notices = Notices()
        warn = self.notices.warn
        self.disk = Background(post)
        self.settings = Settings(self.disk, warn)
        self.catalogue = Catalogue(post, self.disk, self.notices)
        self.shelf = Shelf(self.disk, self.notices)
        self.jobs = Jobs(post, self.settings)
        self.searcher = Searcher(post, self.catalogue, self.shelf, self.jobs)
        self.view = View()
        self.editor = Editor(self.view)
        self.praat = OwnWorker()
        self.shape = self.adopt(ShapeProbe(post))
        self.marks = ShapeMarks(post, self.shape)
        self.periodicity = Periodicity(post, self.view, self.settings)
        self.pictures = self.adopt(Pictures(post, self.view, self.settings, warn))
        self.overlays = self.adopt(Overlays(post, self.praat, self.view, self.settings, warn))
        self.slice = self.adopt(SpanProbe(post, self._find_slice))
        self._reader = Latest(post, warn)
        self._parts += self.marks.loop, self.catalogue, self.searcher, self._reader
        self._is_warm = False
        self._warnings: list[str] = []
        self._speakers_channel: int | None = None
        for signal in (
            self.view.selected,
            self.settings.changed,
            self.catalogue.settings_changed,
            self.catalogue.indexed,
        ):
            signal.connect(self._follow_selection)
        self.catalogue.relisted.connect(self._follow_listing)
        self.pictures.changed.connect(self.warm_up)
        self.shelf.saved.connect(self.catalogue.look_again)
        self.jobs.ended.connect(self.catalogue.look_again)

    @property
    def corpus(self) -> Corpus | None:
        return self.catalogue.listing.corpus if self.catalogue.listing else None

    @property
    def busy(self) -> bool:
        """Whether anything but a corpus job is still to arrive."""
        return any(part.busy for part in (*self._parts, self.periodicity, self.disk))

    @property
    def is_opening(self) -> bool:
        """Whether a recording is on its way."""
        return self._reader.busy

    def adopt(self, part: _Part) -> _Part:
        """Count a part with a thread of its own towards `busy`, and close it with the rest."""
        self._parts.append(part)
        return part

    @property
    def speaker(self) -> str:
        tier = self.editor.tier
        return speaker_of(self.opened.recording, tier.name if tier else "") if self.opened else ""

    def open(self, path: Path | Callable[[], Path], first: Path | None = None) -> None:
        """Open a folder or a recording, and show the sound `first` or else the first one."""

        def show(listing: Listing) -> None:
            recordings = listing.corpus.recordings
            self.settings.change(last_folder=str(listing.corpus.folder))
            self.last_task = None
            self.searcher.clear()
            self.corpus_opened.emit()
            self.notices.report(listing.problems)
            if first is None and (example := first_recording(listing.corpus)):
                self.go_to(example, "phones", FIRST_PHONE, partial(self.view.show, *FIRST_STRETCH))
            else:
                self.show(next((each for each in recordings if each.sound == first), recordings[0]))

        self.catalogue.open((lambda: path) if isinstance(path, Path) else path, show)

    def take_back(self, recovered: list[Document]) -> None:
        """Of several for one file, the others wait in their journals for the next start."""
        for document in recovered:
            if (in_hand := self.shelf.find(document.source.textgrid)) and in_hand.is_unsaved:
                document.release_journal()
            else:
                self.shelf.add(document)
        self.open(recovered[0].source.corpus, recovered[0].source.sound)
        self.notices.tell("Your edits are back. They are not saved yet.")

    def show(self, recording: Recording, then: Callable[[], object] = lambda: None) -> None:
        assert self.corpus
        self.chosen, folder, in_hand = recording, self.corpus.folder, self.shelf.find(textgrid_of(recording))

        def receive(read: Read) -> None:
            self._show_read(recording, read)
            self.catalogue.start_indexing()
            if self.opened:
                then()

        self._reader.drop()
        self._reader.ask(lambda _: read_recording(recording, folder, in_hand), receive)

    def go_to(
        self,
        recording: Recording,
        tier: str | None,
        span: Span | None,
        then: Callable[[], object] = lambda: None,
    ) -> None:
        """Select a place in any recording, with a little around it in view."""

        def select() -> None:
            names = [each.name for each in self.editor.annotation.tiers]
            if span:
                self.editor.hidden.discard(tier or "")
                self.view.select(*span, names.index(tier) if tier in names else None)
                self.view.frame_selection()
                self.editor.refresh()
            then()

        if self.opened and self.opened.recording.sound == recording.sound and not self._reader.busy:
            select()
        else:
            self.show(self._listed(recording) or recording, select)

    def _show_read(self, recording: Recording, read: Read) -> None:
        for warning in self._warnings:
            self.notices.withdrawn.emit(warning)
        document = read.document and self.shelf.find(textgrid_of(recording))
        if read.document and not document:
            self.shelf.add(document := read.document, read.stamp)
        self.editor.open(document)
        annotation = self.editor.annotation
        self.opened, self._speakers_channel = read.facts and Opened(recording, read.facts), None
        self.slice.clear()
        self.pictures.open(self.opened)
        extent = min(annotation.start, 0), max(annotation.end, read.facts.duration_s if read.facts else 0)
        self.view.reset(
            extent,
            min(find_tiers(annotation.tiers, phone_tier_names(self.catalogue.settings)).values(), default=0),
        )
        self.editor.refresh()
        self.recording_opened.emit()

        self._warnings = [*read.warnings, *filter(None, [document.on_disk.problem if document else ""])]
        for warning in self._warnings:
            self.notices.warn(warning)
        self.check_disk()

    def warm_up(self) -> None:
        """Start the shapes' worker, unless that would hold up a recording's first pictures."""
        if not (self._is_warm or self.pictures.busy):
            self._is_warm = True
            self.shape.warm_up()

    def _listed(self, recording: Recording) -> Recording | None:
        return (
            next((each for each in self.corpus.recordings if each.name == recording.name), None)
            if self.corpus
            else None
        )

    def _follow_listing(self) -> None:
        """The recording on show may have got an annotation from outside."""
        if self.chosen and (listed := self._listed(self.chosen)) and listed != self.chosen:
            self.chosen, document = listed, self.editor.document
            is_shown = document and document.source.textgrid == listed.annotation
            if listed.annotation and not is_shown and not (document and document.is_unsaved):
                if document:
                    self.editor.open(None)
                    self.shelf.discard(document)
                self.show(listed)

    def choose_channel(self, channel: int | None) -> None:
        if self.opened:
            self.opened = replace(self.opened, channel=channel)
            self.pictures.open(self.opened)
            self.pictures.refresh()
            self._follow_selection()
            self.recording_opened.emit()

    def step_recording(self, step: int) -> None:
        if self.corpus and self.chosen:
            names = [each.name for each in self.corpus.recordings]
            place = names.index(self.chosen.name) + step if self.chosen.name in names else 0
            self.show(self.corpus.recordings[place % len(names)])

    def check_disk(self) -> None:
        if self.editor.document:
            self.shelf.check(self.editor.document)
        self.catalogue.look_if_due()

    def _follow_selection(self) -> None:
        self._follow_speaker()
        self.overlays.open(self.opened, self.catalogue.voice_of(self.speaker))
        self.overlays.refresh()
        self.periodicity.open(self.opened)
        self.shape.follow(self.opened, self.view.selection)

    def _follow_speaker(self) -> None:
        """Going to the tier of a speaker who has a channel of their own chooses that channel."""
        if self.opened and (index := self.catalogue.index):
            channel = index.channel_of(self.opened.recording, self.speaker)
            if channel != self._speakers_channel:
                self._speakers_channel = channel
                self.choose_channel(channel)

    def _find_slice(self, opened: Opened, span: Span) -> Slice:
        with opened.sound() as sound:
            return spectral_slice(sound, span, self.settings.current.window_ms / 1000)

    def close(self) -> None:
        """Stop all work. Unsaved edits stay in their journals."""
        self.closing.emit()
        self.praat.close()
        self.periodicity.close()
        self.jobs.close()
        for part in (*self._parts, self.disk):
            part.close()
        self.shelf.close()
