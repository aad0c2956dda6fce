"""An assessment's details as charts, each with a caption that says how to read it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core.charts import Axis, Chart, Grid, Groups, Ink, Line, Mark, Points, Texts
from workbench.core.wording import counted, percent
from workbench.learning.curves import FALSE_ALARMS, calibration_error
from workbench.workflows.classifiers.assessment import Assessment
from workbench.workflows.reporting.epochs import epoch_charts, epochs_caption
from workbench.workflows.reporting.tables import noise_name
from workbench.workflows.validation.details import Trial

_MODEL, _BASELINE = "This model", "Acoustic baseline"
_WHOLE = (0, 101)
"""A line at 100% would lie half outside."""
_MOST_SPEAKERS_NAMED = 12
_WIDEST_BAND = 0.5
"""Two or three speakers give an interval that fills the plot and flattens the lines."""


class Figure(NamedTuple):
    chart: Chart
    caption: str


def figures_of(assessment: Assessment) -> dict[str, Figure]:
    """Those that the assessment has the figures for, by short name."""
    makers: dict[str, Callable[[Assessment], Figure | None]] = {
        "Boundary": _boundary,
        "ROC": _roc,
        "Calibration": _calibration,
        "Learning curve": _learning_curve,
        "Loss": partial(_by_epoch, 0),
        "Accuracy": partial(_by_epoch, 1),
        "Noise": _noise,
        "Speakers": _speakers,
    }
    return {name: figure for name, make in makers.items() if (figure := make(assessment))}


def _percents(fractions: Sequence[float | None]) -> NDArray[np.float64]:
    return np.array(fractions, np.float64) * 100


def _diagonal(name: str, least: float = 0) -> Line:
    return Line([least, 100], [least, 100], name=name, colour=Ink.FAINT, dashed=True, width=1)


def _roc(assessment: Assessment) -> Figure | None:
    details, classes = assessment.details, list(assessment.scores.confusion)
    if not details.roc:
        return None
    lines = [
        Line(FALSE_ALARMS * 100, _percents(roc.hits), name=f"{name}, area {roc.area:.3f}", colour=colour)
        for name, roc, colour in ((_MODEL, details.roc, 0), ("Baseline", details.baseline_roc, 1))
        if roc
    ]
    target = f"'{classes[1]}'" if len(classes) == 2 else "a class"
    axes = Axis("False alarms (%)", (-1, 100)), Axis("Hits (%)", _WHOLE)
    return Figure(
        Chart("ROC curve", [_diagonal("Chance"), *lines], *axes),
        f"How many tokens of {target} are found, against how many others are mistaken for it, as the"
        f" threshold moves{'' if len(classes) == 2 else ', averaged over the classes'}."
        " An area of 1 is perfect, and 0.5 is chance. The baseline is the acoustic one.",
    )


def _calibration(assessment: Assessment) -> Figure | None:
    if not (bins := assessment.details.reliability):
        return None
    said, right = _percents([each.confidence for each in bins]), _percents([each.accuracy for each in bins])
    tokens = np.array([each.tokens for each in bins])
    least = min(said.min(), right.min()) // 10 * 10
    labels = [counted(each.tokens, "token") for each in bins]
    sizes = 6 + 14 * np.sqrt(tokens / tokens.max())
    marks = (
        _diagonal("Perfect", least),
        Points(said, right, name=_MODEL, colour=0, labels=labels, sizes=sizes),
    )
    return Figure(
        Chart("Calibration", marks, Axis("Confidence (%)"), Axis("Right (%)"), legend=False),
        "On the diagonal, a confidence of 80% is right 80% of the time. Larger dots hold more tokens."
        f" Confidence is off by {calibration_error(bins) * 100:.1f} points on average.",
    )


def _trial_lines(x: Sequence[float], trials: Sequence[Trial]) -> list[Mark]:
    bands = [trial.interval or (trial.accuracy,) * 2 for trial in trials]
    low, high = _percents(bands).T if _has_band(trials) else (None, None)  # type: ignore[arg-type]
    ours, theirs = (
        _percents([each.accuracy for each in trials]),
        _percents([each.baseline for each in trials]),
    )
    majority = _percents([each.majority for each in trials])
    return [
        Line(x, ours, low, high, name=_MODEL, colour=0, markers=True),
        Line(x, theirs, name=_BASELINE, colour=1, markers=True),
        Line(x, majority, name="Majority baseline", colour=Ink.FAINT, dashed=True, width=1),
    ]


def _learning_curve(assessment: Assessment) -> Figure | None:
    if not (trials := assessment.details.learning_curve):
        return None
    lines = _trial_lines([trial.at or 0 for trial in trials], trials)
    last = trials[-1]
    scored = counted(round(last.tokens * last.coverage), "token")
    others = " The acoustic baseline also has the tokens that this model cannot measure."
    return Figure(
        Chart("Learning curve", lines, Axis("Tokens learned from"), Axis("Accuracy (%)")),
        "If the curve still rises at its right end, more labelled speech should help. One fold is held out"
        f" and its {scored} are scored, so the figures differ from the summary's, which are of all folds:"
        f" the majority baseline is {percent(last.majority)} here and {percent(assessment.scores.majority)}"
        f" there.{others * (assessment.baseline.classified > assessment.scores.classified)}{_band(trials)}",
    )


def _by_epoch(place: int, assessment: Assessment) -> Figure | None:
    epochs = assessment.details.epochs
    return Figure(epoch_charts(epochs)[place], epochs_caption(epochs)) if epochs else None


def _noise(assessment: Assessment) -> Figure | None:
    if not (trials := assessment.details.noise):
        return None
    levels = Axis("Added white noise (SNR)", categories=list(map(noise_name, trials)))
    return Figure(
        Chart("Accuracy in noise", _trial_lines(range(len(trials)), trials), levels, Axis("Accuracy (%)")),
        f"At 0 dB the noise is as strong as the recording.{_band(trials)}",
    )


def _has_band(trials: Sequence[Trial]) -> bool:
    widths = [trial.interval[1] - trial.interval[0] for trial in trials if trial.interval]
    return bool(widths) and max(widths) <= _WIDEST_BAND


def _band(trials: Sequence[Trial]) -> str:
    if _has_band(trials):
        return " The band is the 95% interval over speakers."
    return " Too few speakers were scored for a useful interval, so read the lines as rough."


def _speakers(assessment: Assessment) -> Figure | None:
    ours, theirs = assessment.scores.per_speaker, assessment.baseline.per_speaker
    names = [name for name in ours if ours[name]["classified"] and theirs[name]["classified"]]
    if len(names) < 2:
        return None
    x, y = (_percents([each[name]["accuracy"] for name in names]) for each in (theirs, ours))
    least = min(x.min(), y.min(), 95) // 5 * 5
    marks: list[Mark] = [_diagonal("Equal", least), Points(x, y, name="Speakers", colour=0, labels=names)]
    if len(names) <= _MOST_SPEAKERS_NAMED:
        marks.append(Texts(x, y + (100 - least) / 20, names, size=11))
    return Figure(
        Chart("Accuracy by speaker", marks, Axis(f"{_BASELINE} (%)"), Axis(f"{_MODEL} (%)"), legend=False),
        "Each dot is a speaker. Above the diagonal, this model beats the acoustic baseline.",
    )


def _boundary(assessment: Assessment) -> Figure | None:
    if not (boundary := assessment.details.boundary):
        return None
    x, y, codes = np.array(boundary.tokens).T
    marks = (
        Grid(np.array(boundary.regions), *boundary.limits, classes=boundary.classes),
        Points(x, y, Groups(boundary.classes, codes.astype(np.int64), "label")),
    )
    across, up = map(Axis, boundary.columns, boundary.limits)
    return Figure(
        Chart("Decision boundary", marks, across, up),
        f"The shade is the saved classifier's answer. The dots are {counted(len(x), 'token')} that it learned"
        " from, coloured by label.",
    )
