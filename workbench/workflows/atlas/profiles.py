"""A topological profile of each phone."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from workbench.analyses.recipes.bands import BandShapeRecipe
from workbench.core.charts import Axis, Chart, Grid, Scale
from workbench.core.errors import PhonotopeError
from workbench.core.parameters import choice, parameter, switch
from workbench.core.progress import Progress
from workbench.core.wording import counted
from workbench.workflows.atlas.page import Features, Page, Plate, Side
from workbench.workflows.atlas.survey import Rows, shared_groups
from workbench.workflows.atlas.token_marks import MAX_CATEGORIES, commonest, rows_by_code

_RECIPE = BandShapeRecipe()
_PARTS = [(band, place) for band in _RECIPE.bands for place in ("offset", "middle", "onset")]
_PART_NAMES = [f"{band.low_hz}–{band.high_hz} Hz, {place}" for band, place in _PARTS]
_MEASURES = {
    "lifetime": ("lifetime", "lifetime"),
    "birth": ("birth", "birth"),
    "number": ("loops_per_point", "loops per point"),
}


@dataclass(frozen=True)
class ProfilesPage(Page):
    name = "profiles"
    title = "Phone profiles"
    explanation = (
        "Each column is a phone: how clear its loop is in three bands of frequency, at its onset, middle and"
        " offset. A long lifetime means that one frequency dominates the band, as the voice does in the low"
        " band of a nasal. Noise has many loops, all short-lived."
    )
    each: str = choice("phone", "class", "voicing", "speaker", help="A column for each")
    measure: str = choice(*_MEASURES, help="Show the loops'")
    min_tokens: int = parameter(5, low=1, high=1000, help="Fewest tokens in a column")
    relative: bool = switch(True, help="Compare within each row")

    @property
    def measurement(self) -> Features:
        return Features((_RECIPE,))

    def draw(self, sides: Sequence[Side], progress: Progress) -> list[Plate]:
        statistic, scale_title = _MEASURES[self.measure]
        columns = [_RECIPE.columns.index(f"{band.name}_{place}_{statistic}") for band, place in _PARTS]
        values = [side.measured[:, columns] for side in sides]
        names, members = self._columns(sides, [np.isfinite(own).all(axis=1) for own in values])
        blank = np.full(len(columns), np.nan)
        medians = [
            np.column_stack([np.median(own[rows], axis=0) if len(rows) else blank for rows in groups])
            for own, groups in zip(values, members, strict=True)
        ]
        shown, scale = medians, Scale(f"Median {scale_title}", (0, float(np.nanmax(medians))))
        if self.relative:  # The low band's loops are so much larger that they hide all other differences.
            pooled = np.hstack(medians)
            usual, spread = np.nanmean(pooled, axis=1)[:, None], np.nanstd(pooled, axis=1)[:, None]
            shown = [(cells - usual) / np.maximum(spread, 1e-9) for cells in medians]
            scale = Scale(f"{scale_title.capitalize()} (z)", (-3, 3), diverging=True)
        axes = Axis(self.each, categories=names), Axis("Band and place", categories=_PART_NAMES)
        plates = []
        for side, cells, colours, groups in zip(sides, medians, shown, members, strict=True):
            counts = [len(rows) for rows in groups]
            labels = [
                f"{name}, {part}: "
                + (f"median {value:.3g} of {counted(count, 'token')}" if count else "too few tokens")
                for part, row in zip(_PART_NAMES, cells, strict=True)
                for name, value, count in zip(names, row, counts, strict=True)
            ]
            table = {"median": cells.ravel().tolist(), "tokens": counts * len(_PARTS)}
            grid = Grid(colours, scale=scale, labels=labels, columns=table.copy)
            remark = (
                f"{sum(counts):,} of {counted(len(side.survey), 'token')}, in the commonest columns"
                f" (at most {MAX_CATEGORIES}) that have {self.min_tokens} or more."
            )
            chart = Chart(f"{side.survey.name}: topological profiles", [grid], *axes)
            plates.append(Plate(chart, side.survey, {0: groups * len(_PARTS)}, remark))
        return plates

    def _columns(self, sides: Sequence[Side], known: Sequence[Rows]) -> tuple[list[str], list[list[Rows]]]:
        """Their names, and each side's rows in each."""
        groups = shared_groups([side.survey for side in sides], self.each)
        names = groups[0].names
        members = [
            [
                rows if len(rows) >= self.min_tokens else rows[:0]
                for rows in rows_by_code(np.where(is_known, own.codes, -1), len(names))
            ]
            for own, is_known in zip(groups, known, strict=True)
        ]
        kept = commonest(np.array([list(map(len, own)) for own in members]))
        if not len(kept):
            raise PhonotopeError(f"No {self.each} has {counted(self.min_tokens, 'measured token')}.")
        return [names[code] for code in kept], [[own[code] for code in kept] for own in members]
