"""Keeping a corpus's entries up to date, and in the cache between runs."""

import os
import time
from collections.abc import Iterator
from itertools import accumulate, pairwise
from pathlib import Path

import orjson

from workbench import __version__
from workbench.core.progress import Progress
from workbench.core.tokens import Recording
from workbench.corpus.entries import Entry, Vocabulary
from workbench.corpus.pairing import Corpus
from workbench.formats.annotations.label_files import word_files_beside
from workbench.store.cache import Cache

_INDEX_VERSION = 1
_REPORT_EVERY_S = 1.5
_STORE_EVERY_S = 20
_LEAST_GROWTH = 1.2
"""From one report to the next. Each rebuilds the index, so even steps would take quadratic time."""


class Indexer:
    def __init__(self, path: Path, cache: Cache) -> None:
        self.entries: dict[str, Entry] = {}
        """By the recording's name."""
        self.vocabulary: Vocabulary = {"": 0}
        self._key = f"index {_INDEX_VERSION} {__version__} {os.fsencode(path.absolute())!r}"
        if stored := cache.get(self._key):
            self._load(stored)

    def refresh(self, corpus: Corpus, cache: Cache, progress: Progress) -> Iterator[None]:
        """Read the files that are new or changed. It yields now and then, once there is more to show."""
        stamps = {recording.name: _stamp(recording) for recording in corpus.recordings}
        kept = {name: entry for name, entry in self.entries.items() if stamps.get(name) == entry.stamp}
        stale = [recording for recording in corpus.recordings if recording.name not in kept]
        if not stale and len(kept) == len(self.entries):
            return
        self.entries = kept
        progress.begin("Indexing recordings", len(stale))
        reported_at = stored_at = time.monotonic()
        reported = 0
        for recording in stale:
            self.entries[recording.name] = Entry.read(recording, stamps[recording.name], self.vocabulary)
            progress.advance()
            has_grown = len(self.entries) >= _LEAST_GROWTH * reported
            if has_grown and time.monotonic() - reported_at > _REPORT_EVERY_S:
                reported = len(self.entries)
                yield
                if (reported_at := time.monotonic()) - stored_at > _STORE_EVERY_S:
                    cache.put(self._key, self._dump())
                    stored_at = time.monotonic()
        yield
        cache.put(self._key, self._dump())

    def _dump(self) -> bytes:
        entries = self.entries.values()
        facts = [
            list(self.vocabulary),
            list(self.entries),
            [each[:-1] for each in entries],
            [len(each.items) for each in entries],
        ]
        return b"".join([orjson.dumps(facts, default=tuple), b"\n", *(each.items for each in entries)])

    def _load(self, stored: bytes) -> None:
        header_end = stored.index(b"\n")
        labels, names, facts, sizes = orjson.loads(stored[:header_end])
        self.vocabulary = {label: number for number, label in enumerate(labels)}
        parts = (stored[first:last] for first, last in pairwise(accumulate(sizes, initial=header_end + 1)))
        self.entries = dict(zip(names, map(Entry.from_json, facts, parts), strict=True))


def _stamp(recording: Recording) -> str:
    files = [recording.sound]
    if recording.annotation:
        files += recording.annotation, *word_files_beside(recording.annotation)
    return " ".join(map(file_stamp, files))


def file_stamp(path: Path) -> str:
    try:
        status = path.stat()
    except OSError:
        return "none"
    return f"{path.suffix} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
