"""Representative loops, checked by linear algebra on the whole complex."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import pdist, squareform

from workbench.topology.cycles import representative_cycle
from workbench.topology.other_homology import MAX_POINTS_BY_DEGREE, loops_over, sampled_bars
from workbench.topology.summaries import (
    IMAGE_PIXELS,
    LANDSCAPE_STEPS,
    persistence_image,
    persistence_landscape,
)


def reduced(column, pivots, field):
    while column.any() and (last := np.flatnonzero(column)[-1]) in pivots:
        column = (column - column[last] * pow(int(pivots[last][last]), -1, field) * pivots[last]) % field
    return column


def filled_in_at(cycle, distances, field):
    """Add triangles in order until the cycle is a sum of their boundaries."""

    def column(*edges):
        matrix = np.zeros(distances.shape, int)
        for start, end, times in edges:
            matrix[start, end] = times % field
        return matrix.ravel()

    pivots, rest = {}, column(*cycle)
    triangles = [
        (distances[np.ix_(each, each)].max(), *each) for each in combinations(range(len(distances)), 3)
    ]
    for scale, a, b, c in sorted(triangles):
        if (boundary := reduced(column((a, b, 1), (b, c, 1), (a, c, -1)), pivots, field)).any():
            pivots[np.flatnonzero(boundary)[-1]] = boundary
            if not (rest := reduced(rest, pivots, field)).any():
                return scale
    return np.inf


def assert_true_to_every_bar(distances, field):
    for birth, death in loops_over(distances, field):
        cycle = representative_cycle(distances, (birth, death), field)
        starts, ends, times = cycle.T
        flow = np.bincount(starts, times, len(distances)) - np.bincount(ends, times, len(distances))
        assert not (flow % field).any()
        assert distances[starts, ends].max() == pytest.approx(birth)
        assert filled_in_at(cycle, distances, field) == pytest.approx(death)


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.integers(5, 13), st.sampled_from([2, 3, 7]), st.sampled_from([6, 1000]))
def test_a_loop_is_born_and_dies_with_its_bar(seed, points, field, different_lengths):
    lengths = np.random.default_rng(seed).integers(1, different_lengths, points * (points - 1) // 2)
    assert_true_to_every_bar(squareform(lengths.astype(float)), field)


def test_the_projective_plane_has_a_loop_and_a_hollow_only_over_z2():
    lines = np.random.default_rng(0).normal(size=(600, 3))
    lines /= np.linalg.norm(lines, axis=1, keepdims=True)
    distances = squareform(np.arccos(np.abs(1 - pdist(lines, "cosine")).clip(max=1)))
    found = {(degree, field): sampled_bars(distances, degree, field) for degree in (1, 2) for field in (2, 3)}
    long_bars = {key: int((np.diff(each.bars) > 0.45).sum()) for key, each in found.items()}
    assert long_bars == {(1, 2): 1, (2, 2): 1, (1, 3): 0, (2, 3): 0}
    assert {degree: len(found[degree, 3].points) for degree in (1, 2)} == MAX_POINTS_BY_DEGREE


@pytest.mark.parametrize("unit", [1e-4, 1, 300])
def test_the_image_weighs_a_bar_by_its_lifetime_at_its_birth_and_lifetime(unit):
    image = persistence_image(unit * np.array([[10.5, 41]]), unit * IMAGE_PIXELS)
    assert np.unravel_index(image.argmax(), image.shape) == (30, 10)
    assert image.sum() == pytest.approx(30.5 * unit)


@given(st.lists(st.tuples(st.floats(0, 0.5), st.floats(0, 0.5)), max_size=8))
def test_the_landscape_is_the_highest_tents(pairs):
    bars, scales = np.cumsum(np.reshape(pairs, (-1, 2)), axis=1), np.linspace(0, 1, LANDSCAPE_STEPS)
    layers = persistence_landscape(bars, 1)
    tents = np.vstack([np.minimum(scales - bars[:, :1], bars[:, 1:] - scales).clip(0), 0 * layers])
    np.testing.assert_allclose(layers, -np.sort(-tents, axis=0)[: len(layers)], atol=2 / LANDSCAPE_STEPS)
