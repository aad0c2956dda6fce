"""Suggesting a vowel for each token, as predictions that the review queue takes up."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from workbench.core.errors import FileError, Problem
from workbench.core.progress import Progress
from workbench.core.tokens import Recording, Token
from workbench.core.wording import counted, listed, percent
from workbench.learning.vowels.code import F1, F2, MEASURES, POINTS, Octaves
from workbench.learning.vowels.curve import UNKNOWN, Curve, learning_curve
from workbench.learning.vowels.recogniser import Recogniser, Rows, Space, VowelSettings, confidences
from workbench.learning.vowels.voices import MIN_TOKENS
from workbench.phonology.tasks import Task, plain_label
from workbench.workflows.compute import Compute
from workbench.workflows.measures.table import MeasureSettings, measure_rows
from workbench.workflows.review.ledger import Guess, Run
from workbench.workflows.review.withdrawing import Application
from workbench.workflows.review.writing import Annotated, add_predictions
from workbench.workflows.vowels.finding import TASK, Found
from workbench.workflows.writing.tiers import TierWriter, speaker_prefix

MODEL = "vowels from examples"
"""What a ledger knows these predictions by."""
MAX_VOWELS = 60

_MEASURING = MeasureSettings(("pitch", "formants"), tuple(sorted(POINTS)))


@dataclass(frozen=True, eq=False)
class Suggestions:
    """Arrays have a row for each of `tokens`, the vowels that could be measured."""

    found: Found
    tokens: list[Token]
    names: list[str]
    """The vowels that have examples, which `known` and `best` number."""
    space: Space
    speakers: Rows
    known: Rows
    """What a decision or else the label says."""
    examples: Rows
    wanted: Rows
    recogniser: Recogniser
    best: Rows
    confidence: NDArray[np.float64]

    def curve(self, progress: Progress) -> Curve | None:
        rows, settings = np.union1d(self.examples, self.wanted), self.recogniser.settings
        return learning_curve(self.space, self.known, self.speakers, rows, settings, progress)

    @property
    def summary(self) -> str:
        found, others = self.found, np.setdiff1d(self.wanted, self.examples)
        tested, as_they_are = others[self.known[others] != UNKNOWN], int((~self.space.is_normalised).sum())
        sentences = [
            f"From {counted(len(self.examples), 'example')} of {len(self.names)} vowels, {len(others):,}"
            f" of {counted(len(found.wanted - set(found.examples)), 'other token')} got a suggestion."
        ]
        if found.placeholders:
            sentences.append(f"The label {listed(found.placeholders)} was read as a vowel to be named.")
        if found.unknown:
            sentences.append(
                f"Not known as vowels, so no examples unless you mark them: {listed(found.unknown, 20)}."
            )
        if len(tested):
            agreed = percent(float(np.mean(self.best[tested] == self.known[tested])))
            sentences.append(f"Of the {len(tested):,} that have a label, {agreed} agree with it.")
        if left := found.without_example:
            sentences.append(f"Left out for want of an example: {listed(left, 20)}.")
        if as_they_are and self.recogniser.settings.context != "token":
            sentences.append(
                f"The voice is not allowed for in {counted(as_they_are, 'token')}: that takes {MIN_TOKENS}"
                " tokens of varied vowels from a speaker."
            )
        return " ".join(sentences)


def measure_vowels(tokens: Sequence[Token], folder: Path, compute: Compute, progress: Progress) -> Octaves:
    """With each speaker's pitch range and formant ceiling."""
    columns = [_MEASURING.columns.index(name) for name in MEASURES]
    batches = measure_rows(tokens, folder, _MEASURING, compute, progress)
    values = np.vstack([np.empty((0, len(columns))), *(batch.values[:, columns] for batch in batches)])
    return np.log2(np.where(values > 0, values, np.nan))


def suggest(found: Found, settings: VowelSettings, compute: Compute, progress: Progress) -> Suggestions:
    corpus = found.segments.corpus
    _require_vowels(set(found.examples.values()), corpus.path)
    vowels = measure_vowels(found.tokens, corpus.folder, compute, progress)
    is_measured, tokens = np.isfinite(vowels[:, F1] + vowels[:, F2]), []
    for token, has_formants in zip(found.tokens, is_measured, strict=True):
        if has_formants:
            tokens.append(token)
        elif token in found.examples:
            progress.report(Problem(token.recording.sound, f"{token} has no formants, so it is no example"))
    examples = np.flatnonzero([token in found.examples for token in tokens])
    wanted = np.flatnonzero([token in found.wanted for token in tokens])
    names = sorted({found.examples[tokens[row]] for row in examples})
    _require_vowels(set(names), corpus.path)

    numbers, said = {name: number for number, name in enumerate(names)}, found.labelled | found.examples
    known = np.array([numbers.get(said.get(token, ""), UNKNOWN) for token in tokens], np.intp)
    speakers = np.unique([token.speaker for token in tokens], return_inverse=True)[1]
    progress.begin("Comparing with the examples", 0)
    space = Space.of(vowels[is_measured], speakers, examples, settings.context)
    recogniser = space.learn(examples, known[examples], np.setdiff1d(wanted, examples), settings)
    misfits = recogniser.misfits(space.vowels)
    best, sure = misfits.argmin(axis=1), confidences(misfits)
    return Suggestions(found, tokens, names, space, speakers, known, examples, wanted, recogniser, best, sure)


def _require_vowels(names: set[str], corpus: Path) -> None:
    if len(names) < 2:
        present = f"an example of {listed(list(names))} only" if names else "no example of a vowel"
        raise FileError(corpus, f"has {present}; mark or name one or two examples of each vowel first")
    if len(names) > MAX_VOWELS:
        raise FileError(corpus, f"has examples of {len(names):,} different vowels; the limit is {MAX_VOWELS}")


def write_suggestions(
    made: Suggestions, folder: Path | None, progress: Progress, application: Application | None = None
) -> Annotated:
    """As a tier of predictions, in copies below `folder` or, given None, in the corpus's own TextGrids."""
    segments, writer = made.found.segments, TierWriter(folder)
    task, recipe = _task_of(made), {MODEL: asdict(made.recogniser.settings)}
    guesses: defaultdict[tuple[Recording, str], list[Guess]] = defaultdict(list)
    for row in made.wanted:
        token, sure = made.tokens[row], round(float(made.confidence[row]), 4)
        guess = Guess(token.start_s, token.end_s, made.names[made.best[row]], sure)
        guesses[token.recording, token.tier].append(guess)
    runs: defaultdict[Recording, list[Run]] = defaultdict(list)
    for each in segments.segmentations:
        tier = each.tier.name
        own, prefix = tuple(guesses[each.recording, tier]), speaker_prefix(tier)
        run = Run(task, task.classes, own, tier, each.alphabet, prefix, model=MODEL, recipe=recipe)
        runs[each.recording].append(run)

    place, asked = folder or segments.corpus.folder, Counter(token.recording for token in made.found.wanted)
    outcome = Annotated(f"predicted {task.name}", place, application or Application(MODEL))
    progress.begin("Writing the suggestions", len(runs))
    for recording, new in runs.items():
        with progress.carrying_on():
            add_predictions(recording, new, writer.target(recording), outcome, progress)
            outcome.files += 1
            outcome.tokens += asked[recording]
            outcome.classified += sum(len(run.guesses) for run in new)
        progress.advance()
    if not outcome.files:
        raise FileError(place, "no TextGrid could be written")
    return outcome


def _task_of(made: Suggestions) -> Task:
    """Its labels let the queue tell where a suggestion disputes one."""
    owners = {plain_label(token.label): name for token, name in made.found.labelled.items()}
    owners |= {name: name for name in made.names}
    labels = {name: sorted(label for label in owners if owners[label] == name) for name in made.names}
    return Task(TASK.name, labels)
