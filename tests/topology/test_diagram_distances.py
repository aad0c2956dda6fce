"""Distances between diagrams against trying every matching."""

from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.topology.diagram_distances import bottleneck_distance, wasserstein_distance

BARS = st.tuples(st.integers(0, 9), st.integers(1, 9)).map(lambda bar: (bar[0], sum(bar)))
DIAGRAMS = st.lists(BARS, max_size=3)


def move(bar, other):
    if bar and other:
        return max(abs(bar[0] - other[0]), abs(bar[1] - other[1]))
    birth, death = bar or other or (0, 0)
    return (death - birth) / 2


@settings(max_examples=60)
@given(DIAGRAMS, DIAGRAMS)
def test_the_distances_are_those_of_the_best_matching(first, second):
    ours, theirs = first + [None] * len(second), second + [None] * len(first)
    moves = np.array([[0, *map(move, ours, order)] for order in set(permutations(theirs))])
    endless = [*first, (0, np.inf)]
    assert bottleneck_distance(endless, second) == pytest.approx(moves.max(axis=1).min())
    for order in (1, 2):
        best = np.linalg.norm(moves, order, axis=1).min()
        assert wasserstein_distance(endless, second, order) == pytest.approx(best)
