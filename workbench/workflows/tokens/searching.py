"""Indexing a corpus, and what can be done with the hits of a search."""

from pathlib import Path

from workbench.core.errors import PhonotopeError, Problem
from workbench.core.folders import cache_folder
from workbench.core.progress import Progress
from workbench.core.wording import listed
from workbench.corpus.checking import Finding, Heard, check
from workbench.corpus.index import Index
from workbench.corpus.indexer import Indexer
from workbench.corpus.pairing import find_corpus
from workbench.corpus.query import Query
from workbench.corpus.settings import change_settings, read_settings
from workbench.store.cache import Cache


def index_cache() -> Cache:
    return Cache(cache_folder() / "index.sqlite")


def open_index(path: Path, progress: Progress) -> Index:
    """Only files that changed since the last time are read."""
    corpus = find_corpus(path, progress)
    settings = read_settings(corpus.folder)
    with index_cache() as cache:
        indexer = Indexer(path, cache)
        list(indexer.refresh(corpus, cache, progress))
    return Index(corpus, indexer.entries, indexer.vocabulary, settings)


def check_corpus(path: Path, progress: Progress, heard: Heard | None = None) -> list[Finding]:
    return check(open_index(path, progress), progress.take_problems(), progress, heard)


def unread_files(index: Index) -> list[Problem]:
    """What a search could not look into, or only in part."""
    return [
        Problem(path, cause)
        for recording, entry in index.indexed
        for path, causes in (
            (recording.sound, entry.sound_problems),
            (recording.annotation, entry.annotation_problems),
        )
        for cause in causes
        if path
    ]


def saved_query(index: Index, name: str) -> Query:
    if name not in (queries := index.settings.queries):
        raise PhonotopeError(
            f"No query is saved as '{name}'. The saved ones are: {listed(list(queries)) or 'none'}."
        )
    return Query.from_json(queries[name])


def save_query(folder: Path, name: str, query: Query) -> None:
    change_settings(folder, {"queries": {name: query.to_json()}})
