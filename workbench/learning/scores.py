"""How often predictions were right. Speakers are the independent units of every interval, not tokens."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any, Self

import numpy as np

Predictions = Sequence[str | None]
"""A class for each token, or None where it could not be classified."""

Interval = tuple[float, float]
"""Its 95% bounds."""

Breakdown = dict[str, dict[str, int | float | None]]
"""The `tokens`, `classified` and `accuracy` of each speaker or label."""


@dataclass(frozen=True)
class Scores:
    tokens: int
    confusion: dict[str, dict[str, int]]
    """How many tokens of each true class got each prediction."""
    per_speaker: Breakdown
    per_label: Breakdown = field(default_factory=dict)
    accuracy_interval: Interval | None = None
    balanced_interval: Interval | None = None

    @classmethod
    def of(
        cls,
        truth: Sequence[str],
        predictions: Predictions,
        speakers: Sequence[str],
        labels: Sequence[str] = (),
    ) -> Self:
        pairs = Counter(zip(truth, predictions, strict=True))
        classes = sorted({name for pair in pairs for name in pair if name is not None})
        outcomes = [
            None if guess is None else guess == true for true, guess in zip(truth, predictions, strict=True)
        ]
        return cls(
            len(truth),
            {true: {predicted: pairs[true, predicted] for predicted in classes} for true in classes},
            _breakdown(speakers, outcomes),
            _breakdown(labels, outcomes) if labels else {},
            _interval(speakers, [""] * len(truth), outcomes),
            _interval(speakers, truth, outcomes),
        )

    @property
    def class_sizes(self) -> dict[str, int]:
        """The classified tokens of each class that has any."""
        return {name: size for name, row in self.confusion.items() if (size := sum(row.values()))}

    @property
    def classified(self) -> int:
        return sum(self.class_sizes.values())

    @property
    def coverage(self) -> float:
        return self.classified / self.tokens

    @property
    def accuracy(self) -> float | None:
        """Over the classified tokens."""
        right = sum(row[name] for name, row in self.confusion.items())
        return right / self.classified if self.classified else None

    @property
    def balanced_accuracy(self) -> float | None:
        """The mean of each class's own accuracy."""
        recalls = [self.confusion[name][name] / size for name, size in self.class_sizes.items()]
        return fmean(recalls) if recalls else None

    @property
    def majority(self) -> float | None:
        """The accuracy of always answering the commonest class, on the same tokens."""
        return max(self.class_sizes.values()) / self.classified if self.classified else None

    def to_json(self) -> dict[str, Any]:
        names = (
            "tokens",
            "classified",
            "coverage",
            "accuracy",
            "accuracy_interval",
            "balanced_accuracy",
            "balanced_interval",
            "majority",
            "confusion",
            "per_speaker",
            "per_label",
        )
        return {name: getattr(self, name) for name in names}


def _breakdown(names: Sequence[str], outcomes: list[bool | None]) -> Breakdown:
    counts: defaultdict[str, Counter[bool | None]] = defaultdict(Counter)
    for name, right in zip(names, outcomes, strict=True):
        counts[name][right] += 1
    rows: Breakdown = {}
    for name, own in counts.items():
        classified = own[True] + own[False]
        accuracy = own[True] / classified if classified else None
        rows[name] = {"tokens": own.total(), "classified": classified, "accuracy": accuracy}
    return rows


def _interval(speakers: Sequence[str], strata: Sequence[str], outcomes: list[bool | None]) -> Interval | None:
    """Of the mean of each stratum's accuracy. One speaker gives none.

    Wilson's interval, for as many independent tokens as would vary as much as these speakers do. Unlike a
    plain margin it stays within 0 and 1, and does not shrink to nothing when all were right.
    """
    cells = Counter(cell for cell in zip(speakers, strata, outcomes, strict=True) if cell[2] is not None)
    sizes, hits = Counter[str](), Counter[str]()
    for (_, stratum, right), count in cells.items():
        sizes[stratum] += count
        hits[stratum] += count * bool(right)
    residuals: defaultdict[str, float] = defaultdict(float)
    for (speaker, stratum, right), count in cells.items():
        size = sizes[stratum]
        residuals[speaker] += count * (bool(right) - hits[stratum] / size) / (size * len(sizes))
    if len(residuals) < 2:
        return None
    mean = fmean(hits[stratum] / size for stratum, size in sizes.items())
    tokens = len(sizes) ** 2 / sum(1 / size for size in sizes.values())
    if 0 < mean < 1 and (error := _standard_error(list(residuals.values()))):
        tokens = min(tokens, mean * (1 - mean) / error**2)
    pull = _t_quantile(len(residuals)) ** 2 / tokens
    centre, reach = mean + pull / 2, (pull * mean * (1 - mean) + pull**2 / 4) ** 0.5
    return max(min((centre - reach) / (1 + pull), mean), 0), min(max((centre + reach) / (1 + pull), mean), 1)


def _standard_error(residuals: list[float]) -> float:
    """Cluster-robust, from each speaker's share of the deviation."""
    return float(np.std(residuals, ddof=1) * np.sqrt(len(residuals)))


def _t_quantile(speakers: int) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(speakers - 1, 0.975))


@dataclass(frozen=True)
class Gain:
    """How much more accurate one classifier is than another, on the tokens that both classify."""

    difference: float
    margin: float | None
    """Half the 95% interval over speakers. One speaker gives none."""


def paired_gain(
    truth: Sequence[str], ours: Predictions, theirs: Predictions, speakers: Sequence[str]
) -> Gain | None:
    tokens: Counter[str] = Counter()
    leads: Counter[str] = Counter()
    disputed = 0
    for true, our, their, speaker in zip(truth, ours, theirs, speakers, strict=True):
        if our is not None and their is not None:
            tokens[speaker] += 1
            leads[speaker] += (our == true) - (their == true)
            disputed += (our == true) != (their == true)
    if not tokens:
        return None
    difference = leads.total() / tokens.total()
    if len(tokens) == 1:
        return Gain(difference, None)
    residuals = [(leads[speaker] - difference * count) / tokens.total() for speaker, count in tokens.items()]
    # A few speakers can agree by luck, so the error is at least that of independent tokens. One more
    # disputed token (Agresti and Min) keeps it above zero.
    of_tokens = (disputed + 1 - difference * leads.total()) ** 0.5 / tokens.total()
    return Gain(difference, _t_quantile(len(tokens)) * max(_standard_error(residuals), of_tokens))
