"""How often predictions were right."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, Self

import numpy as np

Predictions = Sequence[str | None]
"""A class for each token, or None where it could not be classified."""


@dataclass(frozen=True)
class Scores:
    tokens: int
    confusion: dict[str, dict[str, int]]
    """How many tokens of each true class got each prediction."""
    per_speaker: dict[str, dict[str, Any]]

    @classmethod
    def of(cls, truth: Sequence[str], predictions: Predictions, speakers: Sequence[str]) -> Self:
        pairs = Counter(zip(truth, predictions, strict=True))
        classes = sorted({name for pair in pairs for name in pair if name is not None})
        outcomes: defaultdict[str, list[bool | None]] = defaultdict(list)
        for speaker, true, predicted in zip(speakers, truth, predictions, strict=True):
            outcomes[speaker].append(None if predicted is None else predicted == true)
        return cls(
            len(truth),
            {true: {predicted: pairs[true, predicted] for predicted in classes} for true in classes},
            {speaker: _speaker_scores(own) for speaker, own in outcomes.items()},
        )

    @property
    def classified(self) -> int:
        return sum(sum(row.values()) for row in self.confusion.values())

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
        recalls = [row[name] / total for name, row in self.confusion.items() if (total := sum(row.values()))]
        return fmean(recalls) if recalls else None

    def to_json(self) -> dict[str, Any]:
        names = (
            "tokens",
            "classified",
            "coverage",
            "accuracy",
            "balanced_accuracy",
            "confusion",
            "per_speaker",
        )
        return {name: getattr(self, name) for name in names}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        return cls(stored["tokens"], stored["confusion"], stored["per_speaker"])


def _speaker_scores(outcomes: list[bool | None]) -> dict[str, Any]:
    classified = [right for right in outcomes if right is not None]
    accuracy = fmean(classified) if classified else None
    return {"tokens": len(outcomes), "classified": len(classified), "accuracy": accuracy}


@dataclass(frozen=True)
class Gain:
    """How much more accurate one classifier is than another, on the tokens that both classify."""

    difference: float
    margin: float | None
    """Half the 95% interval over speakers. One speaker gives none."""


def paired_gain(
    truth: Sequence[str], ours: Predictions, theirs: Predictions, speakers: Sequence[str]
) -> Gain | None:
    """Speakers are the independent units, not tokens, so the interval is cluster-robust with Student's t."""
    from scipy.special import stdtrit

    tokens: Counter[str] = Counter()
    leads: Counter[str] = Counter()
    for true, our, their, speaker in zip(truth, ours, theirs, speakers, strict=True):
        if our is not None and their is not None:
            tokens[speaker] += 1
            leads[speaker] += (our == true) - (their == true)
    if not tokens:
        return None
    difference = leads.total() / tokens.total()
    if len(tokens) == 1:
        return Gain(difference, None)
    residuals = [leads[speaker] - difference * count for speaker, count in tokens.items()]
    error = np.std(residuals, ddof=1) * np.sqrt(len(tokens)) / tokens.total()
    return Gain(difference, float(stdtrit(len(tokens) - 1, 0.975) * error))
