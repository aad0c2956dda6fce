"""An assessment's details as rows of text. The first row of each table is its header."""

from collections import Counter

from workbench.core.wording import in_prose, percent
from workbench.learning.learners import FAMILIES, learner_named
from workbench.learning.scores import Breakdown
from workbench.phonology.phones import detect_alphabet
from workbench.phonology.tasks import Task
from workbench.workflows.classifiers.assessment import PICKING_FLATTERS, Assessment, with_bounds
from workbench.workflows.validation.details import Entry, Trial

Rows = list[list[str]]

MAX_CONFUSION_CLASSES = 12
"""More do not fit across a page or a terminal."""

_COMMONEST_MISTAKES = 25


def confusion_table(assessment: Assessment) -> Rows:
    """The matrix, or the commonest mistakes if it is too large."""
    confusion = assessment.scores.confusion
    if len(confusion) <= MAX_CONFUSION_CLASSES:
        rows = [[name, *(f"{count:,}" for count in own.values())] for name, own in confusion.items()]
        return [["Label \\ prediction", *confusion], *rows]
    mistakes = Counter(
        {
            (true, other): count
            for true, own in confusion.items()
            for other, count in own.items()
            if other != true
        }
    )
    commonest = (+mistakes).most_common(_COMMONEST_MISTAKES)
    return [["Label", "Mistaken for", "Tokens"], *([*pair, f"{count:,}"] for pair, count in commonest)]


def speaker_table(assessment: Assessment) -> Rows:
    return _breakdown("Speaker", assessment.scores.per_speaker, assessment.baseline.per_speaker)


def label_table(assessment: Assessment) -> Rows:
    return _breakdown("Label", assessment.scores.per_label, assessment.baseline.per_label)


def with_classes(by_label: Rows, assessment: Assessment, task: Task) -> Rows:
    """With each label's class, where the labels alone account for every token's and do not repeat it."""
    sizes = Counter(
        {label: int(own["classified"] or 0) for label, own in assessment.scores.per_label.items()}
    )
    alphabet, totals = detect_alphabet(sizes), Counter[str]()
    classes = {label: task.class_of(label, alphabet) or "" for label in sizes}
    for label, name in classes.items():
        totals[name] += sizes[label]
    if +totals != +Counter(assessment.scores.class_sizes) or list(classes) == list(classes.values()):
        return by_label
    (title, *headings), *rows = by_label
    return [[title, "Class", *headings], *([label, classes[label], *rest] for label, *rest in rows)]


def _breakdown(title: str, ours: Breakdown, baseline: Breakdown) -> Rows:
    """The least accurate come first."""
    rows = [
        [
            name,
            f"{own['tokens']:,}",
            percent((own["classified"] or 0) / (own["tokens"] or 1)),
            percent(own["accuracy"]),
            percent(baseline[name]["accuracy"]),
        ]
        for name, own in sorted(ours.items(), key=lambda row: (row[1]["accuracy"] or 0, row[0]))
    ]
    return [[title, "Tokens", "Coverage", "Accuracy", "Acoustic baseline"], *rows]


def noise_name(trial: Trial) -> str:
    return "None" if trial.at is None else f"{trial.at:g} dB"


def noise_table(assessment: Assessment) -> Rows:
    rows = [
        [
            noise_name(trial),
            f"{trial.tokens:,}",
            percent(trial.coverage),
            with_bounds(trial.accuracy, trial.interval),
            percent(trial.baseline),
            percent(trial.majority),
        ]
        for trial in assessment.details.noise
    ]
    return [["Added noise (SNR)", "Tokens", "Coverage", "Accuracy", "Acoustic baseline", "Majority"], *rows]


def leaderboard_table(entries: tuple[Entry, ...]) -> Rows:
    rows = [
        [
            learner_named(entry.learner).title,
            entry.learner,
            with_bounds(entry.accuracy, entry.interval),
            percent(entry.balanced_accuracy),
            "n/a" if entry.roc_area is None else f"{entry.roc_area:.3f}",
            entry.failure or _tuning(entry),
        ]
        for entry in entries
    ]
    return [["Learner", "Name", "Accuracy", "Balanced", "ROC area", "Tuned inside the folds"], *rows]


def unfinished_note(entries: tuple[Entry, ...]) -> str:
    """For a leaderboard that was saved while it filled."""
    ranked = {entry.learner for entry in entries}
    missing = [learner.title for name, learner in FAMILIES.items() if name not in ranked]
    return f"The comparison was unfinished when it was saved, and lacks: {in_prose(missing)}." * bool(missing)


def _tuning(entry: Entry) -> str:
    chosen = ", ".join(f"{setting:g}" for setting in sorted(set(entry.settings)))
    return chosen and f"{learner_named(entry.learner).tuned}: {chosen}"


def leaderboard_note(assessment: Assessment) -> str:
    scores = assessment.scores
    return (
        f"All learners have the same folds and the same coverage, {percent(scores.coverage)}. The acoustic"
        f" baseline gets {percent(assessment.baseline.accuracy)} and the majority baseline"
        f" {percent(scores.majority)}. {PICKING_FLATTERS}"
    )
