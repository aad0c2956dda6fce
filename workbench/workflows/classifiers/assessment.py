"""A classifier's scores beside those of its baselines, and what they mean in words."""

from dataclasses import asdict, dataclass, field
from functools import partial
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from workbench.core.tokens import Token
from workbench.core.wording import percent
from workbench.learning.networks.catalogue import NETWORKS, topology_of_network
from workbench.learning.scores import Gain, Interval, Predictions, Scores
from workbench.workflows.tokens.selection import Selection
from workbench.workflows.validation.details import Details

BASELINE_SET = "acoustic"
PICKING_FLATTERS = (
    "Picking the best of several learners by these same scores flatters it a little;"
    " only new speakers can confirm its figure."
)


@dataclass(frozen=True)
class Control:
    """The scores of the same features and learner without topology, and the model's gain over them."""

    scores: Scores
    gain: Gain | None


class Outcomes(NamedTuple):
    """What became of each token. A model's file does not keep it."""

    selection: Selection
    predictions: Predictions
    confidence: NDArray[np.float32]
    """NaN where it is not known."""

    def tokens_in_cell(self, true: str, predicted: str) -> list[tuple[Token, float]]:
        """The most confident come first: among mistakes, theirs are the labels most worth doubting."""
        pairs = enumerate(zip(self.selection.classes, self.predictions, strict=True))
        rows = np.array([row for row, pair in pairs if pair == (true, predicted)], np.int64)
        rows = rows[np.argsort(-self.confidence[rows], kind="stable")]
        return [(self.selection.tokens[row], float(self.confidence[row])) for row in rows]


def bounds(interval: Interval | None) -> str:
    return f"{interval[0] * 100:.1f}–{interval[1]:.1%}" if interval else ""


def with_bounds(value: float | None, interval: Interval | None) -> str:
    return f"{percent(value)} ({bounds(interval)})" if interval else percent(value)


@dataclass(frozen=True)
class Assessment:
    feature_set: str
    scores: Scores
    baseline: Scores
    gain: Gain | None
    """Over the acoustic baseline."""
    method: str
    """Which tokens were scored, in a sentence."""
    caveats: tuple[str, ...]
    uses_topology: bool = True
    control: Control | None = None
    """Without one, the acoustic baseline shows what topology adds."""
    details: Details = field(default_factory=Details)
    outcomes: Outcomes | None = field(default=None, compare=False, repr=False)
    learner: str = field(default="", compare=False)
    """Its name, which a model's file keeps with the training."""

    @property
    def headline(self) -> str:
        return (
            f"accuracy {percent(self.scores.accuracy)}, coverage {percent(self.scores.coverage)},"
            f" acoustic baseline {percent(self.baseline.accuracy)}"
        )

    @property
    def summary(self) -> str:
        """How good it is, for someone who reads nothing else."""
        scores = self.scores
        if scores.accuracy is None or scores.majority is None:
            return "No token could be classified."
        which = "the tokens"
        if scores.classified < scores.tokens:
            which = f"the tokens that it could classify, which were {percent(scores.coverage)} of all"
        least = scores.accuracy_interval[0] if scores.accuracy_interval else scores.accuracy
        doubt = " The classifier is not clearly better than that guess." if least <= scores.majority else ""
        return (
            f"The classifier was right on {percent(scores.accuracy)} of {which}. Ordinary acoustics get"
            f" {percent(self.baseline.accuracy)}, and always guessing the commonest class gets"
            f" {percent(scores.majority)}.{doubt}"
        )

    @property
    def verdict(self) -> str:
        """Whether topology helped."""
        if not self.uses_topology:
            return topology_of_network(self.learner) or "These features use no topology."
        gain = self.control.gain if self.control else self.gain
        if gain is None or gain.margin is None:
            return "There are too few speakers with classified tokens to tell whether topology helps."
        if abs(gain.difference) <= gain.margin:
            finding = "No clear benefit from topology here"
        else:
            finding = "Topology helps here" if gain.difference > 0 else "Topology does not help here"
        rival = "the same features without topology," if self.control else "the acoustic baseline"
        return (
            f"{finding}: {gain.difference * 100:+.1f} ± {gain.margin * 100:.1f} points against {rival}"
            f" on the same tokens (95% interval over speakers).{self._other_cause(gain)}"
        )

    def _other_cause(self, of_topology: Gain) -> str:
        """A lead over the baseline that topology does not explain would read as a contradiction."""
        if _is_clear(of_topology) or not _is_clear(self.gain):
            return ""
        example = ", such as the pretrained phone network" if self.feature_set == "auto" else ""
        return f" The lead over ordinary acoustics comes from the rest of the model{example}."

    @property
    def contenders(self) -> dict[str, Scores]:
        control = {"Without topology": self.control.scores} if self.control else {}
        ours = f"This model ({self.feature_set})"
        if network := NETWORKS.get(self.learner):
            ours = f"This model: {network.title} on {self.feature_set}"
        return {ours: self.scores, **control, "Acoustic baseline": self.baseline}

    def table(self) -> list[list[str]]:
        """The headline figures, with a header row."""
        classes = len(self.scores.class_sizes)
        rows = [
            [
                name,
                with_bounds(each.accuracy, each.accuracy_interval),
                with_bounds(each.balanced_accuracy, each.balanced_interval),
                f"{percent(each.coverage)} ({each.classified:,} of {each.tokens:,})",
            ]
            for name, each in self.contenders.items()
        ]
        majority = percent(self.scores.majority), percent(1 / classes if classes else None), rows[0][-1]
        accuracy = "Accuracy (95% interval)" if self.scores.accuracy_interval else "Accuracy"
        return [["", accuracy, "Balanced accuracy", "Coverage"], *rows, ["Majority baseline", *majority]]

    def to_json(self) -> dict[str, Any]:
        control = self.control
        return self.scores.to_json() | {
            "set": self.feature_set,
            "baseline": self.baseline.to_json(),
            "gain_over_baseline": asdict(self.gain) if self.gain else None,
            "uses_topology": self.uses_topology,
            "control": control.scores.to_json() if control else None,
            "gain_over_control": asdict(control.gain) if control and control.gain else None,
            "summary": self.summary,
            "verdict": self.verdict,
            "method": self.method,
            "caveats": list(self.caveats),
            **asdict(self.details),
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        """Raises `ValueError` or `KeyError` if a field is of the wrong kind, or missing."""
        gain = partial(_checked, Gain | None)
        control = stored.get("control")
        return cls(
            _checked(str, stored["set"]),
            _checked(Scores, stored),
            _checked(Scores, stored["baseline"]),
            gain(stored["gain_over_baseline"]),
            _checked(str, stored["method"]),
            _checked(tuple[str, ...], stored["caveats"]),
            bool(stored.get("uses_topology", stored["set"] != BASELINE_SET)),
            Control(_checked(Scores, control), gain(stored["gain_over_control"])) if control else None,
            _checked(Details, stored),
        )


def _is_clear(gain: Gain | None) -> bool:
    return gain is not None and gain.margin is not None and gain.difference > gain.margin


def _checked(kind: Any, stored: object) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(kind).validate_python(stored)
