"""Patch analysis of spectrograms."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from workbench.analyses.exploring.recipes import PatchRecipe
from workbench.analyses.exploring.worker import PatchShape, find_patch_shape
from workbench.core.charts import Axis, Chart, Grid, Mark, Points, Scale
from workbench.core.errors import PhonotopeError
from workbench.core.parameters import choice, parameter
from workbench.core.progress import Progress
from workbench.core.wording import counted
from workbench.workflows.atlas.page import Features, Measurement, Page, Plate, Side
from workbench.workflows.atlas.patch_charts import EDGE_PLANE, holes_chart, sectors, verdict
from workbench.workflows.atlas.survey import COLOURINGS, Rows, Survey, shared_groups
from workbench.workflows.compute import Compute
from workbench.workflows.tokens.choosing import spread_sample
from workbench.workflows.tokens.hit_table import hit_columns

_PATCHES = 50_000
_MAX_TOKENS = 2000
_FEWEST_KEPT = 50
_TIMEOUT_S = 300
_PLANES = {
    "circle": EDGE_PLANE,
    "klein-bottle": (
        Axis("Direction (°): 0 along time, 90 along frequency", (-5, 180)),
        Axis("Profile (°): 0 valley, 180 ridge", (-5, 360)),
    ),
}


class CommonPatches(NamedTuple):
    shape: PatchShape
    tokens: Rows
    """That of each patch that was kept."""
    drawn: int


@dataclass(frozen=True)
class PatchAnalysis(Measurement):
    """All of it is a worker's, as ripser would hold up the window."""

    stages = 2
    window_ms: int
    contrast: float
    neighbours: int
    density: float

    def take(self, survey: Survey, compute: Compute, progress: Progress) -> CommonPatches:
        progress.expect(self.stages)
        rows = spread_sample(len(survey), _MAX_TOKENS)
        # A power of two, so that a few more tokens leave the cache of use.
        each = min(1 << (_PATCHES // len(rows)).bit_length(), 2048)
        recipe = PatchRecipe(each, self.window_ms)
        patches = Features((recipe,)).take(survey.taking(rows), compute, progress).reshape(-1, 9)
        known = np.flatnonzero(np.isfinite(patches).all(axis=1))
        known = known[spread_sample(len(known), _PATCHES)]
        progress.begin("Finding the shape of the patches", 0)
        filters = self.contrast, self.neighbours, self.density
        failure = "The patches could not be analysed"
        shape = compute.ask(
            progress, failure, find_patch_shape, patches[known], *filters, timeout_s=_TIMEOUT_S
        )
        return CommonPatches(shape, rows[known[shape.rows] // each], len(known))


@dataclass(frozen=True)
class PatchesPage(Page):
    name = "patches"
    title = "Spectrogram patches"
    explanation = (
        "Each point is a detail of 3 × 3 cells from a spectrogram, one of the commonest among those of high"
        " contrast. Onsets lie to the right and offsets to the left; the lower flank of a formant lies at the"
        " top. The small pictures show the mean detail in each direction. Long bars are the holes in the"
        " whole cloud: in photographs these make a circle and, with more patches kept, a Klein bottle."
    )
    colour: str = choice(*COLOURINGS, help="Colour by")
    plane: str = choice(*_PLANES, help="Lay out on the")
    window_ms: int = parameter(5, low=2, high=50, unit="ms", help="Window")
    contrast: int = parameter(20, low=1, high=100, unit="%", help="Keep by contrast")
    density: int = parameter(30, low=1, high=100, unit="%", help="Keep the densest")
    neighbours: int = parameter(200, low=1, high=1000, help="Neighbours for density")

    @property
    def measurement(self) -> PatchAnalysis:
        return PatchAnalysis(self.window_ms, self.contrast / 100, self.neighbours, self.density / 100)

    def draw(self, sides: Sequence[Side], progress: Progress) -> list[Plate]:
        groups, clouds, barcodes = shared_groups([side.survey for side in sides], self.colour), [], []
        for (survey, (shape, tokens, drawn)), own in zip(sides, groups, strict=True):
            if len(tokens) < _FEWEST_KEPT:
                raise PhonotopeError(
                    f"Only {counted(len(tokens), 'patch', 'patches')} of {survey.name} passed the filters."
                    f" A shape needs {_FEWEST_KEPT}. Keep more, shorten the window, or take more tokens."
                )
            on_circle = self.plane == "circle"
            x, y = shape.slopes.T if on_circle else np.degrees(shape.klein_angles).T
            coloured = replace(own, codes=own.codes[tokens])
            marks: list[Mark] = [Points(x, y, coloured, columns=partial(_columns, survey, shape, tokens))]
            members: dict[int, Rows | list[Rows]] = {0: tokens}
            for picture, patches in _mean_patches(shape) if on_circle else ():
                members[len(marks)] = [np.unique(tokens[patches])] * picture.values.size
                marks.append(picture)
            title = f"{survey.name}: the commonest patches"
            chart = Chart(title, marks, *_PLANES[self.plane], equal_aspect=on_circle)
            remark = f"{len(tokens):,} of {drawn:,} patches, from {counted(len(set(tokens)), 'token')}."
            clouds.append(Plate(chart, survey, members, remark))
            bars, count = holes_chart(f"{survey.name}: their holes", shape.bars, shape.scales)
            holders = {mark: [np.unique(tokens)] * number for mark, number in enumerate(count)}
            barcodes.append(Plate(bars, survey, holders, verdict(shape.betti, shape.scales, shape.name)))
        return clouds + barcodes


def _columns(survey: Survey, shape: PatchShape, tokens: Rows) -> dict[str, Any]:
    cells = {f"cell_{number}": values for number, values in enumerate(shape.patches.T, 1)}
    return {**hit_columns(survey.hits.taking(tokens)), **cells}


def _mean_patches(shape: PatchShape) -> Iterator[tuple[Grid, Rows]]:
    """A picture outside the circle for each direction that has patches, and those patches."""
    for own, x, y in sectors(shape.slopes):
        label = f"The mean of {counted(len(own), 'patch', 'patches')}: time runs right, and yellow is loud"
        mean, scale = shape.patches[own].mean(axis=0).reshape(3, 3), Scale("level", (-0.5, 0.5), bar=False)
        yield Grid(mean, x, y, scale, labels=[label] * mean.size), own
