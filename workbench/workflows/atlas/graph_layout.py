"""Where to draw the nodes of a graph, so that its branches and loops lie open."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import minimum_spanning_tree, shortest_path
from scipy.spatial.distance import cdist

_BRIDGE = 2.0
"""The gap between separate pieces, in edges."""
_ROUNDS = 150
_ROOM = 0.6
"""Between any two nodes, in edges. Nodes with the same neighbours would lie on each other."""


def graph_layout(edges: NDArray[np.intp], centres: NDArray[np.float64]) -> NDArray[np.float64]:
    """Places, in edges, that match the lengths of paths. Pieces with close `centres` lie side by side."""
    lengths = np.where(minimum_spanning_tree(cdist(centres, centres) + 1).toarray() > 0, _BRIDGE, 0)
    joined = np.zeros_like(lengths)
    joined[tuple(edges.T)] = 1
    apart = np.isinf(shortest_path(joined, directed=False))
    wanted = shortest_path(np.where(apart, lengths, joined), directed=False)

    # Starting from the centres keeps the picture the same way up as the controls change.
    places = centres[:, 0] + 1j * centres[:, min(1, centres.shape[1] - 1)]
    places *= wanted.mean() / (np.abs(places - places.mean()).mean() or 1)
    places += np.random.default_rng(0).normal(0, 0.1, (len(places), 2)) @ [1, 1j]
    weights = np.divide(1, wanted**2, out=np.zeros_like(wanted), where=wanted > 0)
    # Stress majorisation, with places as complex numbers.
    solver = np.linalg.inv(np.diag(weights.sum(axis=1)) - weights + 1 / len(places))
    for _ in range(_ROUNDS):
        pulls = weights * wanted / np.maximum(np.abs(places[:, None] - places), 1e-9)
        places = solver @ (pulls.sum(axis=1) * places - pulls @ places)
    for _ in range(_ROUNDS // 5):
        offsets = places[:, None] - places
        gaps = np.maximum(np.abs(offsets), 1e-9)
        places += (offsets / gaps * np.maximum(_ROOM - gaps, 0)).sum(axis=1) / 3
    return np.column_stack([places.real, places.imag])
