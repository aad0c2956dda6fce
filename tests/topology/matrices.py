"""Seeded distance matrices, of the kinds that break persistence programs."""

import numpy as np

from tests.topology.oracle import distance_matrix


def symmetric(entries):
    upper = np.triu(entries, 1)
    return upper + upper.T


def noise(rng, points):
    return distance_matrix(rng.normal(size=(points, rng.choice([2, 3, 10, 100]))))


def noisy_circle(rng, points):
    angles = rng.uniform(0, 2 * np.pi, points)
    return distance_matrix(np.c_[np.cos(angles), np.sin(angles)] + rng.normal(0, 0.05, (points, 2)))


def polygon(_rng, points):
    steps = np.abs(np.subtract.outer(np.arange(points), np.arange(points)))
    return np.minimum(steps, points - steps).astype(float)


def lattice(rng, points):
    return distance_matrix(rng.integers(0, 5, (points, 3)))


def duplicates(rng, points):
    return distance_matrix(rng.normal(size=(points // 3 + 1, 3))[rng.integers(0, points // 3 + 1, points)])


def line(rng, points):
    return distance_matrix(rng.normal(size=(points, 1)))


def one_place(_rng, points):
    return np.zeros((points, points))


def simplex(_rng, points):
    return 1 - np.eye(points)


def far_clusters(rng, points):
    return distance_matrix(rng.normal(size=(points, 3)) + 1e9 * rng.integers(0, 2, (points, 3)))


def not_metric(rng, points):
    return symmetric(rng.random((points, points)))


def few_values(rng, points):
    return symmetric(rng.integers(0, 12, (points, points)).astype(float))


def last_bits(rng, points):
    return symmetric(1 + rng.integers(0, 300, (points, points)) * 2.0**-52)


def all_magnitudes(rng, points):
    return symmetric(10 ** rng.uniform(-320, 308, (points, points)))


def denormal(rng, points):
    return noise(rng, points) * 1e-320


KINDS = [
    noise,
    noisy_circle,
    polygon,
    lattice,
    duplicates,
    line,
    one_place,
    simplex,
    far_clusters,
    not_metric,
    few_values,
    last_bits,
    all_magnitudes,
    denormal,
]


def bipartite(rng, points):
    """Every short edge crosses between two halves, so the most loops that can live at once do."""
    side = np.arange(points) % 2
    return symmetric(rng.random((points, points)) + np.equal.outer(side, side))
