"""The searches of a task: the one that limits it, and those that are its classes."""

from collections import defaultdict
from dataclasses import dataclass, replace

from workbench.core.errors import FileError, PhonotopeError, Problem
from workbench.core.progress import Progress
from workbench.core.tokens import Token
from workbench.corpus.index import Index
from workbench.corpus.query import Query
from workbench.corpus.search import search
from workbench.corpus.segments import Segments
from workbench.phonology.tasks import Search, Task
from workbench.workflows.tokens.searching import open_index

Place = tuple[str, str, float, float]


def place_of(token: Token) -> Place:
    return token.recording.name, token.tier, token.start_s, token.end_s


@dataclass(frozen=True)
class SearchedSegments(Segments):
    """The hits of a task's searches."""

    classes: dict[Place, str | None]
    """None for a token that several of them find."""


def searched(segments: Segments, task: Task, progress: Progress, *, any_speaker: bool = False) -> Segments:
    """Only what the task's searches find, if it has any."""
    if not (task.within or task.searches):
        return segments
    index = open_index(segments.corpus.path, progress)
    if task.within:
        segments = segments.keeping(hits_within(index, task, progress, any_speaker=any_speaker))
    if not task.searches:
        return segments
    hits = class_hits(index, task, any_speaker=any_speaker)
    kept = segments.keeping(list(hits))
    classes = {place_of(token): names[0] if len(names) == 1 else None for token, names in hits.items()}
    return SearchedSegments(kept.corpus, kept.segmentations, kept.tier_roles, classes)


def hits_within(index: Index, task: Task, progress: Progress, *, any_speaker: bool = False) -> list[Token]:
    """The hits of the search that limits a task. Another corpus is not held to its choice of speakers."""
    assert task.within
    query = _query(task.within, task, any_speaker)
    if query.speaker and not _has_speakers(index, query):
        cause = f"no speaker is '{query.speaker}', as the task '{task.name}' asks, so all are taken"
        progress.report(Problem(index.corpus.folder, cause))
        query = replace(query, speaker="")
    return _hits(index, query, task)


def class_hits(index: Index, task: Task, *, any_speaker: bool = False) -> dict[Token, list[str]]:
    """Each token that a class's search finds, and all the classes that find it."""
    found: defaultdict[Token, list[str]] = defaultdict(list)
    for name, stored in (task.searches or {}).items():
        for token in dict.fromkeys(_hits(index, _query(stored, task, any_speaker), task)):
            found[token].append(name)
    return dict(found)


def _query(stored: Search, task: Task, any_speaker: bool) -> Query:
    query = Query.from_json(stored)
    return replace(query, tier=task.tier or "", speaker="" if any_speaker else query.speaker)


def _has_speakers(index: Index, query: Query) -> bool:
    try:
        search(index, Query(speaker=query.speaker, tier=query.tier))
    except PhonotopeError:
        return False
    return True


def _hits(index: Index, query: Query, task: Task) -> list[Token]:
    try:
        return search(index, query).tokens()
    except PhonotopeError as error:
        raise FileError(index.corpus.folder, f"the task '{task.name}' cannot search it. {error}") from error
