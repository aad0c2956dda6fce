"""The Mapper graph of a corpus."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.recipes.bands import BandShapeRecipe
from workbench.analyses.recipes.sets import FEATURE_SETS, feature_set
from workbench.core.charts import Axis, Chart, Groups, Ink, Mark, Points, Segments, Texts
from workbench.core.errors import PhonotopeError
from workbench.core.parameters import choice, parameter
from workbench.core.progress import Progress
from workbench.core.wording import counted
from workbench.workflows.atlas.contrasts import Contrasts, Shares, standardised
from workbench.workflows.atlas.page import Features, Page, Plate, Side
from workbench.workflows.atlas.survey import COLOURINGS, Rows, shared_groups
from workbench.workflows.atlas.token_marks import shared_axes

if TYPE_CHECKING:
    from workbench.topology.mapper import MapperGraph

MAX_NODES = 600

_COMPONENTS = 20
_FEWEST_TOKENS = 10
_SMALLEST_NODE = 1 / 2000
"""As a share of all tokens, so that a large corpus does not drown in its strays."""
_WEAK_EDGE = 0.4
"""Of the overlap. Groups that touch all share a few tokens, and those edges would hide the rest."""
_MOST_NAMED = 120
_NODES = 1
"""Their place among the marks."""


@dataclass(frozen=True)
class MapperPage(Page):
    name = "mapper"
    title = "Mapper graph"
    explanation = (
        "Each node is a group of like tokens, named by its most typical phone. A line joins groups that share"
        " tokens. The lens sorts the tokens into overlapping slices, which are then split into groups. A"
        " branch is a kind of sound that shades into no other. No label is used, except to name and colour."
        " Point at a node to read what sets it apart."
    )
    colour: str = choice(*COLOURINGS, help="Colour by")
    features: str = choice(*FEATURE_SETS, help="Feature set")
    lens: str = choice(
        "two-components", "first-component", "density", "eccentricity", "duration", help="Lens"
    )
    resolution: int = parameter(6, low=1, high=40, help="Resolution")
    overlap: int = parameter(25, low=0, high=75, unit="%", help="Overlap")
    split: str = choice("groups", "gaps", help="Split slices by")
    density: int = parameter(100, low=1, high=100, unit="%", help="Keep the densest")
    neighbours: int = parameter(15, low=1, high=1000, help="Neighbours for density")

    @property
    def measurement(self) -> Features:
        return Features(tuple(dict.fromkeys([*feature_set(self.features).recipes, BandShapeRecipe()])))

    def draw(self, sides: Sequence[Side], progress: Progress) -> list[Plate]:
        """Two sides share one graph, and each shows its own tokens in it."""
        from workbench.workflows.atlas.graph_layout import graph_layout

        graph, centres = self._graph(sides, progress)
        places = graph_layout(graph.edges, centres)
        pieces, loops = graph.betti_numbers()
        shape = f"{counted(len(places), 'node')} in {counted(pieces, 'piece')}"
        # Groups that touch are cut a little differently in each slice, which makes loops of its own.
        shape += f", with {counted(loops, 'loop')}" if self.split == "gaps" else ""
        axes = shared_axes(Axis(hidden=True), Axis(hidden=True), [places - 0.3, places + 0.3])
        groups, first, plates = shared_groups([side.survey for side in sides], self.colour), 0, []
        for side, own_groups in zip(sides, groups, strict=True):
            progress.check()
            last = first + len(side.survey)
            members = [rows[(first <= rows) & (rows < last)] - first for rows in graph.members]
            nodes = [node for node, rows in enumerate(members) if len(rows)]
            held = [members[node] for node in nodes]
            contrasts = Contrasts(side.survey, self._band_shapes(side))
            marks = [edge_marks(graph, places), *_nodes(places[nodes], held, own_groups, contrasts)]
            chart = Chart(f"{side.survey.name}: Mapper graph", marks, *axes, equal_aspect=True)
            shown = len(np.unique(np.concatenate(members)))
            remark = f"{shape}, holding {shown:,} of {counted(len(side.survey), 'token')}."
            plates.append(Plate(chart, side.survey, {_NODES: held}, remark))
            first = last
        return plates

    def _band_shapes(self, side: Side) -> NDArray[np.float32]:
        recipes = self.measurement.recipes
        first = sum(len(recipe.columns) for recipe in recipes[: recipes.index(BandShapeRecipe())])
        return side.measured[:, first : first + len(BandShapeRecipe().columns)]

    def _graph(self, sides: Sequence[Side], progress: Progress) -> tuple["MapperGraph", NDArray[np.float64]]:
        """With each node's centre. Its rows count through all sides."""
        from workbench.topology.clustering import SingleLinkage, Ward
        from workbench.topology.density import densest
        from workbench.topology.lenses import principal_components
        from workbench.topology.mapper import Cover, mapper

        columns = len(feature_set(self.features).columns)
        features = np.concatenate([side.measured[:, :columns] for side in sides])
        rows = np.flatnonzero(np.isfinite(features).any(axis=1))
        if len(rows) * self.density < 100 * _FEWEST_TOKENS:
            raise PhonotopeError(f"A graph needs {_FEWEST_TOKENS} tokens that are measured and kept.")
        points = principal_components(standardised(features[rows]), _COMPONENTS)
        if self.density < 100:
            progress.check()
            core = densest(points, self.neighbours, self.density / 100)
            rows, points = rows[core], points[core]
        graph = mapper(
            points,
            self._lens(points, sides, rows),
            Cover(self.resolution, self.overlap / 100, balanced=True),
            Ward() if self.split == "groups" else SingleLinkage(),
            min_size=max(2, round(_SMALLEST_NODE * len(rows) / self.resolution)),
            check=progress.check,
        )
        if not 0 < len(graph.members) <= MAX_NODES:
            raise PhonotopeError(
                f"This graph would have {counted(len(graph.members), 'node')}, and from 1 to {MAX_NODES} can"
                " be drawn. Choose a lower resolution."
            )
        if self.split == "groups":
            strong = graph.shared >= _WEAK_EDGE * self.overlap / 100 * graph.sizes[graph.edges].min(axis=1)
            graph = replace(graph, edges=graph.edges[strong], shared=graph.shared[strong])
        return replace(graph, members=[rows[own] for own in graph.members]), graph.means(points)

    def _lens(self, points: NDArray[np.floating], sides: Sequence[Side], rows: Rows) -> NDArray[np.floating]:
        from workbench.topology.density import neighbour_distances
        from workbench.topology.lenses import eccentricity

        match self.lens:
            case "density":
                return neighbour_distances(points, self.neighbours)
            case "eccentricity":
                return eccentricity(points)
            case "duration":
                return np.concatenate([side.survey.hits.durations_ms for side in sides])[rows]
        return points[:, : 2 if self.lens == "two-components" else 1]


def edge_marks(graph: "MapperGraph", places: NDArray[np.float64]) -> Segments:
    (x0, y0), (x1, y1) = places[graph.edges[:, 0]].T, places[graph.edges[:, 1]].T
    widths = 0.3 + 3 * graph.shared / graph.sizes[graph.edges].min(axis=1)
    return Segments(
        x0, y0, x1, y1, widths, colour=Ink.FAINT, columns={"shared tokens": graph.shared.tolist()}.copy
    )


def _nodes(
    places: NDArray[np.float64], members: list[Rows], groups: Groups, contrasts: Contrasts
) -> list[Mark]:
    x, y = places.T
    sizes = np.array([len(rows) for rows in members])
    largest = np.interp(len(members), (20, 100, MAX_NODES), (40, 28, 12))
    typical = np.array(list(map(Shares(groups).typical, members)), np.intp)
    descriptions = [contrasts.describe(rows) for rows in members]
    points = Points(
        x,
        y,
        replace(groups, codes=typical),
        sizes=largest * (0.35 + 0.65 * np.sqrt(sizes / sizes.max(initial=1))),
        pale=True,
        shaped=False,
        labels=descriptions,
        columns=lambda: {
            "tokens": sizes.tolist(),
            "description": [" ".join(each.split()) for each in descriptions],
        },
    )
    named = np.argsort(-sizes)[:_MOST_NAMED]
    return [points, Texts(x[named], y[named], [contrasts.typical_phone(members[node]) for node in named], 12)]
