"""The open corpus, its settings and its index, kept in step with the folder."""

import time
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from psygnal import Signal

from workbench.analyses.tracks import VoiceSettings
from workbench.core.errors import Problem
from workbench.core.progress import Progress
from workbench.corpus.index import Index
from workbench.corpus.indexer import Indexer
from workbench.corpus.pairing import Corpus, find_corpus
from workbench.corpus.settings import CorpusSettings, change_settings, read_settings
from workbench.workflows.measures.voices import read_voices
from workbench.workflows.tokens.searching import index_cache
from workbench.workspace.background import Background, Latest, Post
from workbench.workspace.notices import Notices

_LEAST_REST_S = 1.5
_REST_PER_LOOK = 20
"""Looking is what works on every drive, a network's too. This keeps it to a twentieth of the time."""


class Listing(NamedTuple):
    corpus: Corpus
    problems: list[Problem]
    settings: CorpusSettings
    voices: dict[str, VoiceSettings]
    took_s: float


def _list(path: Path, progress: Progress) -> Listing:
    started = time.monotonic()
    corpus, settings, voices = find_corpus(path, progress), CorpusSettings(), {}
    with progress.carrying_on():
        settings = read_settings(corpus.folder)
        voices = read_voices(corpus.folder)
    return Listing(corpus, progress.problems, settings, voices, time.monotonic() - started)


class Catalogue:
    relisted = Signal()
    """Files came or went, or a recording got another annotation."""
    settings_changed = Signal()
    indexed = Signal()

    def __init__(self, post: Post, disk: Background, notices: Notices) -> None:
        self.listing: Listing | None = None
        self.index: Index | None = None
        self._post, self._disk, self._notices = post, disk, notices
        self._opener = Latest(post, notices.warn)
        # A folder that is out of reach for a while is no news every two seconds.
        self._scanner = Latest(post, lambda _: None)
        self._indexer: tuple[Path, Indexer] | None = None
        self._scan: object = None
        self._own_voices: dict[str, VoiceSettings] = {}
        self._next_look_at = 0.0

    @property
    def busy(self) -> bool:
        return self._opener.busy or self._scanner.busy

    @property
    def settings(self) -> CorpusSettings:
        return self.listing.settings if self.listing else CorpusSettings()

    @property
    def is_whole(self) -> bool:
        """Whether the index has every recording."""
        return bool(self.index and len(self.index.indexed) == len(self.index.corpus.recordings))

    def voice_of(self, speaker: str) -> VoiceSettings:
        stored = self.listing.voices if self.listing else {}
        return self._own_voices.get(speaker) or stored.get(speaker) or VoiceSettings()

    def set_voice(self, speaker: str, voice: VoiceSettings) -> None:
        """The editor follows at once, even in a read-only corpus where it cannot be stored."""
        self._own_voices[speaker] = voice
        self.settings_changed.emit()
        self.change({"speakers": {speaker: asdict(voice)}})

    def open(self, path: Callable[[], Path], then: Callable[[Listing], object]) -> None:
        def adopt(listing: Listing) -> None:
            self._scanner.drop()
            self.listing, self.index, self._scan, self._own_voices = listing, None, None, {}
            self._next_look_at = time.monotonic() + _LEAST_REST_S
            then(listing)

        self._opener.drop()
        self._opener.ask(lambda progress: _list(path().absolute(), progress), adopt)

    def start_indexing(self) -> None:
        """Left to the caller, who has something more urgent to do first."""
        if self._scan is None:
            self._start_scan(self.listing)

    def look_if_due(self) -> None:
        if time.monotonic() >= self._next_look_at and not self.busy:
            self.look_again()

    def look_again(self) -> None:
        self._start_scan(None)

    def _start_scan(self, fresh: Listing | None) -> None:
        if self.listing is None:
            return
        path, shown, scan = self.listing.corpus.path, self.index, object()
        self._scan = scan

        def tell(receive: Callable[[], None]) -> None:
            self._post(lambda: receive() if self._scan is scan else None)

        def work(progress: Progress) -> float:
            listing = fresh or _list(path, progress)
            tell(partial(self._relist, listing))
            with index_cache() as cache:
                if self._indexer is None or self._indexer[0] != path:
                    self._indexer = path, Indexer(path, cache)
                indexer, latest = self._indexer[1], shown
                for _ in chain(indexer.refresh(listing.corpus, cache, progress), [None]):
                    if not (latest and latest.is_of(listing.corpus, indexer.entries, listing.settings)):
                        latest = Index(listing.corpus, indexer.entries, indexer.vocabulary, listing.settings)
                        tell(partial(self._show_index, latest.prepared()))
            return listing.took_s

        self._scanner.drop()
        self._scanner.ask(work, self._rest)

    def _rest(self, took_s: float) -> None:
        self._next_look_at = time.monotonic() + max(_LEAST_REST_S, _REST_PER_LOOK * took_s)

    def _relist(self, listing: Listing) -> None:
        before, self.listing = self.listing, listing
        assert before
        self._own_voices = {
            name: own for name, own in self._own_voices.items() if listing.voices.get(name) != own
        }
        if (listing.corpus, listing.problems) != (before.corpus, before.problems):
            self.relisted.emit()
        if listing.settings != before.settings:
            self.settings_changed.emit()

    def _show_index(self, index: Index) -> None:
        self.index = index
        self.indexed.emit()

    def change(self, changes: dict[str, Any]) -> None:
        """Merge changes into the corpus's settings."""
        assert self.listing
        folder = self.listing.corpus.folder
        self._disk.run(
            lambda: change_settings(folder, changes), lambda _: self.look_again(), self._notices.warn
        )

    def close(self) -> None:
        self._opener.close()
        self._scanner.close()
