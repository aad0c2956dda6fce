"""Persistence of a distance matrix that the caller supplies."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from workbench.core.errors import PhonotopeError
from workbench.topology.barcode import Bars
from workbench.topology.compilation import kernel, unsigned
from workbench.topology.persistence import as_bars, persistence

MAX_MATRIX_POINTS = 10_000

_ROUNDING = 1e-5
"""Asymmetry, or a diagonal, up to this fraction of the largest distance is taken for rounding."""

_ROUNDING_BITS = 32  # doubles whose bits differ by under 2³² differ by under a millionth
_INFINITY_BITS = 0x7FF << 52


def rips_persistence(distances: ArrayLike) -> tuple[Bars, Bars]:
    """Return the exact Vietoris-Rips bars of a distance matrix in dimensions 0 and 1, over Z/2.

    Args:
        distances: A symmetric (n, n) matrix with a zero diagonal and n ≤ `MAX_MATRIX_POINTS`. The triangle
            inequality need not hold. Points that are infinitely far apart are never joined.

    Returns:
        (h0, h1), each an array of [birth, death] rows by increasing death, without bars of zero length.
        Every finite value is an entry of the upper triangle, unrounded.

    Raises:
        PhonotopeError: The matrix is too large, or is not a distance matrix.

    Example:
        >>> square = [[0, 1, 2, 1], [1, 0, 1, 2], [2, 1, 0, 1], [1, 2, 1, 0]]
        >>> rips_persistence(square)[1]
        array([[1., 2.]])
    """
    matrix = _square_matrix(distances)
    if len(matrix) == 0:
        return np.empty((0, 2)), np.empty((0, 2))
    if not _is_plainly_valid(matrix.view(np.uint64)):
        _check_entries(matrix)
    return as_bars(*persistence(matrix))


def _square_matrix(distances: ArrayLike) -> NDArray[np.float64]:
    try:
        matrix = np.asarray(distances)
    except ValueError as error:
        raise PhonotopeError("A distance matrix must be square, but its rows differ in length.") from error
    if matrix.dtype.kind not in "fiu":
        raise PhonotopeError(f"A distance matrix must hold real numbers, not {matrix.dtype}.")
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise PhonotopeError(f"A distance matrix must be square, but this has shape {matrix.shape}.")
    if len(matrix) > MAX_MATRIX_POINTS:
        raise PhonotopeError(
            f"Exact persistence takes at most {MAX_MATRIX_POINTS:,} points, "
            f"but this matrix has {len(matrix):,}."
        )
    # Nothing is written, but any other kind of array would make the user wait for a second compilation.
    return np.require(matrix, np.float64, ["C_CONTIGUOUS", "ALIGNED", "WRITEABLE"])


def _check_entries(matrix: NDArray[np.float64]) -> None:
    """Raise an error that names the first wrong entry, if there is one."""

    def refuse(wrong: NDArray[np.bool_], rule: str) -> None:
        if wrong.any():
            row, column = divmod(int(wrong.argmax()), len(matrix))
            raise PhonotopeError(f"{rule}, but entry ({row}, {column}) is {matrix[row, column]:g}.")

    refuse(np.isnan(matrix), "Distances must be numbers")
    refuse(matrix < 0, "Distances cannot be negative")
    tolerance = _ROUNDING * matrix.max(where=np.isfinite(matrix), initial=0.0)
    refuse(np.diag(matrix.diagonal() > tolerance), "The diagonal of a distance matrix must be zero")
    with np.errstate(invalid="ignore"):  # infinity less infinity
        refuse(matrix - matrix.T > tolerance, "A distance matrix must be symmetric")


@kernel
def _is_plainly_valid(bits: NDArray[np.uint64]) -> bool:
    """Pass nearly every valid matrix, and no invalid one, far faster than `_check_entries`."""
    points = len(bits)
    diagonal = largest = difference = unsigned(0)
    for u in range(points):
        diagonal |= bits[u, u]
        for v in range(points):
            largest = max(largest, bits[u, v])  # as bits, NaN and negative numbers lie above infinity
    for u in range(points):
        for v in range(u):
            difference |= bits[u, v] - bits[v, u] + unsigned(1 << (_ROUNDING_BITS - 1))
    return (
        diagonal == 0 and largest <= unsigned(_INFINITY_BITS) and difference < unsigned(1 << _ROUNDING_BITS)
    )
