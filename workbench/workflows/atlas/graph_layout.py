"""Where to draw the nodes of a graph, so that its branches and loops lie open."""

import numpy as np
from numpy.typing import NDArray

_BRIDGE = 2.0
"""The gap between separate pieces, in edges."""
_ROUNDS = 150
_STARTS = 8
_ROOM = 0.6
"""Between any two nodes, in edges. Nodes with the same neighbours would lie on each other."""

_Places = NDArray[np.complex128]


def graph_layout(edges: NDArray[np.intp], centres: NDArray[np.float64]) -> NDArray[np.float64]:
    """Places, in edges, that match the lengths of paths. Pieces with close `centres` lie side by side."""
    from scipy.sparse.csgraph import minimum_spanning_tree, shortest_path
    from scipy.spatial.distance import cdist

    lengths = np.where(minimum_spanning_tree(cdist(centres, centres) + 1).toarray() > 0, _BRIDGE, 0)
    joined = np.zeros_like(lengths)
    joined[tuple(edges.T)] = 1
    apart = np.isinf(shortest_path(joined, directed=False))
    wanted = shortest_path(np.where(apart, lengths, joined), directed=False)

    # Starting from the centres keeps the picture the same way up as the controls change.
    places = centres[:, 0] + 1j * centres[:, min(1, centres.shape[1] - 1)]
    places *= wanted.mean() / (np.abs(places - places.mean()).mean() or 1)
    places += np.random.default_rng(0).normal(0, 0.1, (len(places), 2)) @ [1, 1j]
    places = _majorised(wanted, places)[0]
    for _ in range(_ROUNDS // 5):
        offsets = places[:, None] - places
        gaps = np.maximum(np.abs(offsets), 1e-9)
        places += (offsets / gaps * np.maximum(_ROOM - gaps, 0)).sum(axis=1) / 3
    return np.column_stack([places.real, places.imag])


def node_places(count: int, first: NDArray[np.intp], second: NDArray[np.intp]) -> NDArray[np.float64]:
    """From -1 to 1, for a small graph whose nodes have no places of their own to start from."""
    from scipy.sparse.csgraph import shortest_path

    if count < 2:
        return np.zeros((count, 2))
    joined = np.zeros((count, count))
    joined[first, second] = 1
    hops = shortest_path(joined, directed=False, unweighted=True)
    hops[np.isinf(hops)] = hops[np.isfinite(hops)].max() / 2 + 1
    starts = np.random.default_rng(0).normal(size=(_STARTS, count, 2)) @ [1, 1j]
    # The root gives the crowded middle of a graph more room.
    places = min((_majorised(np.sqrt(hops), start) for start in starts), key=lambda tried: tried[1])[0]
    best = np.column_stack([places.real, places.imag])
    best = best @ np.linalg.svd(best)[2].T
    best -= (best.min(axis=0) + best.max(axis=0)) / 2
    return best / np.maximum(best.max(axis=0), 0.5)


def _majorised(wanted: NDArray[np.float64], places: _Places) -> tuple[_Places, float]:
    """Stress majorisation: places whose distances are near those wanted, and the stress that is left."""
    weights = np.divide(1, wanted**2, out=np.zeros_like(wanted), where=wanted > 0)
    solver = np.linalg.inv(np.diag(weights.sum(axis=1)) - weights + 1 / len(places))
    for _ in range(_ROUNDS):
        pulls = weights * wanted / np.maximum(np.abs(places[:, None] - places), 1e-9)
        places = solver @ (pulls.sum(axis=1) * places - pulls @ places)
    return places, float((weights * (np.abs(places[:, None] - places) - wanted) ** 2).sum())
