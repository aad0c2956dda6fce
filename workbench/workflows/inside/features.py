"""The Mapper graph of the features themselves: each is a point, with a coordinate for every token."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.recipes.sets import FEATURE_SETS, FeatureSet
from workbench.core.charts import Axis, Chart, Groups, Points, Scale, Texts
from workbench.core.errors import PhonotopeError
from workbench.core.parameters import choice, parameter
from workbench.core.progress import Progress
from workbench.core.wording import counted, listed
from workbench.phonology.tasks import RULES, Task
from workbench.workflows.atlas.contrasts import standardised
from workbench.workflows.atlas.mapper import MAX_NODES, edge_marks
from workbench.workflows.compute import Compute
from workbench.workflows.features.measuring import measure_values
from workbench.workflows.inside.page import Exhibit, Page, Sample, Scene
from workbench.workflows.inside.specimen import Specimen
from workbench.workflows.tokens.choosing import spread_sample
from workbench.workflows.tokens.selection import select_some, task_segments

if TYPE_CHECKING:
    from workbench.topology.mapper import MapperGraph

MAX_TOKENS = 2000
OWN = "model"
"""As a choice of features or of task: the model's."""

_FEWEST_TOKENS = 10
_COMPONENTS = 20
_FEATURES_PER_CLUSTER = 10
_MOST_NAMED = 6
_NUMBERED_WORD = re.compile(r"^(\D+)\d+$")

_Floats = NDArray[np.floating]


class Sampling(NamedTuple):
    """The slow part of the page, which is run as a job."""

    corpus: Path
    task: Task
    features: FeatureSet

    def take(self, compute: Compute, progress: Progress) -> Sample:
        selection = select_some(task_segments(self.corpus, self.task, progress), self.task)
        rows = spread_sample(len(selection.tokens), MAX_TOKENS).tolist()
        tokens = [selection.tokens[row] for row in rows]
        values = measure_values(tokens, self.features.recipes, compute, progress)
        measured = np.isfinite(values).any(axis=1)
        classes = Groups.of((selection.classes[row] for row in np.compress(measured, rows)), "class")
        return Sample(values[measured], classes, len(selection.tokens))


@dataclass(frozen=True)
class FeaturesPage(Page):
    name = "features"
    title = "Map of the features"
    explanation = (
        "Each node is a group of features that rise and fall together from token to token, and a line joins"
        " groups that share features. The classes play no part in that, and only colour it: on the left by"
        " the class in which a group is highest, on the right by how far it tells the classes apart. Point at"
        " a node to read its features."
    )
    features: str = choice(OWN, *FEATURE_SETS, help="Feature set")
    task: str = choice(OWN, *RULES, help="Task")
    resolution: int = parameter(4, low=1, high=20, help="Resolution")
    overlap: int = parameter(30, low=0, high=75, unit="%", help="Overlap")
    of_class: str = ""
    """Colour by the features' level in this class, and not by the class in which they are highest."""

    def _set(self, specimen: Specimen) -> FeatureSet:
        return FEATURE_SETS.get(self.features, specimen.features)

    def sampling(self, specimen: Specimen, corpus: Path) -> Sampling:
        return Sampling(corpus, specimen.task if self.task == OWN else Task(self.task), self._set(specimen))

    def draw(self, scene: Scene) -> list[Exhibit]:
        from workbench.workflows.atlas.graph_layout import graph_layout

        if not (sample := scene.sample):
            raise PhonotopeError("The features are measured on a corpus. Open one first.")
        if len(sample.values) < _FEWEST_TOKENS:
            raise PhonotopeError(f"The map needs {_FEWEST_TOKENS} tokens that can be measured.")
        features, classes = self._set(scene.specimen), sample.classes
        scores = standardised(sample.values).T
        varying = np.flatnonzero(scores.any(axis=1))
        scores, names = scores[varying], np.array(features.columns, object)[varying]
        graph, centres = self._graph(scores)
        is_in = classes.codes[:, None] == np.arange(len(classes.names))
        means = scores @ is_in / is_in.sum(axis=0)
        explained = means**2 @ is_in.mean(axis=0)
        levels, separation = graph.means(means), graph.means(explained[:, None])[:, 0]
        members = [names[rows[np.argsort(-explained[rows])]].tolist() for rows in graph.members]
        places = graph_layout(graph.edges, centres)
        nodes = _nodes(places, members, levels, separation, classes)
        families = Texts(places[:, 0], places[:, 1], [_family(own) for own in members], 10)

        def chart(title: str, points: Points, *texts: Texts) -> Chart:
            x, y = (Axis(limits=(own.min() - 0.6, own.max() + 0.6), hidden=True) for own in places.T)
            return Chart(title, [edge_marks(graph, places), points, *texts], x, y, equal_aspect=True)

        best = list(dict.fromkeys(members[node][0] for node in np.argsort(-separation)))[:3]
        apart = replace(
            nodes, pale=False, values=separation, scale=Scale("Share of variance between classes")
        )
        return [
            Exhibit(
                chart(*self._coloured(features.name, nodes, levels, classes), families),
                f"{counted(len(names), 'feature')} in {counted(len(places), 'node')}, from"
                f" {len(sample.values):,} of {counted(sample.total, 'token')}.",
            ),
            Exhibit(
                chart("How far they tell the classes apart", apart),
                f"The best groups are led by {listed(best)}.",
            ),
        ]

    def _graph(self, scores: _Floats) -> tuple["MapperGraph", NDArray[np.float64]]:
        """With each node's centre. Between standardised features, distance falls as correlation rises."""
        from workbench.topology.clustering import Ward
        from workbench.topology.lenses import principal_components
        from workbench.topology.mapper import Cover, mapper

        if len(scores) < 2:
            raise PhonotopeError("The map needs at least two features that vary.")
        points = principal_components(scores, _COMPONENTS)
        intervals = min(self.resolution, int(np.sqrt(len(points))))
        cover = Cover(intervals, self.overlap / 100, balanced=True)
        graph = mapper(points, points[:, :2], cover, Ward(points_per_cluster=_FEATURES_PER_CLUSTER))
        if len(graph.members) > MAX_NODES:
            raise PhonotopeError(f"At most {MAX_NODES} nodes can be drawn. Choose a lower resolution.")
        return graph, graph.means(points)

    def _coloured(self, set_name: str, nodes: Points, levels: _Floats, classes: Groups) -> tuple[str, Points]:
        if not self.of_class:
            highest = replace(classes, codes=levels.argmax(axis=1), title="highest in")
            return f"Features of '{set_name}', by the class where they are highest", replace(
                nodes, groups=highest
            )
        if self.of_class not in classes.names:
            raise PhonotopeError(
                f"No token is of the class '{self.of_class}'. Choose from {listed([*classes.names])}."
            )
        scale = Scale("Standard deviations above the mean", diverging=True)
        coloured = replace(nodes, values=levels[:, classes.names.index(self.of_class)], scale=scale)
        return f"Features of '{set_name}', in the class '{self.of_class}'", coloured


def _family(names: list[str]) -> str:
    """The commonest first word, such as "mfcc", "low" or the head "L3H7"."""
    words = (name.partition("_")[0] for name in names)
    return Counter(_NUMBERED_WORD.sub(r"\1", word) for word in words).most_common(1)[0][0]


def _nodes(
    places: _Floats, members: list[list[str]], levels: _Floats, separation: _Floats, classes: Groups
) -> Points:
    """The members of each come with the best at telling the classes apart first."""
    sizes = np.array(list(map(len, members)))
    largest = np.interp(len(members), (20, 100, MAX_NODES), (44, 28, 10))
    labels = [
        f"{counted(len(names), 'feature')}: {listed(names, _MOST_NAMED)}.\n"
        f"Highest in {classes.names[own.argmax()]} ({own.max():+.2f} standard deviations), lowest in"
        f" {classes.names[own.argmin()]} ({own.min():+.2f}).\n"
        f"The classes explain {share:.0%} of their variance."
        for names, own, share in zip(members, levels, separation, strict=True)
    ]
    columns = {f"mean in {name}": own.tolist() for name, own in zip(classes.names, levels.T, strict=True)}
    return Points(
        places[:, 0],
        places[:, 1],
        sizes=largest * (0.5 + 0.5 * np.sqrt(sizes / sizes.max())),
        pale=True,
        shaped=False,
        labels=labels,
        columns=lambda: {**columns, "features": list(map(" ".join, members))},
    )
