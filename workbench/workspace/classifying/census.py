"""What a task would take from a corpus, by class and speaker, and what it would leave out and why."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from workbench.analyses.recipes.base import LONGEST_RECORDING_S, MAX_TOKEN_S
from workbench.core.errors import FileError, Problem
from workbench.core.progress import Progress
from workbench.core.tokens import Token
from workbench.core.wording import counted, listed
from workbench.corpus.label_tables import label_columns
from workbench.corpus.pairing import Corpus
from workbench.corpus.segments import Segments, read_segments
from workbench.formats.annotations import is_annotation
from workbench.phonology.alphabets import Alphabet
from workbench.phonology.phones import is_pause, read_phone
from workbench.phonology.tasks import Task, plain_label
from workbench.workflows.tokens.searching import open_index
from workbench.workflows.tokens.selection import open_labels, table_segments
from workbench.workflows.tokens.task_searches import class_hits, hits_within, place_of

_MOST_CLASSES_NAMED = 6
_MOST_TABLES_TRIED = 10
_NOT_A_HIT = "not a hit of the search"


class LabelRow(NamedTuple):
    label: str
    tokens: int
    class_name: str
    """Empty if these tokens are left out."""
    reason: str
    """Why, if so."""


@dataclass(frozen=True)
class Census:
    task: Task
    rows: list[LabelRow]
    """By class, commonest first, and those left out at the end."""
    by_class: dict[str, Counter[str]]
    """Each class's tokens, by speaker."""
    speakers: list[str]
    """Those with a token in some class."""
    left_out: dict[str, Counter[str]]
    """For each reason, the tokens by label."""
    tiers: tuple[str, ...]
    has_tier: bool
    problems: list[Problem]

    @property
    def obstacle(self) -> str:
        """Why the task cannot be trained, if that is so."""
        if not self.has_tier:
            tier = f"a tier '{self.task.tier}'" if self.task.tier else "a phone tier"
            return f"No recording has a readable TextGrid with {tier}. Choose another tier, or a table."
        if empty := [name for name, tokens in self.by_class.items() if not tokens]:
            return f"No token belongs to {listed(empty)}. Choose another contrast, or change its classes."
        return "" if len(self.by_class) > 1 else "Training needs at least two classes."

    @property
    def summary(self) -> str:
        sizes = Counter({name: tokens.total() for name, tokens in self.by_class.items()})
        tokens = counted(sizes.total(), "recording" if self.task.table else "token")
        speakers = counted(len(self.speakers), "speaker")
        if not 0 < len(sizes) <= _MOST_CLASSES_NAMED:
            return f"{tokens} in {len(sizes):,} classes, from {speakers}."
        by_class = ", ".join(f"{count:,} {name}" for name, count in sizes.items())
        alone = [name for name, own in self.by_class.items() if len(own) == 1 < len(self.speakers)]
        caveat = f" One speaker alone has {listed(alone)}, which cannot be validated." if alone else ""
        return f"{tokens} from {speakers}: {by_class}.{caveat}"


class _Kind(NamedTuple):
    """Tokens of one kind have the same class."""

    label: str
    alphabet: Alphabet
    found_by: tuple[str, ...]
    """The classes whose searches find them."""
    obstacle: str


class CensusTaker:
    """For one background thread. It keeps what it read, so that moving a label costs only a recount."""

    def __init__(self, corpus: Corpus, only: list[Token] | None) -> None:
        self._corpus, self._only = corpus, only
        self._read: tuple[object, Segments, list[Problem]] | None = None
        self._counted: tuple[object, dict[_Kind, Counter[str]], list[Problem]] | None = None

    def take(self, task: Task, progress: Progress) -> Census:
        progress.take_problems()
        if not self._read or self._read[0] != (task.tier, task.table):
            read = (
                table_segments(self._corpus, task, progress)
                if task.table
                else read_segments(self._corpus, task.tier, progress)
            )
            self._read = (task.tier, task.table), read, progress.take_problems()
        source, segments, problems = self._read
        if not self._counted or self._counted[0] != (source, task.within, task.searches):
            kinds = self._count(segments, task, progress)
            self._counted = (source, task.within, task.searches), kinds, progress.take_problems()
        return _census(task, segments, self._counted[1], list(dict.fromkeys(problems + self._counted[2])))

    def table_task(self, table: Path, column: str, progress: Progress) -> tuple[Task, list[str]]:
        """The task of a column, or without one of the likeliest, and all the columns."""
        progress.take_problems()
        if not (columns := label_columns(table)):
            raise FileError(table, "it has no column of labels")
        segments, task = open_labels(self._corpus.path, table, column or columns[0], progress)
        self._read, self._counted = ((task.tier, task.table), segments, progress.take_problems()), None
        return task, columns

    def likely_table(self) -> Path | None:
        """A table of recordings in the corpus's own folder."""
        tables = [path for ending in ("csv", "tsv") for path in self._corpus.folder.glob(f"*.{ending}")]
        ranked = sorted(("label" not in path.stem.casefold(), path) for path in tables)
        for is_doubtful, path in ranked[:_MOST_TABLES_TRIED]:
            with Progress().carrying_on():
                # An exported table of tokens has a column 'file' too.
                if not (is_doubtful and is_annotation(path)) and label_columns(path):
                    return path
        return None

    def _count(self, segments: Segments, task: Task, progress: Progress) -> dict[_Kind, Counter[str]]:
        limits, found = [] if self._only is None else [set(map(place_of, self._only))], {}
        if segments.segmentations and (task.within or task.searches):
            index = open_index(self._corpus.path, progress)
            limits += [set(map(place_of, hits_within(index, task, progress)))] if task.within else []
            found = {place_of(token): tuple(names) for token, names in class_hits(index, task).items()}
        hits = set.intersection(*limits) if limits else None
        kinds: defaultdict[_Kind, Counter[str]] = defaultdict(Counter)
        # The set is chosen later, and one of them takes long recordings.
        unfit = partial(_unfit, LONGEST_RECORDING_S if task.table else MAX_TOKEN_S)
        for each in segments.segmentations:
            progress.check()
            own: Counter[tuple[str, tuple[str, ...], str]] = Counter()
            for start, end, label in each.tier.items:
                place = each.recording.name, each.tier.name, start, end
                obstacle = _NOT_A_HIT if hits is not None and place not in hits else unfit(end - start)
                own[label, found.get(place, ()), obstacle] += 1
            for (label, names, obstacle), tokens in own.items():
                kinds[_Kind(plain_label(label), each.alphabet, names, obstacle)][each.speaker] += tokens
        return kinds


def _unfit(longest_s: int, duration_s: float) -> str:
    if duration_s > longest_s:
        return f"longer than {longest_s} s"
    return "" if duration_s > 0 else "no duration"


def _census(
    task: Task, segments: Segments, kinds: dict[_Kind, Counter[str]], problems: list[Problem]
) -> Census:
    by_class = {name: Counter[str]() for name in task.classes}
    left_out: defaultdict[str, Counter[str]] = defaultdict(Counter)
    sizes: Counter[tuple[str, str, str]] = Counter()
    fitting = cache(task.classes_fitting)
    for kind, speakers in kinds.items():
        names = kind.found_by or fitting(kind.label, kind.alphabet)
        if reason := kind.obstacle or ("" if len(names) == 1 else _why_classless(task, kind, list(names))):
            left_out[reason][kind.label] += speakers.total()
        else:
            by_class.setdefault(names[0], Counter()).update(speakers)
        if kind.obstacle != _NOT_A_HIT and (kind.label or not reason):
            sizes[kind.label, "" if reason else names[0], reason] += speakers.total()
    rows = [LabelRow(label, tokens, name, reason) for (label, name, reason), tokens in sizes.items()]
    return Census(
        task,
        sorted(rows, key=lambda row: (not row.class_name, row.class_name, -row.tokens, row.label)),
        by_class,
        sorted({speaker for tokens in by_class.values() for speaker in tokens}),
        dict(sorted(left_out.items(), key=lambda entry: -entry[1].total())),
        () if task.table else segments.tier_roles,
        bool(segments.segmentations),
        problems,
    )


def _why_classless(task: Task, kind: _Kind, fitting: list[str]) -> str:
    if fitting:
        return f"fits {' and '.join(fitting)}"
    if not task.table and is_pause(kind.label):
        return "a pause"
    if task.searches is not None:
        return "no search finds it"
    if task.labels is not None:
        return "in no class"
    return "outside the contrast" if read_phone(kind.label, kind.alphabet) else "not read as one phone"
