"""The published kernels, and the masks that wire layers."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.integrate import dblquad

from workbench.core.errors import PhonotopeError
from workbench.learning.networks import masks
from workbench.learning.networks.design import NetworkDesign
from workbench.learning.networks.kernels import BANKS, bank_kernels, klein_grid, klein_kernels

ANGLES = st.floats(0, 2 * np.pi)


def patch(a, b, x, y):
    t = x * np.cos(a) + y * np.sin(a)
    return t * np.sin(b) + (2 * t * t - 1) * np.cos(b)


@pytest.mark.parametrize(
    ("bank", "row"), [("cf", np.array([-8, 0, 8]) / 27), ("kf", np.array([-4, -100, -4]) / 243)]
)
def test_the_first_kernel_has_the_reference_values(bank, row):
    assert bank_kernels(bank, 16, equal_norm=False)[0] == pytest.approx(np.tile(row, (3, 1)))


@settings(max_examples=15)
@given(ANGLES, ANGLES, st.sampled_from([3, 5]))
def test_each_entry_is_the_integral_over_its_cell(a, b, size):
    edges = np.linspace(-1, 1, size + 1)
    kernel = klein_kernels(np.array([a]), np.array([b]), size)[0]
    for row, column in np.ndindex(size, size):
        limits = *edges[column : column + 2], *edges[row : row + 2]
        integral, _ = dblquad(lambda y, x: patch(a, b, x, y), *limits)
        assert kernel[row, column] == pytest.approx(integral, abs=1e-9)


@given(ANGLES, ANGLES)
def test_half_a_turn_glues_the_bottle_with_a_flip(a, b):
    here, there = klein_kernels(np.array([a, a + np.pi]), np.array([b, -b]))
    assert here == pytest.approx(there, abs=1e-12)


@pytest.mark.parametrize(
    ("bank", "second"), [("of", [[1, -2, 1]] * 3), ("of-program", [[1, 1, 1], [0, 0, 0], [1, 1, 1]])]
)
def test_orthogonal_kernels_are_the_same_rotation_of_both_seeds(bank, second):
    seeds = np.hstack([[[1, 0, -1]] * 3, second])
    groups = bank_kernels(bank, 64, equal_norm=False).reshape(16, 4, 3, 3)
    for slope, negated_slope, other, negated_other in groups:
        rotated = np.hstack([slope, other])
        assert rotated.T @ rotated == pytest.approx(seeds.T @ seeds)
        assert np.hstack([negated_slope, negated_other]) == pytest.approx(-rotated)
    assert len(np.unique(groups[:, 0].round(6), axis=0)) == 16


@pytest.mark.parametrize("bank", BANKS)
def test_every_bank_is_seeded_and_has_equal_norms(bank):
    kernels = bank_kernels(bank, 16, seed=3)
    assert np.array_equal(kernels, bank_kernels(bank, 16, seed=3))
    assert np.linalg.norm(kernels, axis=(1, 2)) == pytest.approx(np.ones(16))


@pytest.mark.parametrize("design", [{"first_layer": "kf"}, {"first_layer": "of"}, {"second_layer": "kol"}])
def test_an_unfit_number_of_filters_is_refused(design):
    with pytest.raises(PhonotopeError, match="filters"):
        NetworkDesign(filters=10, **design)


def test_a_circle_layer_reaches_five_sixteenths_of_a_turn():
    mask = masks.circle(16, 16)
    assert np.flatnonzero(mask[0]).tolist() == [0, 1, 2, 3, 4, 5, 11, 12, 13, 14, 15]
    assert np.array_equal(np.roll(mask, (1, 1), (0, 1)), mask)


def test_a_klein_layer_joins_patches_within_a_distance_of_two():
    a, b = klein_grid(16)
    distances = [
        dblquad(lambda y, x, k=k: (patch(a[5], b[5], x, y) - patch(a[k], b[k], x, y)) ** 2, -1, 1, -1, 1)[0]
        ** 0.5
        for k in range(16)
    ]
    assert masks.klein_distances(16, 16)[5] == pytest.approx(distances, abs=1e-6)
    assert masks.klein(16, 16)[5].tolist() == [distance <= 2 for distance in distances]
    assert 0 < masks.klein(16, 16).mean() < 1


def test_graph_and_pooling_correspondences():
    nodes = [np.array(members) for members in ([0, 1], [1, 2], [3])]
    assert masks.graph(nodes[:2], nodes).tolist() == [[True, True, False], [True, True, False]]
    assert masks.pooling(2, 2).tolist() == [[True, True, False, False], [False, False, True, True]]


def test_a_mapper_architecture_hears_every_feature_and_keeps_strangers_apart():
    random = np.random.default_rng(0)
    rows = np.repeat(random.standard_normal((300, 2)), 20, axis=1) + random.normal(0, 0.1, (300, 40))
    first, *later = masks.mapper_masks(rows.astype(np.float32))
    assert first.any(axis=0).all()
    assert not (first[:, :20].any(axis=1) & first[:, 20:].any(axis=1)).any()
    assert [mask.shape[1] for mask in later] == [len(mask) for mask in (first, *later[:-1])]
