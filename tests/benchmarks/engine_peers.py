"""Our engine and its peers behind one signature: a distance matrix in, (h0, h1) out."""

from collections.abc import Callable, Sequence
from importlib.util import find_spec

import numpy as np
from numpy.typing import NDArray

from workbench.topology import rips_persistence

Matrix = NDArray[np.float64]
Diagrams = Sequence[NDArray[np.float64]]

OURS = "ours"


def _redzed(distances: Matrix) -> Diagrams:
    from redzed_tda import rips

    h0, h1 = rips(distances, maxdim=1)
    return np.asarray(h0), np.asarray(h1)


def _ripser(distances: Matrix) -> Diagrams:
    from ripser import ripser

    return ripser(distances, maxdim=1, distance_matrix=True)["dgms"]


def _giotto(distances: Matrix) -> Diagrams:
    from gph import ripser_parallel

    return ripser_parallel(distances, maxdim=1, metric="precomputed", n_threads=1)["dgms"]


def _gudhi(distances: Matrix) -> Diagrams:
    from gudhi.sklearn.rips_persistence import RipsPersistence

    rips = RipsPersistence([0, 1], input_type="full distance matrix", homology_coeff_field=2)
    return rips.fit_transform([distances])[0]


_PEERS = {
    "redzed-tda": ("redzed_tda", _redzed),
    "ripser": ("ripser", _ripser),
    "giotto-ph": ("gph", _giotto),
    "GUDHI": ("gudhi", _gudhi),
}
PEERS = list(_PEERS)

ENGINES: dict[str, Callable[[Matrix], Diagrams]] = {OURS: rips_persistence} | {
    name: run for name, (module, run) in _PEERS.items() if find_spec(module)
}
"""Those that are installed."""


def same_bars(first: Diagrams, second: Diagrams) -> bool:
    def listed(diagrams: Diagrams) -> list[list[list[float]]]:
        return [sorted(bars[bars[:, 0] < bars[:, 1]].tolist()) for bars in diagrams]

    return listed(first) == listed(second)
