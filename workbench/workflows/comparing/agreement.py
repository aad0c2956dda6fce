"""Kappa, boundary differences and the disagreements behind them."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from workbench.core.annotation import Item
from workbench.core.tokens import Span
from workbench.core.wording import counted, percent
from workbench.workflows.comparing.matching import matched, shared_time

DEFAULT_TOLERANCE_MS = 20

_SHORTEST_HEARD_S = 0.15

Meetings = Mapping[tuple[str, str], float]
"""How often, or how long, each label of the first tier meets each of the second."""


class Agreement(NamedTuple):
    amount: float
    observed: float | None
    kappa: float | None
    """Cohen's. None if both always give one and the same label, so that chance explains everything."""


def agreement(meetings: Meetings) -> Agreement:
    if not (total := sum(meetings.values())):
        return Agreement(0, None, None)
    ours: defaultdict[str, float] = defaultdict(float)
    theirs: defaultdict[str, float] = defaultdict(float)
    for (first, second), amount in meetings.items():
        ours[first] += amount / total
        theirs[second] += amount / total
    observed = sum(amount for (first, second), amount in meetings.items() if first == second) / total
    chance = sum(share * theirs[label] for label, share in ours.items())
    return Agreement(total, observed, (observed - chance) / (1 - chance) if chance < 1 else None)


class Source(NamedTuple):
    """Where the first of two compared tiers is."""

    name: str
    path: Path
    tier: str


class Disagreement(NamedTuple):
    source: Source
    kind: str
    first: Item | None
    second: Item | None

    @property
    def span(self) -> Span:
        """All that either annotation marks."""
        items = [item for item in (self.first, self.second) if item]
        return min(item.start for item in items), max(item.end for item in items)

    @property
    def heard(self) -> Span:
        """The span, and for points or a very short one also a little around it."""
        start, end = self.span
        margin = max(_SHORTEST_HEARD_S - (end - start), 0) / 2
        return max(start - margin, 0), end + margin

    @property
    def shifts_ms(self) -> tuple[float, float] | None:
        """How much later the second starts and ends."""
        if not (self.first and self.second):
            return None
        return _shift_ms(self.first.start, self.second.start), _shift_ms(self.first.end, self.second.end)


def _shift_ms(first: float, second: float) -> float:
    """Rounded, or a difference of exactly the tolerance could fall on either side of it."""
    return round(1000 * (second - first), 3) + 0.0


@dataclass
class Comparison:
    tolerance_ms: float
    files: int = 0
    labels: Counter[tuple[str, str]] = field(default_factory=Counter)
    """An item without a counterpart meets the empty label."""
    seconds: defaultdict[tuple[str, str], float] = field(default_factory=lambda: defaultdict(float))
    shifts_ms: list[float] = field(default_factory=list)
    disagreements: list[Disagreement] = field(default_factory=list)

    def add(self, source: Source, first: Sequence[Item], second: Sequence[Item]) -> None:
        """Take in two tiers' labelled items. A boundary that two intervals share counts once."""
        seen: set[tuple[float, float]] = set()
        for ours, theirs in matched(first, second):
            self.labels[ours.label if ours else "", theirs.label if theirs else ""] += 1
            if ours and theirs:
                edges = {(ours.start, theirs.start), (ours.end, theirs.end)} - seen
                seen |= edges
                self.shifts_ms += (shifts := [_shift_ms(*edge) for edge in sorted(edges)])
                is_off = any(abs(shift) > self.tolerance_ms for shift in shifts)
                kind = " and ".join(["label"] * (ours.label != theirs.label) + ["boundary"] * is_off)
            else:
                kind = "only in first" if ours else "only in second"
            if kind:
                self.disagreements.append(Disagreement(source, kind, ours, theirs))
        for labels, seconds in shared_time(first, second).items():
            self.seconds[labels] += seconds

    @property
    def inventories(self) -> tuple[set[str], set[str]]:
        """The labels that each side uses."""
        return {first for first, _ in self.labels} - {""}, {second for _, second in self.labels} - {""}

    @property
    def shares_no_label(self) -> bool:
        first, second = self.inventories
        return bool(first and second) and first.isdisjoint(second)

    @property
    def of_matched(self) -> Agreement:
        return agreement({labels: count for labels, count in self.labels.items() if all(labels)})

    @property
    def boundaries(self) -> dict[str, float]:
        """Empty if no items were matched."""
        if not self.shifts_ms:
            return {}
        sizes = np.abs(self.shifts_ms)
        return {
            "count": len(sizes),
            "within_tolerance": float(np.mean(sizes <= self.tolerance_ms)),
            "median_ms": float(np.median(sizes)),
            "mean_ms": float(sizes.mean()),
            "largest_ms": float(sizes.max()),
            "mean_shift_ms": float(np.mean(self.shifts_ms)),
        }

    @property
    def summary(self) -> str:
        return (
            f"Kappa {_kappa(self.of_matched)} for matched items in {counted(self.files, 'file')};"
            f" {counted(len(self.disagreements), 'disagreement')}."
        )

    def table(self) -> list[list[str]]:
        """The agreement on labels, with a header. Points take no time, so they have no third row."""
        paired, everything, timed = self.of_matched, agreement(self.labels), agreement(self.seconds)
        rows = [
            ("Matched items", f"{paired.amount:,.0f}", paired),
            ("All items", f"{everything.amount:,.0f}", everything),
            *([("Labelled time", f"{timed.amount:,.1f} s", timed)] if self.seconds else []),
        ]
        cells = [[name, amount, percent(each.observed), _kappa(each)] for name, amount, each in rows]
        return [["Labels of", "Amount", "Agree", "Kappa"], *cells]

    @property
    def boundary_sentence(self) -> str:
        if not (found := self.boundaries):
            return "No item has a counterpart, so there are no boundaries to compare."
        boundaries = counted(len(self.shifts_ms), "boundary", "boundaries")
        shift = round(found["mean_shift_ms"], 1)
        lean = f" The second's are {abs(shift)} ms {'later' if shift > 0 else 'earlier'} on average."
        return (
            f"{percent(found['within_tolerance'])} of {boundaries}"
            f" are within {self.tolerance_ms:g} ms (median difference {found['median_ms']:.1f} ms,"
            f" mean {found['mean_ms']:.1f}, largest {found['largest_ms']:.1f}).{lean if shift else ''}"
        )

    def to_json(self) -> dict[str, Any]:
        confusion: defaultdict[str, dict[str, int]] = defaultdict(dict)
        for (first, second), count in sorted(self.labels.items()):
            confusion[first][second] = count
        return {
            "files": self.files,
            "matched_items": self.of_matched._asdict(),
            "all_items": agreement(self.labels)._asdict(),
            "labelled_time": agreement(self.seconds)._asdict(),
            "boundaries": {"tolerance_ms": self.tolerance_ms, **self.boundaries},
            "confusion": confusion,
        }


def _kappa(found: Agreement) -> str:
    return "n/a" if found.kappa is None else f"{found.kappa:.3f}"
