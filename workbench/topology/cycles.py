"""A loop of edges that stands for a bar of H1: it closes at the bar's birth, and is filled in at its death.

The shortest way round from the birth edge will not do, as it may also circle an older hole that outlives the
bar. So this is the bar's reduced column of the boundary matrix. The bars are known beforehand, which leaves
only a few columns to reduce.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from workbench.topology.other_homology import loops_over

Chain = dict[int, int]
"""The coefficient of each edge, by its rank. An edge runs from its lower to its higher vertex."""


def representative_cycle(
    distances: NDArray[np.float64], bar: tuple[float, float], field: int = 2
) -> NDArray[np.int64]:
    """Return rows of (from, to, coefficient) for the bar of H1 over Z/field that is nearest to `bar`.

    Example:
        >>> square = np.array([[0, 1, 2, 1], [1, 0, 1, 2], [2, 1, 0, 1], [1, 2, 1, 0]], float)
        >>> sorted(representative_cycle(square, (1, 2))[:, :2].tolist())
        [[0, 1], [0, 3], [1, 2], [2, 3]]
    """
    filtration = _Filtration(distances, field)
    bars = loops_over(filtration.ranks, field).astype(np.int64)
    birth, death = bars[np.abs(filtration.lengths[bars] - bar).max(axis=1).argmin()].tolist()
    # Only a bar that lies within this one can be subtracted from it.
    within = (bars[:, 0] >= birth) & (bars[:, 1] <= death)
    cycles: dict[int, Chain] = {}
    for edge in np.unique(bars[within, 1]).tolist():
        for square in filtration.squares_filled_by(edge):
            if (born := filtration.reduce(square, cycles, birth)) >= birth:
                cycles[born] = square
    return np.array([(*filtration.ends[edge], times) for edge, times in cycles[birth].items()], np.int64)


class _Filtration:
    """Edges are named by their rank in length, from 1, so that no two are equally long."""

    def __init__(self, distances: NDArray[np.float64], field: int) -> None:
        lower, higher = np.triu_indices(len(distances), 1)
        order = np.argsort(distances[lower, higher], kind="stable")
        self.ends = np.vstack([[0, 0], np.column_stack([lower, higher])[order]])
        self.lengths = distances[self.ends[:, 0], self.ends[:, 1]]
        self.ranks = np.zeros(distances.shape)
        self.ranks[self.ends[:, 0], self.ends[:, 1]] = np.arange(len(self.ends))
        self.ranks += self.ranks.T
        self._field = field

    def _detours(self, edge: int) -> NDArray[np.float64]:
        """For each vertex, the later of its edges to the two ends. For the ends, that is the edge itself."""
        return self.ranks[self.ends[edge]].max(axis=0)

    def squares_filled_by(self, edge: int) -> Iterator[Chain]:
        """The edge is their diagonal. Two corners that earlier triangles link fill nothing new."""
        from scipy.sparse.csgraph import connected_components

        corners = np.flatnonzero(self._detours(edge) < edge)
        _, groups = connected_components(self.ranks[np.ix_(corners, corners)] < edge)
        first, *others = corners[np.unique(groups, return_index=True)[1]]
        start, end = self.ends[edge]
        for other in others:
            square: Chain = {}
            self._add_path(square, [start, first, end, other, start], 1)
            yield square

    def reduce(self, chain: Chain, cycles: dict[int, Chain], earliest: int) -> int:
        """Make a cycle of ever shorter edges, until its longest is a new birth. Return that edge."""
        while (edge := max(chain, default=0)) >= earliest:
            detours = self._detours(edge)
            if detours[corner := int(detours.argmin())] < edge:
                start, end = self.ends[edge]
                self._add_path(chain, [start, corner, end, start], chain[edge])
            elif filled := cycles.get(edge):
                times = -chain[edge] * pow(filled[edge], -1, self._field)
                for other, coefficient in filled.items():
                    self._add(chain, other, times * coefficient)
            else:
                break
        return edge

    def _add_path(self, chain: Chain, path: list[int], times: int) -> None:
        for start, end in pairwise(path):
            self._add(chain, int(self.ranks[start, end]), times if start < end else -times)

    def _add(self, chain: Chain, edge: int, times: int) -> None:
        if total := (chain.pop(edge, 0) + times) % self._field:
            chain[edge] = total
