"""The open corpus and recording, and the parts that follow them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from psygnal import Signal

from workbench.analyses import worker
from workbench.analyses.shape import Shape
from workbench.analyses.spectra import Slice, spectral_slice
from workbench.analyses.tracks import VoiceSettings
from workbench.core.errors import FileError, Problem
from workbench.core.progress import Progress
from workbench.core.tokens import Recording, Span
from workbench.corpus.pairing import Corpus, find_corpus
from workbench.corpus.segments import speaker_of, token_tiers
from workbench.formats.audio import Sound, SoundFacts
from workbench.jobs.pool import WorkerPool
from workbench.workspace.background import Background, Latest, Post
from workbench.workspace.documents import on_disk
from workbench.workspace.documents.document import Document
from workbench.workspace.documents.shelf import Shelf
from workbench.workspace.editing.editor import Editor
from workbench.workspace.jobs import Jobs
from workbench.workspace.notices import Notices
from workbench.workspace.opened import Opened
from workbench.workspace.overlays import Overlays
from workbench.workspace.pictures import Pictures
from workbench.workspace.preferences import Settings
from workbench.workspace.probe import Probe
from workbench.workspace.view import View
from workbench.workspace.voices import Voices, read_voices

_SHAPE_TIMEOUT_S = 300
"""Enough to compile on a slow machine."""


class _Found(NamedTuple):
    corpus: Corpus
    voices: dict[str, VoiceSettings]
    problems: list[Problem]


class _Read(NamedTuple):
    facts: SoundFacts
    document: Document
    stamp: str | None
    problems: list[Problem]


def textgrid_of(recording: Recording) -> Path:
    """Where its TextGrid is, or will be."""
    return recording.annotation or recording.sound.with_suffix(".TextGrid")


class Workspace:
    corpus_opened = Signal()
    recording_opened = Signal()
    """Also when another channel is chosen, or nothing could be opened."""

    def __init__(self, post: Post) -> None:
        self.post = post
        self.corpus: Corpus | None = None
        self.chosen: Recording | None = None
        """The recording last asked for, which may not have opened yet, or at all."""
        self.opened: Opened | None = None
        self.notices = Notices()
        warn = self.notices.warn
        self.disk = Background(post)
        self.settings = Settings(self.disk, warn)
        self.voices = Voices(self.disk, warn)
        self.shelf = Shelf(self.disk, self.notices)
        self.jobs = Jobs(post, self.settings)
        self.view = View()
        self.editor = Editor(self.view)
        # Each has a worker of its own, so that it never waits behind a corpus job or the other.
        self.praat, self._topology = WorkerPool(1), WorkerPool(1, partial(worker.prepare, "cpu"))
        self.pictures = Pictures(post, self.view, self.settings, warn)
        self.overlays = Overlays(post, self.praat, self.view, self.settings, warn)
        self.shape = Probe(post, self._find_shape)
        self.slice = Probe(post, self._find_slice)
        self._finder, self._reader = Latest(post, warn), Latest(post, warn)
        self._is_warm = False
        for signal in (self.view.selected, self.voices.changed, self.settings.changed):
            signal.connect(self._follow_selection)

    @property
    def busy(self) -> bool:
        """Whether anything but a corpus job is still to arrive."""
        parts = self._finder, self._reader, self.disk, self.pictures, self.overlays, self.shape, self.slice
        return any(part.busy for part in parts)

    @property
    def speaker(self) -> str:
        tier = self.editor.tier
        return speaker_of(self.opened.recording, tier.name if tier else "") if self.opened else ""

    def open(self, path: Path | Callable[[], Path], first: Path | None = None) -> None:
        """Open a folder or a recording, and show the sound `first` or else the first one."""

        def find(progress: Progress) -> _Found:
            corpus, voices = (
                find_corpus((path if isinstance(path, Path) else path()).absolute(), progress),
                {},
            )
            try:
                voices = read_voices(corpus.folder)
            except FileError as error:
                progress.report(error.problem)
            return _Found(corpus, voices, progress.problems)

        def show(found: _Found) -> None:
            self.corpus, recordings = found.corpus, found.corpus.recordings
            self.voices.open(found.corpus.folder, found.voices)
            self.settings.change(last_folder=str(found.corpus.folder))
            self.corpus_opened.emit()
            self.notices.report(found.problems)
            self.show(next((each for each in recordings if each.sound == first), recordings[0]))

        self._finder.drop()
        self._finder.ask(find, show)

    def take_back(self, recovered: list[Document]) -> None:
        """Of several for one file, the others wait in their journals for the next start."""
        for document in recovered:
            if (in_hand := self.shelf.find(document.source.textgrid)) and in_hand.is_unsaved:
                document.release_journal()
            else:
                self.shelf.add(document)
        self.open(recovered[0].source.corpus, recovered[0].source.sound)
        self.notices.tell("Your edits are back. They are not saved yet.")

    def show(self, recording: Recording) -> None:
        assert self.corpus
        self.chosen = recording
        folder, textgrid = self.corpus.folder, textgrid_of(recording)
        in_hand = self.shelf.find(textgrid)

        def read(_: Progress) -> _Read | FileError:
            try:
                with Sound(recording.sound) as sound:
                    facts, problems = sound.facts, sound.problems
            except FileError as error:
                return error
            source, stamp = (
                on_disk.Source(textgrid, recording.sound, folder, facts.duration_s),
                on_disk.stamp_of(textgrid),
            )
            return _Read(
                facts, in_hand or Document(source, on_disk.load(source)), None if in_hand else stamp, problems
            )

        self._reader.drop()
        self._reader.ask(read, partial(self._show_read, recording))

    def _show_read(self, recording: Recording, read: _Read | FileError) -> None:
        if isinstance(read, FileError):
            self.editor.open(None)
            self._set_opened(None, (0, 1), None)
            self.notices.warn(read)
            return
        if (document := self.shelf.find(textgrid_of(recording))) is None:
            self.shelf.add(document := read.document, read.stamp)
        self.editor.open(document)
        annotation = document.annotation
        phones = token_tiers(annotation, None)
        extent = min(annotation.start, 0), max(annotation.end, read.facts.duration_s)
        self._set_opened(
            Opened(recording, read.facts), extent, annotation.tiers.index(phones[0]) if phones else 0
        )
        self.notices.report(read.problems)
        if document.on_disk.problem:
            self.notices.warn(document.on_disk.problem)
        self.shelf.check(document)
        if not self._is_warm:
            self._is_warm = True
            self._topology.submit(worker.warm_up, timeout_s=_SHAPE_TIMEOUT_S)

    def _set_opened(self, opened: Opened | None, extent: Span, tier: int | None) -> None:
        self.opened = opened
        self.slice.clear()
        self.pictures.open(opened)
        self.overlays.open(opened, self.voices.of(self.speaker))
        self.view.reset(extent, tier)
        self.editor.refresh()
        self.recording_opened.emit()

    def choose_channel(self, channel: int | None) -> None:
        if self.opened:
            self.opened = replace(self.opened, channel=channel)
            self.pictures.open(self.opened)
            self.pictures.refresh()
            self._follow_selection()
            self.recording_opened.emit()

    def step_recording(self, step: int) -> None:
        if self.corpus and self.chosen:
            recordings = self.corpus.recordings
            self.show(recordings[(recordings.index(self.chosen) + step) % len(recordings)])

    def check_disk(self) -> None:
        if self.editor.document:
            self.shelf.check(self.editor.document)

    def _follow_selection(self) -> None:
        self.overlays.open(self.opened, self.voices.of(self.speaker))
        self.overlays.refresh()
        if self.opened and self.view.has_selection:
            self.shape.follow(self.opened, self.view.selection)
        else:
            self.shape.clear()

    def _find_shape(self, opened: Opened, span: Span) -> Shape:
        arguments = opened.recording.sound, opened.channel, span
        return self._topology.call(worker.find_shape, *arguments, timeout_s=_SHAPE_TIMEOUT_S)

    def _find_slice(self, opened: Opened, span: Span) -> Slice:
        with opened.sound() as sound:
            return spectral_slice(sound, span, self.settings.current.window_ms / 1000)

    def close(self) -> None:
        """Stop all work. Unsaved edits stay in their journals."""
        pools, threads = (self.praat, self._topology), (self._finder, self._reader, self.disk)
        for part in (
            *pools,
            *threads,
            self.jobs,
            self.pictures,
            self.overlays,
            self.shape,
            self.slice,
            self.shelf,
        ):
            part.close()
