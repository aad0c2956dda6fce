"""Choosing a task's tokens from a corpus."""

import os
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from workbench.core.errors import FileError, Problem
from workbench.core.progress import Progress
from workbench.core.tokens import Token
from workbench.core.wording import listed
from workbench.corpus.label_tables import read_labelled_recordings, whole_recordings
from workbench.corpus.pairing import Corpus, find_corpus
from workbench.corpus.roles import speaker_and_role
from workbench.corpus.segments import Segments, read_segments
from workbench.phonology.alphabets import Alphabet
from workbench.phonology.phones import is_pause, read_phone
from workbench.phonology.tasks import Task
from workbench.workflows.tokens.task_files import on_tier
from workbench.workflows.tokens.task_searches import SearchedSegments, place_of, searched


@dataclass(frozen=True)
class Selection:
    """Tokens by recording and time, and the class of each."""

    task: Task
    folder: Path
    tokens: list[Token]
    classes: list[str]
    speakers_are_known: bool

    @property
    def table(self) -> str | None:
        """The name of the file that labelled them, if the tokens are whole recordings."""
        return self.task.table and PureWindowsPath(self.task.table).name

    @property
    def names_speakers(self) -> bool:
        """Whether the classes are the speakers themselves, so that none of them can be held out."""
        speakers = [token.speaker for token in self.tokens]
        pairs = set(zip(speakers, self.classes, strict=True))
        recordings = {token.recording for token in self.tokens}
        return len(recordings) > len(pairs) == len(set(speakers)) == len(set(self.classes)) > 1

    def _empty_classes(self) -> list[Problem]:
        present = set(self.classes)
        return [
            Problem(self.folder, f"no token belongs to the class '{name}' of the task '{self.task.name}'")
            for name in self.task.classes
            if name not in present
        ]

    def report_empty_classes(self, progress: Progress) -> None:
        progress.report(*self._empty_classes())

    def require_tokens_in_each_class(self) -> None:
        for problem in self._empty_classes():
            raise FileError(problem.path, problem.cause)
        if len(set(self.classes)) < 2:
            raise FileError(
                self.folder, f"training needs tokens of at least two classes of '{self.task.name}'"
            )


def open_segments(corpus: Path, tier: str | None, progress: Progress) -> Segments:
    segments = read_segments(find_corpus(corpus, progress), tier, progress)
    if not segments.segmentations:
        wanted = f"a tier '{tier}'" if tier else "a phone tier"
        others = (
            f"; choose one of {listed(list(segments.tier_roles))} with --tier" if segments.tier_roles else ""
        )
        remedy = "" if tier else ". If there are transcripts, align them first"
        raise FileError(corpus, f"no recording has a readable TextGrid with {wanted}{others}{remedy}")
    if not tier and (unused := _numbered_namesakes(segments)):
        cause = f"another alignment is not used unless it is chosen with --tier, or renamed: {listed(unused)}"
        progress.report(Problem(corpus, cause))
    return segments


def _numbered_namesakes(segments: Segments) -> list[str]:
    """Such as "phones 2", which may be the newer."""
    used = {speaker_and_role(each.tier.name)[1] for each in segments.segmentations}
    parts = ((role, *role.rpartition(" ")[::2]) for role in segments.tier_roles if role not in used)
    return [role for role, name, number in parts if name in used and number.isdecimal()]


def task_segments(corpus: Path, task: Task, progress: Progress, tier: str | None = None) -> Segments:
    """What a task of any kind selects from: a tier, the hits of its searches, or the rows of its table."""
    task = on_tier(task, tier)
    if task.table:
        return table_segments(find_corpus(corpus, progress), task, progress)
    return searched(open_segments(corpus, task.tier, progress), task, progress)


def table_segments(corpus: Corpus, task: Task, progress: Progress) -> Segments:
    """Another corpus may keep a table of the same name in its own folder."""
    assert task.table
    assert task.tier
    for table in (corpus.folder / task.table, corpus.folder / PureWindowsPath(task.table).name):
        if table.is_file():
            return read_labelled_recordings(corpus, table, task.tier, progress)
    raise FileError(
        corpus.folder,
        f"it has no table '{task.table}' to label its whole recordings; give one with --labels TABLE.csv",
    )


def open_labels(corpus: Path, table: Path, column: str, progress: Progress) -> tuple[Segments, Task]:
    """Whole recordings as tokens, and the task whose classes are the values in a table's column."""
    found = find_corpus(corpus, progress)
    if not table.exists() and (found.folder / table).exists():
        table = found.folder / table
    segments = read_labelled_recordings(found, table, column, progress)
    place = table.resolve()
    with suppress(ValueError):  # Windows has no relative path to another drive.
        place = Path(os.path.relpath(place, found.folder.resolve()))
    classes = {label: [label] for label in sorted(label_counts(segments))}
    return segments, Task(column, classes, column, table=place.as_posix())


def segments_to_predict(
    corpus: Path, task: Task, progress: Progress, tier: str | None = None, every_interval: bool = False
) -> Segments:
    """As `task_segments`, for a corpus that need not have the labels or the speakers of the task."""
    task = on_tier(task, tier)
    if task.table:
        return whole_recordings(find_corpus(corpus, progress), task.tier or task.name, progress)
    segments = open_segments(corpus, task.tier, progress)
    return segments if every_interval else searched(segments, task, progress, any_speaker=True)


def select_to_predict(segments: Segments, task: Task, every_interval: bool = False) -> Selection:
    """The task's tokens, and with the class "" those that have a placeholder or, if asked, any label."""

    def wanted(label: str, alphabet: Alphabet) -> str | None:
        if (name := task.class_of(label, alphabet)) is not None:
            return name
        # Classes made of labels may be of words or anything else, so only they say which labels count.
        is_placeholder = task.labels is None and read_phone(label, alphabet) is None
        is_asked_for = every_interval or task.table or task.searches or is_placeholder
        return "" if is_asked_for and not is_pause(label) else None

    return select_some(segments, task, wanted)


def select(
    segments: Segments, task: Task, class_of: Callable[[str, Alphabet], str | None] | None = None
) -> Selection:
    """The tokens that have a class, by the task's rule or searches unless `class_of` replaces them."""
    found = segments.classes if isinstance(segments, SearchedSegments) and not class_of else None
    class_of = class_of or task.class_of
    order = {recording: place for place, recording in enumerate(segments.corpus.recordings)}
    chosen = []
    for each in segments.segmentations:
        classes = {
            label: class_of(label, each.alphabet) for label in {item.label for item in each.tier.items}
        }
        place = order[each.recording]
        for token in each.tokens():
            name = classes[token.label] if found is None else found.get(place_of(token))
            if name is not None:
                chosen.append((place, token, name))
    chosen.sort(key=lambda entry: (entry[0], entry[1].start_s))
    return Selection(
        task,
        segments.corpus.folder,
        [token for _, token, _ in chosen],
        [name for _, _, name in chosen],
        all(each.speaker_is_known for each in segments.segmentations),
    )


def select_some(
    segments: Segments, task: Task, class_of: Callable[[str, Alphabet], str | None] | None = None
) -> Selection:
    """As `select`, but finding nothing is an error."""
    selection = select(segments, task, class_of)
    if not selection.tokens:
        common = [label for label, _ in label_counts(segments).most_common() if not is_pause(label)]
        cause = (
            f"no label belongs to the task '{task.name}'; the labels found are: {listed(common) or 'none'}"
        )
        raise FileError(segments.corpus.folder, cause)
    return selection


def label_counts(segments: Segments) -> Counter[str]:
    return Counter(item.label for each in segments.segmentations for item in each.tier.items)
