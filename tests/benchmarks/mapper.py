"""How Mapper scales: `python -m tests.benchmarks.mapper`. Times are CPU seconds on one thread.

The peer is the usual way to compute Mapper: scikit-learn's DBSCAN on every point of every bin.
"""

import time
from functools import partial

import numpy as np
from sklearn.cluster import DBSCAN
from threadpoolctl import threadpool_limits

from workbench.topology.clustering import SingleLinkage, Ward
from workbench.topology.density import densest
from workbench.topology.lenses import principal_components
from workbench.topology.mapper import Cover, mapper

DIMENSIONS = 20


def noisy_ring(count: int) -> np.ndarray:
    random = np.random.default_rng(0)
    angles, points = random.uniform(0, 2 * np.pi, count), random.normal(0, 0.03, (count, DIMENSIONS))
    points[:, :2] += np.column_stack([np.cos(angles), np.sin(angles)])
    return points.astype(np.float32)


def timed(name: str, work):
    started = time.process_time()
    result = work()
    print(f"  {name}: {time.process_time() - started:.2f} s")
    return result


def main() -> None:
    clusterings = {"gaps": SingleLinkage(), "groups": Ward(), "DBSCAN": DBSCAN(0.2).fit_predict}
    for count in (10_000, 100_000):
        print(f"{count:,} points")
        points = noisy_ring(count)
        lens = timed("lens", partial(principal_components, points, 1))
        timed("density filter", partial(densest, points, 15, 0.5))
        for name, clustering in clusterings.items():
            graph = timed(
                name, partial(mapper, points, lens, Cover(10, 0.3), clustering, min_size=count // 200)
            )
            print(f"    pieces and loops: {graph.betti_numbers()}")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
