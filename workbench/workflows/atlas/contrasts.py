"""What sets some tokens apart from the rest, in words."""

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.recipes.bands import BandShapeRecipe
from workbench.core.charts import Groups
from workbench.workflows.atlas.survey import Rows, Survey, shared_groups

_NOTABLE = 0.6
"""In standard deviations of all tokens."""
_MOST_TRAITS = 3
_MOST_PHONES = 4


class Contrasts:
    """`band_shapes` has the columns of `BandShapeRecipe`, which, unlike most, can be put into words."""

    def __init__(self, survey: Survey, band_shapes: NDArray[np.float32]) -> None:
        self._phones, self._classes, self._speakers = (
            Shares(shared_groups([survey], by)[0]) for by in ("phone", "class", "speaker")
        )
        self._durations_ms = survey.hits.durations_ms
        traits = {("short", "long"): np.log(self._durations_ms)}
        columns = dict(zip(BandShapeRecipe().columns, band_shapes.T, strict=True))
        for band in BandShapeRecipe.bands:
            where, prefix = f"at {band.low_hz:,}–{band.high_hz:,} Hz", f"{band.name}_middle_"
            level = columns[prefix + "log_scaled_join"] - np.log(columns[prefix + "mean_join"] + 1e-3)
            traits[f"weak {where}", f"strong {where}"] = level
            traits[f"little of a loop {where}", f"a clear loop {where}"] = columns[prefix + "lifetime"]
        self._words = list(traits)
        self._scores = standardised(np.column_stack(list(traits.values())))

    def typical_phone(self, rows: Rows) -> str:
        """One of the typical class, so that a name agrees with its colour."""
        classes = self._classes.groups.codes[rows]
        return self._phones.excess(rows[classes == self._classes.typical(rows)])[0]

    def describe(self, rows: Rows) -> str:
        """A few lines on labels, speakers and sound."""
        kind, share, usual = self._classes.excess(rows)
        lines = [
            f"{share:.0%} {kind}, against {usual:.0%} of all. Commonest: {self._phones.commonest(rows)}."
        ]
        means = self._scores[rows].mean(axis=0)
        notable = [trait for trait in np.argsort(-np.abs(means)) if abs(means[trait]) >= _NOTABLE]
        traits = "; ".join(self._words[trait][int(means[trait] > 0)] for trait in notable[:_MOST_TRAITS])
        lines.append(
            f"Set apart by: {traits}." if traits else "Close to the average in length, level and loops."
        )
        speaker, share, usual = self._speakers.excess(rows)
        if len(rows) >= 5 and share >= max(0.5, 1.5 * usual):
            lines.append(f"{share:.0%} are spoken by {speaker}, against {usual:.0%} of all.")
        return "\n".join(lines)


class Shares:
    """How often each group occurs among some tokens, and among all."""

    def __init__(self, groups: Groups) -> None:
        self.groups = groups
        self._usual = self._among(np.arange(len(groups.codes)))

    def _among(self, rows: Rows) -> NDArray[np.float64]:
        return np.bincount(self.groups.codes[rows], minlength=len(self.groups.names)) / len(rows)

    def typical(self, rows: Rows) -> int:
        """The group most in excess. The commonest would be much the same everywhere."""
        shares = self._among(rows)
        return int(np.argmax(np.where(shares > 0, shares - 0.9 * self._usual, -np.inf)))

    def excess(self, rows: Rows) -> tuple[str, float, float]:
        """The typical group, with its share of these tokens and of all."""
        code = self.typical(rows)
        return self.groups.names[code], self._among(rows)[code], self._usual[code]

    def commonest(self, rows: Rows) -> str:
        shares = self._among(rows)
        order = np.argsort(-shares, kind="stable")[:_MOST_PHONES]
        return ", ".join(f"{self.groups.names[code]} {shares[code]:.0%}" for code in order if shares[code])


def standardised(values: NDArray[np.floating]) -> NDArray[np.float32]:
    """A new array with each column at mean 0 and deviation 1. A missing value counts as the usual one."""
    scores = values.astype(np.float32)
    missing = ~np.isfinite(scores)
    scores[missing] = 0
    counts = np.maximum(len(scores) - missing.sum(axis=0), 1)
    scores -= (scores.sum(axis=0, dtype=float) / counts).astype(np.float32)
    scores[missing] = 0
    spread = np.sqrt(np.einsum("ij,ij->j", scores, scores) / counts)
    scores /= np.where(spread > 1e-6, spread, np.inf).astype(np.float32)
    return scores
