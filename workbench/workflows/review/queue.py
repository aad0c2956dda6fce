"""The predictions of a corpus, in the order in which they deserve a listen."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from workbench.core.annotation import Annotation, Tier
from workbench.core.errors import FileError, PhonotopeError
from workbench.core.progress import Progress
from workbench.core.tokens import Recording, Span
from workbench.core.wording import counted, listed
from workbench.corpus.pairing import find_corpus, is_textgrid, textgrid_of
from workbench.corpus.roles import find_tiers, phone_tier_names, speaker_and_role, speaker_of
from workbench.corpus.settings import CorpusSettings
from workbench.formats.textgrid import read_textgrid
from workbench.phonology.phones import detect_alphabet
from workbench.phonology.tasks import RULES, Task
from workbench.workflows.review.decisions import SKIPPED, ByTime, Decisions, items_on
from workbench.workflows.review.ledger import Guess, Run, Runs, readable_runs, run_behind

_PREDICTED = re.compile(r"(?P<prefix>.+ - )?predicted (?P<task>.+?)(?: \d+)?")


@dataclass(eq=False, slots=True)
class Entry:
    recording: Recording
    run: Run
    span: Span
    label: str
    label_class: str | None
    """What the task makes of the label."""
    prediction: str
    confidence: float | None
    rival: str
    """The prediction again, if it is validation's and not the tier's, for a token that was learned from."""
    decision: str
    """A class, `SKIPPED`, or nothing yet."""

    @property
    def speaker(self) -> str:
        return speaker_of(self.recording, self.run.source or "")

    @property
    def is_disputed(self) -> bool:
        return self.label_class is not None and self.label_class != self.prediction

    @property
    def is_decided(self) -> bool:
        return self.decision not in ("", SKIPPED)

    @property
    def status(self) -> str:
        """By what had been predicted when the person decided. A token marked beforehand is an example."""
        if not self.is_decided:
            return "skipped" if self.decision else "waiting"
        if not (answered := self.run.predicted_then.get((*self.span, self.decision), self.prediction)):
            return "marked"
        return "accepted" if self.decision == answered else "corrected"


def _sureness(entry: Entry) -> float:
    return 1.0 if entry.confidence is None else entry.confidence


def _doubt_first(entry: Entry) -> float:
    """Disputed labels first. In both groups, by the most chance that the model leaves the label."""
    chance = _sureness(entry) if entry.label_class in (None, entry.prediction) else 1 - _sureness(entry)
    return chance - entry.is_disputed


@dataclass(frozen=True)
class Listing:
    title: str
    includes: Callable[[Entry], bool]
    order: Callable[[Entry], float] = _doubt_first

    def of(self, entries: Iterable[Entry]) -> list[Entry]:
        """Skipped tokens wait until the end."""
        return sorted(filter(self.includes, entries), key=lambda e: (e.decision == SKIPPED, self.order(e)))


LISTINGS = {
    "waiting": Listing("Disputed, then least certain", lambda entry: not entry.is_decided),
    "disputed": Listing("Disputed only", lambda entry: entry.is_disputed and not entry.is_decided),
    "uncertain": Listing("Least certain first", lambda entry: not entry.is_decided, _sureness),
    "skipped": Listing("Skipped", lambda entry: entry.decision == SKIPPED),
    "reviewed": Listing("Reviewed", lambda entry: entry.is_decided),
    "all": Listing("All", lambda _: True),
}


def listing_named(name: str) -> Listing:
    if name not in LISTINGS:
        raise PhonotopeError(f"--show takes one of {', '.join(LISTINGS)}, not '{name}'.")
    return LISTINGS[name]


def tally(entry: Entry) -> str:
    """What an entry counts as in `summary`."""
    return "disputed" if entry.is_disputed and not entry.decision else entry.status


def summary(counts: Counter[str]) -> str:
    done = ", ".join(f"{counts[name]:,} {name}" for name in ("accepted", "corrected", "skipped"))
    done += f", {counts['marked']:,} marked beforehand" if counts["marked"] else ""
    waiting = counts["waiting"] + counts["disputed"]
    return f"{counted(waiting, 'token')} waiting, {counts['disputed']:,} of them disputed; {done}."


def open_queue(folder: Path, task: str | None, progress: Progress) -> list[Entry]:
    """Every prediction below a folder, or those of one task. Finding none is an error."""
    if not (entries := read_entries(find_annotated(folder, progress), progress)):
        raise FileError(folder, "has no predictions to review; make some with 'phonotope annotate'")
    if not (own := [entry for entry in entries if task in (None, entry.run.task.name)]):
        tasks = listed(sorted({entry.run.task.name for entry in entries}))
        raise FileError(folder, f"has no predictions for '{task}', only for {tasks}")
    return own


def find_annotated(path: Path, progress: Progress) -> Sequence[Recording]:
    """The recordings of a corpus or, in a folder that `annotate` has filled, the TextGrids alone."""
    try:
        return find_corpus(path, progress).recordings
    except FileError:
        with suppress(OSError):
            folder, files = (path, sorted(path.rglob("*"))) if path.is_dir() else (path.parent, [path])
            if copies := [f for f in files if is_textgrid(f) and f.is_file() and f.name[0] != "."]:
                progress.take_problems()  # Each was said to lack its sound.
                return [_without_sound(copy, copy.relative_to(folder)) for copy in copies]
        raise


def _without_sound(textgrid: Path, inside: Path) -> Recording:
    return Recording(inside.as_posix(), textgrid, textgrid, inside.parts[0] if inside.parent.parts else None)


def read_entries(
    recordings: Sequence[Recording], progress: Progress, in_hand: Mapping[Path, Annotation] | None = None
) -> list[Entry]:
    """Every prediction, by recording and time. Annotations `in_hand` stand in for their files."""
    progress.begin("Reading the predictions", len(recordings))
    entries = []
    for recording in recordings:
        textgrid = textgrid_of(recording)
        with progress.carrying_on():
            if (annotation := (in_hand or {}).get(textgrid)) is None and textgrid.exists():
                annotation = read_textgrid(textgrid)
            if annotation:
                entries += entries_of(recording, annotation, readable_runs(textgrid, progress))
        progress.advance()
    return entries


def entries_of(recording: Recording, annotation: Annotation, runs: Runs) -> list[Entry]:
    """Of several tiers for one task and speaker, the last is the newest."""
    made = ((run_behind(tier, runs) or _run_from_tier(tier, annotation), tier) for tier in annotation.tiers)
    entries = []
    for run, tier in {run.reviewed_name: (run, tier) for run, tier in made if run}.values():
        labels, said = ByTime(items_on(annotation, run.source)), ByTime(run.guesses)
        decisions = Decisions(annotation, runs, run.reviewed_name)
        class_of = cache(partial(run.task.class_of, alphabet=run.alphabet))
        for start, end, shown in tier.items:
            if shown:
                span = start, end
                guess = said.find(span) or Guess(*span, shown, None)
                (prediction, confidence), rival, given = _honest(guess, run), guess.rival, guess.given
                label = given if run.source is None else labels.label_at(span)
                label_class, decision = given or class_of(label), decisions.at(span)
                entries.append(
                    Entry(recording, run, span, label, label_class, prediction, confidence, rival, decision)
                )
    return entries


def _honest(guess: Guess, run: Run) -> tuple[str, float | None]:
    """Of a token that the model learned from, what it said before it had heard the speaker."""
    if not guess.rival:
        return guess.label, guess.confidence
    if guess.rival_confidence is None and guess.confidence is not None and len(run.classes) == 2:
        return guess.rival, round(1 - guess.confidence, 4)  # An older ledger lacks the rival's own.
    return guess.rival, guess.rival_confidence


def _run_from_tier(tier: Tier, annotation: Annotation) -> Run | None:
    """What can be told of predictions that have no ledger."""
    if tier.kind != "interval" or not (parts := _PREDICTED.fullmatch(tier.name)):
        return None
    name, labels = parts["task"], sorted({item.label for item in tier.items} - {""})
    task = Task(name, None if name in RULES else {label: [label] for label in labels})
    phone_tiers = find_tiers(annotation.tiers, phone_tier_names(CorpusSettings()))
    number = phone_tiers.get(speaker_and_role(tier.name)[0])
    source = "" if number is None else annotation.tiers[number].name
    alphabet = detect_alphabet(Counter(item.label for item in items_on(annotation, source)))
    return Run(
        task, task.classes or tuple(labels), (), source, alphabet, parts["prefix"] or "", tier=tier.name
    )
