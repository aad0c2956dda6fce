"""Which sound follows which, as a directed graph or a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from workbench.core.charts import Axis, Chart, Grid, Ink, Mark, Points, Scale, Segments, Texts
from workbench.core.errors import PhonotopeError
from workbench.core.parameters import choice, parameter
from workbench.core.progress import Progress
from workbench.core.wording import counted
from workbench.phonology.sounds import KINDS
from workbench.workflows.atlas.graph_layout import node_places
from workbench.workflows.atlas.page import Page, Plate, Side
from workbench.workflows.atlas.survey import Rows, Survey, name_of, ordered_names, regrouped
from workbench.workflows.atlas.token_marks import MAX_CATEGORIES, commonest, rows_by_code

_MAX_GAP_S = 0.001
_LANE = 0.014
"""Arrows keep to the right, so that those of opposite directions do not cover each other."""


@dataclass(frozen=True)
class Pairs:
    """For each token of a survey, its code and that of the next sound: -1 for a pause or a rare sound."""

    names: Sequence[str]
    first: Rows
    second: Rows

    @cached_property
    def members(self) -> list[Rows]:
        """The tokens that begin each pair, as in a flattened `counts`."""
        size, is_pair = len(self.names), (self.first >= 0) & (self.second >= 0)
        return rows_by_code(np.where(is_pair, self.first * size + self.second, -1), size * size)

    @cached_property
    def counts(self) -> NDArray[np.intp]:
        return np.array(list(map(len, self.members))).reshape(len(self.names), -1)

    @cached_property
    def expected(self) -> NDArray[np.float64]:
        """If the sounds followed each other by chance."""
        return np.outer(self.counts.sum(axis=1), self.counts.sum(axis=0)) / max(self.counts.sum(), 1)

    def label(self, first: int, second: int) -> str:
        count, name = self.counts[first, second], self.names[first]
        said = f"{name} then {self.names[second]}: {counted(count, 'time')}"
        if not count:
            return said
        share, ratio = count / self.counts[first].sum(), count / self.expected[first, second]
        return f"{said}, {share:.0%} of what follows {name}, {ratio:.1f} times chance"


def find_pairs(surveys: Sequence[Survey], by: str) -> tuple[list[Pairs], list[str]]:
    """Each survey's pairs over the same names, and the class of each name."""
    readings = [(survey.sounds, survey.read(_next_labels(survey))) for survey in surveys]
    sounds = [sound for both in readings for own, _ in both for sound in own if sound.symbol]

    def coded(order: list[str]) -> list[list[Rows]]:
        return [
            [
                regrouped([each.symbol and name_of(each, by) for each in own], codes, order, by).codes.astype(
                    np.intp
                )
                for own, codes in both
            ]
            for both in readings
        ]

    names = ordered_names(sounds, by)
    counts = [np.bincount(np.concatenate(both) + 1, minlength=len(names) + 1)[1:] for both in coded(names)]
    names = [names[code] for code in commonest(np.array(counts))]
    kinds = {name_of(sound, by): sound.kind for sound in sounds}
    return [Pairs(names, *both) for both in coded(names)], [kinds[name] for name in names]


def _next_labels(survey: Survey) -> NDArray[np.int32]:
    """A gap in a tier is a pause, as an empty interval is."""
    index, items = survey.hits.index, survey.hits.items
    gaps = index.starts.take(items + 1, mode="clip") - index.ends[items]
    return np.where(gaps <= _MAX_GAP_S, survey.hits.neighbours(1), 0)


@dataclass(frozen=True)
class TransitionsPage(Page):
    name = "transitions"
    title = "What follows what"
    explanation = (
        "An arrow goes from a sound to the next, and the wider it is, the commoner the pair. A ring marks a"
        " sound that follows itself. The graph keeps to the strongest pairs, and the table has them all."
        " Pairs cross word boundaries, but not pauses."
    )
    view: str = choice("graph", "table", help="Show as a")
    each: str = choice("phone", "class", help="A node for each")
    arrows: int = parameter(30, low=1, high=300, help="Arrows in the graph")
    strongest: str = choice("commonest", "above-chance", help="Choose the pairs that are")

    def draw(self, sides: Sequence[Side], progress: Progress) -> list[Plate]:
        surveys = [side.survey for side in sides]
        pairs, kinds = find_pairs(surveys, self.each)
        if not any(each.counts.any() for each in pairs):
            raise PhonotopeError("None of these tokens is followed by another sound without a pause.")
        if self.view == "table":
            return [self._table(survey, own) for survey, own in zip(surveys, pairs, strict=True)]
        chosen = list(map(self._strongest, pairs))
        # The sides share one layout, so that a sound is in the same place on both.
        nodes, ends = np.unique(np.divmod(np.concatenate(chosen), len(kinds)), return_inverse=True)
        places = np.full(len(kinds), np.nan, complex)
        places[nodes] = node_places(len(nodes), *ends.reshape(2, -1)) @ [1, 1j]
        top_share = max(each.counts.max() / max(each.counts.sum(), 1) for each in pairs)
        return [
            self._graph(survey, own, cells, places, kinds, top_share)
            for survey, own, cells in zip(surveys, pairs, chosen, strict=True)
        ]

    def _strongest(self, pairs: Pairs) -> Rows:
        strength = pairs.counts.astype(float)
        if (
            self.strongest == "above-chance"
        ):  # Pearson's residual, which one chance meeting sways less than a ratio.
            strength = (strength - pairs.expected) / np.sqrt(np.maximum(pairs.expected, 1))
        cells = np.argsort(-strength.ravel(), kind="stable")[: self.arrows]
        return cells[strength.flat[cells] > 0][::-1]

    def _table(self, survey: Survey, pairs: Pairs) -> Plate:
        totals = pairs.counts.sum(axis=1, keepdims=True)
        grid = Grid(
            np.where(pairs.counts > 0, 100 * pairs.counts / np.maximum(totals, 1), np.nan),
            scale=Scale("Percent of the row", (0, 100 if self.each == "class" else 50)),
            labels=[pairs.label(*cell) for cell in np.ndindex(pairs.counts.shape)],
            columns=lambda: {
                "count": pairs.counts.ravel().tolist(),
                "expected": pairs.expected.ravel().tolist(),
            },
        )
        axes = Axis("Next", categories=pairs.names), Axis("First", categories=pairs.names, reversed=True)
        remark = (
            f"{counted(int(totals.sum()), 'pair')}, among the commonest sounds (at most {MAX_CATEGORIES})."
        )
        return Plate(
            Chart(f"{survey.name}: what follows what", [grid], *axes), survey, {0: pairs.members}, remark
        )

    def _graph(
        self,
        survey: Survey,
        pairs: Pairs,
        cells: Rows,
        places: NDArray[np.complex128],
        kinds: list[str],
        top_share: float,
    ) -> Plate:
        total, size = max(pairs.counts.sum(), 1), len(kinds)
        ends = np.maximum(pairs.counts.sum(axis=0), pairs.counts.sum(axis=1))
        nodes = np.unique(np.divmod(cells, size))
        room = min(48, 190 / np.sqrt(max(np.isfinite(places).sum(), 1)))
        diameters = room * (0.6 + 0.4 * np.sqrt(ends / max(ends.max(), 1)))
        arrows, repeats = cells[cells // size != cells % size], cells[cells // size == cells % size]
        first, second = np.divmod(arrows, size)
        aside = -1j * _LANE * np.exp(1j * np.angle(places[second] - places[first]))
        start, end, again = places[first] + aside, places[second] + aside, repeats // size
        x, y = places.real, places.imag
        marks: list[Mark] = [
            Segments(
                start.real,
                start.imag,
                end.real,
                end.imag,
                widths=0.6 + 5 * pairs.counts.flat[arrows] / total / top_share,
                arrows=True,
                clearances=diameters[second] / 2 + 2,
                colour=Ink.FAINT,
                labels=list(map(pairs.label, first.tolist(), second.tolist())),
                columns=lambda: {
                    "first": [pairs.names[code] for code in first],
                    "next": [pairs.names[code] for code in second],
                    "count": pairs.counts.flat[arrows].tolist(),
                },
            ),
            Points(
                x[again],
                y[again],
                sizes=diameters[again] + 9,
                hollow=True,
                colour=Ink.FAINT,
                labels=list(map(pairs.label, again.tolist(), again.tolist())),
            ),
            Points(
                x[nodes],
                y[nodes],
                regrouped(kinds, nodes, list(KINDS), "class"),
                sizes=diameters[nodes],
                shaped=False,
                pale=True,
                labels=[f"{pairs.names[code]}: in {counted(ends[code], 'pair')}" for code in nodes],
            ),
            Texts(x[nodes], y[nodes], [pairs.names[code] for code in nodes], size=15),
        ]
        members = {
            0: [pairs.members[cell] for cell in arrows],
            1: [pairs.members[cell] for cell in repeats],
            2: [_tokens_at(pairs, code) for code in nodes],
        }
        axis = Axis(hidden=True, limits=(-1.16, 1.16))
        title = f"{survey.name}: what follows what"
        chart = Chart(title, marks, axis, axis, legend=self.each == "phone")
        share = pairs.counts.flat[cells].sum() / total
        return Plate(
            chart, survey, members, f"The graph holds {share:.0%} of {counted(pairs.counts.sum(), 'pair')}."
        )


def _tokens_at(pairs: Pairs, code: int) -> Rows:
    """A sound that a search did not ask for leads to the hits that it follows."""
    own = np.flatnonzero(pairs.first == code)
    return own if len(own) else np.flatnonzero(pairs.second == code)
