import numpy as np
import pytest

from workbench.topology.betti import homology
from workbench.topology.patches import (
    analyse_patches,
    high_contrast,
    image_patches,
    klein_angles,
    klein_patches,
    slopes,
)

SURFACE_SHARE = 0.92
"""Of the strong patches, 91% are on the surface. A stricter filter would tear holes in it."""


def photographed(patterns, random):
    """Patterns at any brightness and contrast, with noise, among faint patches and a few strong strays."""
    count = len(patterns)
    unit = high_contrast(patterns, 1)[1] + random.normal(0, 0.03, patterns.shape)
    strong = np.vstack([unit, random.normal(0, 0.5, (count // 10, 9))])
    patches = np.vstack([strong, random.normal(0, 0.02, (4 * len(strong), 9))])
    return patches * random.uniform(1, 3, (len(patches), 1)) + random.normal(0, 5, (len(patches), 1))


def test_edges_in_all_directions_give_the_circle():
    random = np.random.default_rng(0)
    patches = photographed(klein_patches(random.uniform(0, 2 * np.pi, 3000), np.pi / 2), random)
    space = analyse_patches(patches, neighbours=15, density=0.8)
    assert space.homology.shape == "circle"
    assert np.linalg.norm(slopes(space.patches), axis=1) == pytest.approx(1, abs=0.05)


@pytest.mark.parametrize("seed", range(2))
def test_edges_and_ridges_give_the_klein_bottle(seed):
    random = np.random.default_rng(seed)
    patches = photographed(klein_patches(*random.uniform(0, 2 * np.pi, (2, 5000))), random)
    found = analyse_patches(patches, neighbours=15, density=SURFACE_SHARE).homology
    assert (found.betti, found.shape) == ({2: (1, 2, 1), 3: (1, 1, 0)}, "Klein bottle")


def test_a_torus_of_patches_differs_from_the_klein_bottle_only_over_z3():
    random = np.random.default_rng(0)
    a, b = random.uniform(0, 2 * np.pi, (2, 5000))
    axes = np.linalg.svd(np.ones((1, 9)))[2][1:5]
    patches = photographed(np.column_stack([np.cos(a), np.sin(a), np.cos(b), np.sin(b)]) @ axes, random)
    found = analyse_patches(patches, neighbours=15, density=SURFACE_SHARE).homology
    assert (found.betti, found.shape) == ({2: (1, 2, 1), 3: (1, 2, 1)}, "torus")


def test_noise_has_no_shape():
    found = analyse_patches(image_patches(np.random.default_rng(0).normal(size=(150, 150)))).homology
    assert (found.betti, found.scales, found.shape) == ({2: (1, 0, 0), 3: (1, 0, 0)}, None, "")


@pytest.mark.parametrize("image", [np.full((20, 20), 0.1), np.ones((2, 50))])
def test_a_flat_or_tiny_image_has_no_patches(image):
    assert analyse_patches(image_patches(image)).homology.betti[2] == (0, 0, 0)


def test_one_point_is_one_piece():
    assert homology([[1.0, 2.0]] * 5).betti[3] == (1, 0, 0)


def test_the_model_has_the_published_cells():
    assert klein_patches(0, np.pi / 2)[0] == pytest.approx(np.tile([-8, 0, 8], 3) / 27)
    assert klein_patches(0, 0)[0] == pytest.approx(np.tile([-4, -100, -4], 3) / 243)


def test_a_patch_is_placed_where_it_came_from():
    angles = np.radians([[0, 90], [45, 200], [170, 30]])
    assert klein_angles(high_contrast(klein_patches(*angles.T), 1)[1]) == pytest.approx(angles)
