"""A classifier's scores beside those of the acoustic baseline, and what they mean in words."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Self

from workbench.core.wording import percent
from workbench.learning.scores import Gain, Predictions, Scores, paired_gain
from workbench.workflows.selection import Selection

BASELINE_SET = "acoustic"


@dataclass(frozen=True)
class Assessment:
    feature_set: str
    scores: Scores
    baseline: Scores
    gain: Gain | None
    method: str
    """Which tokens were scored, in a sentence."""
    caveats: tuple[str, ...]

    @classmethod
    def of(
        cls,
        selection: Selection,
        feature_set: str,
        predictions: Predictions,
        baseline: Predictions,
        method: str,
        caveats: Sequence[str],
    ) -> Self:
        truth, speakers = selection.classes, [token.speaker for token in selection.tokens]
        if not selection.speakers_are_known:
            unknown = "Recordings outside a speaker's folder each count as a speaker of their own."
            caveats = [f"{unknown} If one person made several, the figures are too hopeful.", *caveats]
        return cls(
            feature_set,
            Scores.of(truth, predictions, speakers),
            Scores.of(truth, baseline, speakers),
            paired_gain(truth, predictions, baseline, speakers),
            method,
            tuple(caveats),
        )

    @property
    def headline(self) -> str:
        return (
            f"accuracy {percent(self.scores.accuracy)}, coverage {percent(self.scores.coverage)},"
            f" acoustic baseline {percent(self.baseline.accuracy)}"
        )

    @property
    def verdict(self) -> str:
        """Whether topology helped."""
        if self.feature_set == BASELINE_SET:
            return "These features use no topology."
        if self.gain is None or self.gain.margin is None:
            return "There are too few speakers with classified tokens to tell whether topology helps."
        difference, margin = self.gain.difference, self.gain.margin
        if abs(difference) <= margin:
            finding = "No clear benefit from topology here"
        else:
            finding = "Topology helps here" if difference > 0 else "Topology does not help here"
        return (
            f"{finding}: {difference * 100:+.1f} ± {margin * 100:.1f} points against the acoustic baseline"
            " on the same tokens (95% interval over speakers)."
        )

    def table(self) -> list[list[str]]:
        """The headline figures, with a header row."""
        both = (self.scores, self.baseline)
        return [
            ["", f"This model ({self.feature_set})", "Acoustic baseline"],
            ["Accuracy", *(percent(each.accuracy) for each in both)],
            ["Balanced accuracy", *(percent(each.balanced_accuracy) for each in both)],
            [
                "Coverage",
                *(f"{percent(each.coverage)} ({each.classified:,} of {each.tokens:,})" for each in both),
            ],
        ]

    def to_json(self) -> dict[str, Any]:
        return self.scores.to_json() | {
            "set": self.feature_set,
            "baseline": self.baseline.to_json(),
            "gain_over_baseline": asdict(self.gain) if self.gain else None,
            "verdict": self.verdict,
            "method": self.method,
            "caveats": list(self.caveats),
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        gain = stored["gain_over_baseline"]
        return cls(
            stored["set"],
            Scores.from_json(stored),
            Scores.from_json(stored["baseline"]),
            Gain(**gain) if gain else None,
            stored["method"],
            tuple(stored["caveats"]),
        )
