"""The shape of a layer's filters, as training goes on."""

from dataclasses import dataclass

import numpy as np

from workbench.analyses.inside.kinds import KINDS, chance_shares, edge_strengths, energy_shares, kinds_of
from workbench.analyses.inside.weight_space import (
    FEWEST_KEPT,
    Core,
    WeightSpace,
    find_weight_space,
    normalised,
)
from workbench.core.charts import Axis, Bars, Chart, Grid, Groups, Ink, Line, Mark, Points, Scale, Segments
from workbench.core.errors import PhonotopeError
from workbench.core.parameters import parameter, switch
from workbench.core.wording import counted
from workbench.workflows.atlas.patch_charts import EDGE_PLANE, holes_chart, sectors, verdict
from workbench.workflows.inside.page import Exhibit, LayerPage, Scene
from workbench.workflows.inside.specimen import Specimen

_FEW_FILTERS = 500
_KINDS_SAMPLE = 20_000


@dataclass(frozen=True)
class WeightsPage(LayerPage):
    name = "weights"
    title = "Weight space"
    explanation = (
        "Each point is one filter, and only the commonest are kept. Edges in every direction would lie on a"
        " ring, make a loop in the graph and give one long bar, as they do in networks for photographs."
        " Believe a shape only if random filters lack it."
    )
    only_learned: bool = switch(False, help="Only what training changed")
    control: bool = switch(False, help="Show random filters instead")
    density: int = parameter(30, low=1, high=100, unit="%", help="Keep the densest")
    neighbours: int = parameter(200, low=1, high=1000, help="Neighbours")
    resolution: int = parameter(30, low=1, high=40, help="Resolution")
    overlap: int = parameter(67, low=0, high=75, unit="%", help="Overlap")

    def analyse(self, scene: Scene) -> WeightSpace:
        filters = scene.specimen.filters(self.layer, self.epoch, self.only_learned)
        if self.only_learned and not filters.any():
            raise PhonotopeError(
                "Training has not changed these filters: it has not begun, or they are fixed."
            )
        if self.control:
            filters = np.random.default_rng(1).standard_normal(normalised(filters)[1].shape)
        settings = self.neighbours, self.density / 100, self.resolution, self.overlap / 100
        return scene.call(find_weight_space, filters, *settings)

    def draw(self, scene: Scene) -> list[Exhibit]:
        space, moment = self.analyse(scene), self.moment(scene.specimen.epochs)
        subject = f"Layer {self.layer}{', changes' * self.only_learned}, {moment}"
        return [
            _cloud(
                f"{'Random filters' if self.control else subject}: the commonest", space.core, self.density
            ),
            _graph(space, self.resolution),
            _holes(space),
            self._kinds(scene.specimen),
        ]

    def _kinds(self, specimen: Specimen) -> Exhibit:
        epochs = range(specimen.epochs + 1)
        ratios = np.array([kind_ratios(specimen, self.layer, epoch, self.only_learned) for epoch in epochs])
        order = np.argsort(-ratios[-1])[:2]
        most = " and ".join(f"{KINDS[kind]} ({ratios[-1, kind]:.1f})" for kind in order)
        remark = f"Chance is 1. Most{' in the end' * bool(specimen.epochs)}: {most}."
        times = Axis("Times chance", (0, 1.1 * float(np.nanmax(ratios))))
        marks: list[Mark]
        if specimen.epochs:
            now = [min(self.epoch, specimen.epochs)] * 2
            marks = [Line(epochs, own, name=kind) for kind, own in zip(KINDS, ratios.T, strict=True)]
            marks.append(Line(now, times.limits or (), width=1, dashed=True, colour=Ink.FAINT))
            axes = Axis("Pass"), times
        else:
            chance = Line([1, 1], [-0.5, len(KINDS) - 0.5], width=1, dashed=True, colour=Ink.FAINT)
            marks = [Bars(ratios[0], horizontal=True), chance]
            axes = times, Axis("Kind", categories=KINDS, reversed=True)
        return Exhibit(Chart("What the layer looks for", marks, *axes), remark)


def kind_ratios(specimen: Specimen, layer: int, epoch: int, only_learned: bool = False) -> list[float]:
    """The mean share of a filter's energy in each of `KINDS`, over that of a random filter."""
    filters = specimen.filters(layer, epoch, only_learned)
    if len(filters) > _KINDS_SAMPLE:
        filters = filters[np.random.default_rng(0).choice(len(filters), _KINDS_SAMPLE, replace=False)]
    _, unit = normalised(filters)
    if not len(unit):
        return [np.nan] * len(KINDS)
    return (energy_shares(unit).mean(axis=0) / chance_shares(*unit.shape[1:])).tolist()


def _cloud(title: str, core: Core, density: int) -> Exhibit:
    places, cells = edge_strengths(core.filters), core.filters.reshape(len(core.rows), -1).T
    columns = {f"cell_{number}": own.tolist() for number, own in enumerate(cells, 1)}
    columns["filter"] = (core.rows + 1).tolist()
    groups = Groups(KINDS, kinds_of(core.filters), "kind")
    marks: list[Mark] = [Points(places[:, 0], places[:, 1], groups, columns=columns.copy)]
    reach = 1.5 / np.sqrt(len(cells))
    for own, x, y in sectors(places):
        label = f"The mean of the {counted(len(own), 'filter')} in this direction"
        scale = Scale("weight", (-reach, reach), diverging=True, bar=False)
        marks.append(Grid(core.filters[own].mean(axis=0), x, y, scale, labels=[label] * len(cells)))
    remark = f"{len(core.rows):,} of {counted(core.total, 'filter')}"
    if len(core.rows) < core.total:
        remark += f", nearest to {counted(core.neighbours, 'neighbour')}"
    if core.total * density < min(FEWEST_KEPT, core.total) * 100:
        remark += f", as {density}% would leave under {FEWEST_KEPT}"
    advice = " That is few: pool more trainings." if core.total < _FEW_FILTERS else ""
    return Exhibit(Chart(title, marks, *EDGE_PLANE, equal_aspect=True), f"{remark}.{advice}")


def _graph(space: WeightSpace, resolution: int) -> Exhibit:
    graph, filters = space.graph, space.core.filters
    places, shares = graph.means(space.plane), graph.means(energy_shares(filters))
    kinds = shares.argmax(axis=1)
    largest = np.interp(len(places), (20, 100, 900), (18, 11, 7))
    nodes = Points(
        places[:, 0],
        places[:, 1],
        Groups(KINDS, kinds, "kind"),
        sizes=largest * (0.35 + 0.65 * np.sqrt(graph.sizes / graph.sizes.max())),
        labels=[
            f"{counted(size, 'filter')}, with {share:.0%} of their energy in: {KINDS[kind]}"
            for size, kind, share in zip(graph.sizes.tolist(), kinds, shares.max(axis=1), strict=True)
        ],
    )
    (x0, x1), (y0, y1) = places[graph.edges].T
    edges = Segments(x0, y0, x1, y1, 0.4, colour=Ink.FAINT)
    axes = Axis("First component", (-1.1, 1.1)), Axis("Second component", (-1.1, 1.1))
    pieces, loops = space.graph_betti
    lowered = f": the filters are too few for {resolution}" if space.intervals < resolution else ""
    return Exhibit(
        Chart("Their Mapper graph", [edges, nodes], *axes, equal_aspect=True),
        f"{counted(len(places), 'node')} in {counted(pieces, 'piece')}, with {counted(loops, 'loop')},"
        f" at a resolution of {space.intervals}{lowered}.",
    )


def _holes(space: WeightSpace) -> Exhibit:
    found = space.core.homology
    chart, _ = holes_chart("Their barcode", found.bars[2], found.scales)
    shape = verdict(found.betti, found.scales, found.shape) if found.scales else "No gap or hole lasts."
    loops = f"Longest loop {space.core.longest_loop:.2f}, against {space.control.longest_loop:.2f} by chance."
    return Exhibit(chart, f"{shape} {loops}")
