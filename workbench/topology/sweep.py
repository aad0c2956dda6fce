"""Rips H0 and H1 by one sweep over the edges, carrying the living loops as cocycles."""

import numpy as np
from numba import njit
from numba.typed import List
from numpy.typing import NDArray


@njit(cache=True, nogil=True)
def _parity(z, u, v, common):  # type: ignore[no-untyped-def]
    inside = outside = -1
    for w in common:
        if z[u, w] != z[v, w]:
            inside = w
        else:
            outside = w
    return inside, outside


@njit(cache=True, nogil=True)
def _sweep(n, us, vs, lengths):  # type: ignore[no-untyped-def]
    adjacent = np.zeros((n, n), np.bool_)
    component = np.arange(n)
    deaths = [0.0][:0]
    bars = [0.0][:0]
    loops = List([(0.0, adjacent)])
    loops.clear()
    for e in range(len(us)):
        u, v = us[e], vs[e]
        common = np.flatnonzero(adjacent[u] & adjacent[v])
        if component[u] != component[v]:
            component[component == component[u]] = component[v]
            deaths.append(lengths[e])
        elif len(common) == 0:
            z = np.zeros((n, n), np.bool_)
            z[u, v] = z[v, u] = True
            loops.append((lengths[e], z))
        else:
            for c in range(len(loops) - 1, -1, -1):
                birth, z = loops[c]
                inside, outside = _parity(z, u, v, common)
                if outside < 0:
                    z[u, v] = z[v, u] = True
                elif inside >= 0:
                    for k in range(c):
                        y = loops[k][1]
                        if y[u, inside] ^ y[v, inside] ^ y[u, outside] ^ y[v, outside]:
                            y ^= z
                    loops.pop(c)
                    if birth < lengths[e]:
                        bars.append(birth)
                        bars.append(lengths[e])
        adjacent[u, v] = adjacent[v, u] = True
    return np.array(deaths), np.array(bars).reshape(-1, 2)


def sweep(matrix: NDArray[np.floating]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Return the deaths of components, zeros included, and the bars of loops."""
    n = len(matrix)
    if n < 2:
        return np.empty(0), np.empty((0, 2))
    us, vs = np.nonzero(np.triu(matrix <= matrix.max(axis=1).min(), 1))
    lengths = matrix[us, vs].astype(np.float64)
    order = np.argsort(lengths, kind="stable")
    return _sweep(n, us[order], vs[order], lengths[order])
