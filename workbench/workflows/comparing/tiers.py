"""Comparing two tiers throughout one or two sets of files."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from workbench.core.annotation import Annotation, Item, Tier
from workbench.core.errors import FileError, PhonotopeError, Problem
from workbench.core.progress import Progress
from workbench.core.wording import listed
from workbench.corpus.roles import find_tiers, phone_tier_names
from workbench.corpus.settings import read_settings
from workbench.formats.annotations import read_annotation
from workbench.phonology.phones import detect_alphabet
from workbench.phonology.tasks import RULES, Task, plain_label
from workbench.workflows.comparing.agreement import DEFAULT_TOLERANCE_MS, Comparison, Source
from workbench.workflows.comparing.files import File, file_pairs


@dataclass(frozen=True)
class Sides:
    """What is compared with what."""

    first: Path
    """An annotation, its recording, or a folder."""
    second: Path | None = None
    """None for the same files."""
    tier: str | None = None
    """By default the phone tier, or else a file's only tier."""
    second_tier: str | None = None
    """By default the same as `tier`."""
    task: Task | None = None
    """Compare the labels' classes in this task, and pass over labels that have none."""
    tolerance_ms: float = DEFAULT_TOLERANCE_MS

    def __post_init__(self) -> None:
        if self.second is None and self.second_tier in (None, self.tier):
            raise PhonotopeError("To compare, give a second file or folder, or a second tier.")
        if not 0 <= self.tolerance_ms < math.inf:
            raise PhonotopeError("The tolerance must be a number of milliseconds, from 0.")
        if self.task and (self.task.searches or self.task.within):
            raise PhonotopeError(
                f"The task '{self.task.name}' needs a search, so it cannot class labels alone."
            )


def compare_tiers(sides: Sides, progress: Progress) -> Comparison:
    """A file that is unreadable, or lacks its tier or its counterpart, is reported and left out."""
    pairs = file_pairs(sides.first, sides.second, progress)
    usual = phone_tier_names(read_settings(sides.first if sides.first.is_dir() else sides.first.parent))
    comparison, failures = Comparison(sides.tolerance_ms), []
    progress.begin("Comparing annotations", len(pairs))
    for first, second in pairs:
        try:
            _add_files(comparison, first, second, sides, usual, progress)
        except FileError as error:
            failures.append(error)
        progress.advance()
    if not comparison.files:
        raise failures[0]
    progress.report(*(error.problem for error in failures))
    if not comparison.labels:
        wanted = f" of the task '{sides.task.name}'" if sides.task else ""
        raise FileError(sides.first, f"neither tier has a label{wanted}")
    return comparison


def task_to_suggest(sides: Sides, comparison: Comparison) -> str | None:
    """The built-in task whose classes one tier holds, where the other has none of them."""
    if sides.task or not comparison.shares_no_label:
        return None
    fitting = [
        name
        for name, rule in RULES.items()
        if any(labels <= set(rule.classes) for labels in comparison.inventories)
    ]
    words = f"{sides.tier} {sides.second_tier}".split()
    return max(fitting, key=words.__contains__, default=None)


def mismatch_warning(comparison: Comparison) -> str:
    if not comparison.shares_no_label:
        return ""
    first, second = (listed(sorted(labels), 3) for labels in comparison.inventories)
    return f"The tiers share no label, so kappa says nothing: one has {first}, and the other {second}."


def _add_files(
    comparison: Comparison, first: File, second: File, sides: Sides, usual: Sequence[str], progress: Progress
) -> None:
    annotation = _read(first, second.sound, progress)
    other = annotation if second.path == first.path else _read(second, first.sound, progress)
    ours = _tiers(first.path, annotation, sides.tier, usual)
    theirs = _tiers(second.path, other, sides.second_tier or sides.tier, usual)
    if len(ours) == len(theirs) == 1:
        theirs = dict(zip(ours, theirs.values(), strict=True))
    pairs = [(tier, theirs[speaker]) for speaker, tier in ours.items() if speaker in theirs]
    if lone := [
        tier.name for speaker, tier in (ours | theirs).items() if (speaker in ours) != (speaker in theirs)
    ]:
        if not pairs:
            raise FileError(first.path, f"its speakers' tiers have no counterparts: {listed(lone)}")
        progress.report(Problem(first.path, f"no counterpart was found for {listed(lone)}"))
    for one, another in pairs:
        if one is another:
            raise FileError(first.path, f"the tier '{one.name}' would be compared with itself")
        if one.kind != another.kind:
            cause = f"its tier '{one.name}' has {one.kind}s, but '{another.name}' has {another.kind}s"
            raise FileError(first.path, cause)
    try:
        for one, another in pairs:
            source = Source(first.name, first.path, one.name)
            comparison.add(source, _labelled(one, sides.task), _labelled(another, sides.task))
    except PhonotopeError as error:
        raise FileError(first.path, str(error)) from error
    comparison.files += 1


def _read(file: File, other_sound: Path | None, progress: Progress) -> Annotation:
    reading = read_annotation(file.path, file.sound or other_sound)
    progress.report(*reading.problems)
    return reading.annotation


def _tiers(
    path: Path, annotation: Annotation, name: str | None, usual: Sequence[str]
) -> dict[str | None, Tier]:
    """By speaker."""
    tiers = annotation.tiers
    if places := find_tiers(tiers, [name] if name else usual, points_too=True):
        return {speaker: tiers[place] for speaker, place in places.items()}
    if not name and len(tiers) == 1:
        return {None: tiers[0]}
    wanted = f"tier '{name}'" if name else "phone tier"
    raise FileError(path, f"has no {wanted}; choose one of {listed([tier.name for tier in tiers]) or 'none'}")


def _labelled(tier: Tier, task: Task | None) -> list[Item]:
    counts = Counter(item.label for item in tier.items)
    names = {label: plain_label(label) for label in counts}
    if task:
        alphabet = detect_alphabet(counts)
        # A tier of predictions holds the classes themselves.
        names = {
            label: name if name in task.classes else task.class_of(name, alphabet) or ""
            for label, name in names.items()
        }
    items = (Item(start, end, names[label]) for start, end, label in tier.items if names[label])
    return sorted(items, key=lambda item: item[:2])
