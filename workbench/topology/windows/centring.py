"""A window's cloud with each point less its own mean, scaled to unit RMS."""

import math

import numpy as np
from numpy.typing import NDArray

from workbench.topology.compilation import kernel, unsigned
from workbench.topology.embedding import Embedding
from workbench.topology.lanes import LANES, add, load, multiply, padded, splat, store, subtract


def centred_cloud(window: NDArray[np.float64], embedding: Embedding) -> tuple[float, NDArray[np.float64]]:
    """Return the RMS that was divided out, and the cloud, of shape (points, dimension)."""
    points = embedding.point_count(len(window))
    coordinates, energies = np.zeros((embedding.dimension, padded(points))), np.empty((1, padded(points)))
    rms = embed_centred(window, embedding.delay, embedding.skip, points, coordinates, energies)
    return rms, coordinates[:, :points].T


@kernel
def embed_centred(
    window: NDArray[np.float64],
    delay: int,
    skip: int,
    points: int,
    coordinates: NDArray[np.float64],
    energies: NDArray[np.float64],
) -> float:
    """Fill a column of `coordinates` for each point, and return the RMS that was divided out: 0 for silence.

    `energies[0]` receives each point's squared norm before that division.
    """
    dimension = len(coordinates)
    for k in range(dimension):
        for point in range(points):
            coordinates[k, point] = window[unsigned(point * skip + k * delay)]
    for first in range(0, points, LANES):
        # Measuring from the first coordinate leaves a constant signal exactly zero, however its mean rounds.
        origin, total, energy = load(coordinates, 0, first), splat(0.0), splat(0.0)
        for k in range(dimension):
            total = add(total, subtract(load(coordinates, k, first), origin))
        mean = multiply(total, splat(1 / dimension))
        for k in range(dimension):
            centred = subtract(subtract(load(coordinates, k, first), origin), mean)
            energy = add(energy, multiply(centred, centred))
            store(coordinates, k, first, centred)
        store(energies, 0, first, energy)

    power = 0.0
    for point in range(points):
        power += energies[0, point]
    rms = math.sqrt(power / (points * dimension))
    gain = splat(1 / rms if rms > 0 else 0.0)
    for k in range(dimension):
        for first in range(0, points, LANES):
            store(coordinates, k, first, multiply(load(coordinates, k, first), gain))
    return rms
