"""Persistence of a distance matrix."""

import numpy as np
from numpy.typing import ArrayLike

from workbench.core.errors import PhonotopeError
from workbench.topology.barcode import Bars
from workbench.topology.sweep import sweep

MAX_MATRIX_POINTS = 8192


def rips_persistence(distances: ArrayLike) -> tuple[Bars, Bars]:
    """Return the H0 and H1 bars of a square distance matrix."""
    matrix = np.asarray(distances)
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1] or len(matrix) > MAX_MATRIX_POINTS:
        raise PhonotopeError(f"A distance matrix must be square, with at most {MAX_MATRIX_POINTS} rows.")
    if not (np.isfinite(matrix).all() and (matrix >= 0).all() and np.allclose(matrix, matrix.T)):
        raise PhonotopeError("Distances must be finite, symmetric and not negative.")
    deaths, h1 = sweep(matrix)
    deaths = np.append(deaths[deaths > 0], [np.inf] * min(1, len(matrix)))
    return np.column_stack([np.zeros_like(deaths), deaths]), h1
