"""Choosing tokens for work that needs no classes."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from workbench.core.errors import FileError
from workbench.core.progress import Progress
from workbench.core.tokens import Token
from workbench.core.wording import listed
from workbench.corpus.segments import Segments
from workbench.phonology.phones import is_pause
from workbench.phonology.tasks import Task, plain_label
from workbench.workflows.tokens.selection import open_segments, select, select_some, task_segments


@dataclass(frozen=True)
class Chosen:
    """Tokens by recording and time."""

    folder: Path
    tokens: Sequence[Token]
    task: Task | None = None
    classes: list[str] | None = None
    segments: Segments | None = None


def choose_tokens(corpus: Path, tier: str | None, task: Task | None, progress: Progress) -> Chosen:
    """The task's tokens or, without one, every interval of the tier that is not a pause."""
    if task:
        segments = task_segments(corpus, task, progress, tier)
        selection = select_some(segments, task)
        return Chosen(selection.folder, selection.tokens, task, selection.classes, segments)
    segments = open_segments(corpus, tier, progress)
    tokens = select(segments, Task("phone"), lambda label, _: None if is_pause(label) else "").tokens
    if not tokens:
        raise FileError(corpus, "the tier holds only pauses, so there is nothing to measure")
    return Chosen(segments.corpus.folder, tokens, segments=segments)


def class_tokens(
    corpus: Path,
    tier: str | None,
    progress: Progress,
    *,
    task: Task | None = None,
    name: str | None = None,
    labels: Sequence[str] = (),
) -> list[Token]:
    """The tokens of a task, of one of its classes, or with some labels; else all that are not pauses."""
    chosen = choose_tokens(corpus, tier, task, progress)
    tokens = list(chosen.tokens)
    if name is not None:
        if name not in (classes := chosen.classes or []):
            found = listed(sorted(set(classes)), 60)
            raise FileError(corpus, f"no token is of the class '{name}'; the classes found are {found}")
        tokens = [token for token, own in zip(tokens, classes, strict=True) if own == name]
    wanted = set(map(plain_label, labels))
    if wanted and not (tokens := [token for token in tokens if plain_label(token.label) in wanted]):
        raise FileError(corpus, f"no token is labelled {listed(list(labels))}")
    return tokens


def spread_sample(total: int, limit: int) -> NDArray[np.intp]:
    """At most `limit` positions, evenly spaced, so that every part of a corpus has its share."""
    return np.linspace(0, total - 1, min(total, limit)).round().astype(np.intp)
