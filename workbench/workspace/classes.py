"""The labels of a corpus and the class of each, as the wizard shows and changes them."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from workbench.core.progress import Progress
from workbench.core.tokens import Token
from workbench.core.wording import counted, listed
from workbench.corpus.pairing import Corpus
from workbench.corpus.segments import Segments, read_segments
from workbench.phonology.alphabets import Alphabet
from workbench.phonology.tasks import Task, plain_label


def _name_for(classes: dict[str, list[str]]) -> str:
    """Until the task is saved under a name of its own."""
    return "-".join(sorted(classes)) if 1 < len(classes) <= 3 else "class"


class LabelRow(NamedTuple):
    label: str
    tokens: int
    class_name: str
    """Empty if the label is left out."""


@dataclass(frozen=True)
class LabelCensus:
    segments: Segments
    counts: Counter[tuple[str, Alphabet]]

    @classmethod
    def take(cls, corpus: Corpus, tier: str | None, only: list[Token] | None, progress: Progress) -> Self:
        segments = read_segments(corpus, tier, progress).keeping(only)
        counts: Counter[tuple[str, Alphabet]] = Counter()
        for each in segments.segmentations:
            for label, tokens in Counter(item.label for item in each.tier.items).items():
                counts[plain_label(label), each.alphabet] += tokens
        return cls(segments, counts)

    def rows(self, task: Task) -> list[LabelRow]:
        """By class, commonest first, and those left out at the end."""
        merged: Counter[tuple[str, str]] = Counter()
        for (label, alphabet), tokens in self.counts.items():
            if label:
                merged[label, task.class_of(label, alphabet) or ""] += tokens
        rows = [LabelRow(label, tokens, name) for (label, name), tokens in merged.items()]
        return sorted(rows, key=lambda row: (not row.class_name, row.class_name, -row.tokens, row.label))

    def reclassified(self, task: Task, labels: list[str], class_name: str) -> Task:
        """The user's own task: as the given one, but with some labels in another class or in none."""
        class_of = {row.label: row.class_name for row in self.rows(task)}
        class_of |= {label: name for name, own in (task.labels or {}).items() for label in own}
        class_of |= dict.fromkeys(labels, plain_label(class_name))
        classes: dict[str, list[str]] = {}
        for label, name in class_of.items():
            if name:
                classes.setdefault(name, []).append(label)
        is_named = task.labels is not None and task.name != _name_for(task.labels)
        return replace(task, name=task.name if is_named else _name_for(classes), labels=classes)

    def tokens_by_class(self, task: Task) -> Counter[str]:
        tokens = Counter(dict.fromkeys(task.classes, 0))
        for row in self.rows(task):
            if row.class_name:
                tokens[row.class_name] += row.tokens
        return tokens

    def obstacle(self, task: Task) -> str:
        """Why the task cannot be trained, if that is so."""
        tokens = self.tokens_by_class(task)
        if not self.segments.segmentations:
            tier = f"a tier '{task.tier}'" if task.tier else "a phone tier"
            return f"No recording has a readable TextGrid with {tier}. Choose another tier."
        if empty := [name for name, count in tokens.items() if not count]:
            return (
                f"No token belongs to {listed(empty)}. Choose another task, or give the labels their classes."
            )
        return (
            "" if len(tokens) > 1 else "Training needs at least two classes. Give the labels their classes."
        )

    def summary(self, task: Task) -> str:
        tokens = self.tokens_by_class(task)
        speakers = counted(len({each.speaker for each in self.segments.segmentations}), "speaker")
        if len(tokens) > 6:
            return f"{counted(tokens.total(), 'token')} in {len(tokens):,} classes, from {speakers}."
        by_class = ", ".join(f"{count:,} {name}" for name, count in tokens.items())
        return f"{counted(tokens.total(), 'token')} from {speakers}: {by_class}."
