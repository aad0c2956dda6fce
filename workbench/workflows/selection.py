"""Choosing a task's tokens from a corpus."""

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from workbench.core.errors import FileError, PhonotopeError, Problem, naming
from workbench.core.progress import Progress
from workbench.core.tokens import Token
from workbench.core.wording import listed
from workbench.corpus.label_tables import read_labelled_recordings
from workbench.corpus.pairing import find_corpus
from workbench.corpus.segments import Segments, read_segments
from workbench.phonology.alphabets import Alphabet
from workbench.phonology.phones import is_pause
from workbench.phonology.tasks import RULES, Task

_MAX_TASK_BYTES = 10_000_000


@dataclass(frozen=True)
class Selection:
    """Tokens by recording and time, and the class of each."""

    task: Task
    folder: Path
    tokens: list[Token]
    classes: list[str]
    speakers_are_known: bool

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


def open_task(name_or_path: str | Path, tier: str | None = None) -> Task:
    """A built-in task or one saved from the wizard, optionally on another tier."""
    if name_or_path in RULES:
        return Task(str(name_or_path), tier=tier)
    path = Path(name_or_path)
    if not path.is_file():
        raise PhonotopeError(f"'{path}' is neither a task file nor one of {', '.join(RULES)}.")
    with naming(path, "read"), path.open("rb") as file:
        content = file.read(_MAX_TASK_BYTES)
    try:
        task = Task.from_json(json.loads(content))
    except (ValueError, RecursionError) as error:
        raise FileError(path, f"not a task saved by Phonotope ({error})") from error
    except PhonotopeError as error:
        raise FileError(path, str(error)) from error
    return replace(task, tier=tier or task.tier)


def task_bytes(task: Task) -> bytes:
    return json.dumps(task.to_json(), ensure_ascii=False, indent=2).encode()


def open_segments(corpus: Path, tier: str | None, progress: Progress) -> Segments:
    segments = read_segments(find_corpus(corpus, progress), tier, progress)
    if not segments.segmentations:
        wanted = f"a tier '{tier}'" if tier else "a phone tier"
        others = (
            f"; choose one of {listed(list(segments.tier_roles))} with --tier" if segments.tier_roles else ""
        )
        raise FileError(corpus, f"no recording has a readable TextGrid with {wanted}{others}")
    return segments


def open_labels(corpus: Path, table: Path, column: str, progress: Progress) -> tuple[Segments, Task]:
    """Whole recordings as tokens, and the task whose classes are the values in a table's column."""
    found = find_corpus(corpus, progress)
    if not table.exists() and (found.folder / table).exists():
        table = found.folder / table
    segments = read_labelled_recordings(found, table, column, progress)
    return segments, Task(column, {label: [label] for label in sorted(label_counts(segments))}, column)


def select(
    segments: Segments, task: Task, class_of: Callable[[str, Alphabet], str | None] | None = None
) -> Selection:
    """The tokens that have a class, by the task's rule unless `class_of` replaces it."""
    class_of = class_of or task.class_of
    order = {recording: place for place, recording in enumerate(segments.corpus.recordings)}
    chosen = []
    for each in segments.segmentations:
        classes = {
            label: class_of(label, each.alphabet) for label in {item.label for item in each.tier.items}
        }
        place = order[each.recording]
        chosen += [
            (place, token, name) for token in each.tokens() if (name := classes[token.label]) is not None
        ]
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
