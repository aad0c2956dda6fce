"""What the card does for a batch of clouds of any sizes: all their pairs at once, in flat arrays."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.topology.clouds import DelayCloud
from workbench.topology.distances import choose_blocks
from workbench.topology.edges import Edges
from workbench.topology.embedding import into_phases
from workbench.topology.gpu.card import Card, CardArray


class Batch(NamedTuple):
    """What is sent to the card: the signals, and not the clouds, which are many times larger."""

    samples: NDArray[np.float64]
    layout: NDArray[np.int64]  # a `struct Cloud` of the raw kernel for each cloud
    points: NDArray[np.int64]
    pairs: int


class Measured(NamedTuple):
    """On the card: every pair of every cloud, in the order of the rows of its matrix."""

    squares: CardArray
    edges: CardArray
    owners: CardArray  # the cloud of each pair
    radii: CardArray  # by cloud: the squared enclosing radius


class Ordered(NamedTuple):
    """Each cloud's edges below its enclosing radius, by length. Only what the sweep reads leaves the card."""

    edges: Edges
    bounds: NDArray[np.int64]  # cloud c owns edges[bounds[c] : bounds[c + 1]]
    squares: CardArray  # one for each edge, then each cloud's squared radius


def pack(clouds: Sequence[DelayCloud]) -> Batch:
    signals, layout = [], []
    samples = pairs = rows = 0
    for cloud in clouds:
        delay, skip = cloud.embedding.delay, cloud.embedding.skip
        phases, blocks = into_phases(cloud.signal, skip), choose_blocks(cloud.embedding, cloud.points)
        signals.append(phases.ravel())
        layout.append(
            (samples, pairs, rows, cloud.points, phases.shape[1], delay, skip, blocks.size, blocks.number)
        )
        samples, pairs, rows = samples + phases.size, pairs + cloud.pairs, rows + cloud.points
    points = np.array([cloud.points for cloud in clouds], np.int64)
    return Batch(np.concatenate(signals), np.array(layout, np.int64), points, pairs)


def measure(card: Card, batch: Batch) -> Measured:
    xp, most_points = card.xp, batch.points.max()
    row_owners = np.arange(len(batch.points), dtype=np.uint16).repeat(batch.points)
    inputs = [xp.asarray(array) for array in (batch.samples, batch.layout, row_owners)]
    squares, edges, owners = (xp.empty(batch.pairs, dtype) for dtype in (np.float64, np.uint32, np.uint16))
    # Points that a cloud lacks start infinitely eccentric, so that they never set its radius.
    eccentricities = xp.where(xp.arange(most_points) < xp.asarray(batch.points)[:, None], 0.0, np.inf)
    card.measure_pairs(len(row_owners), (*inputs, most_points, squares, edges, owners, eccentricities))
    return Measured(squares, edges, owners, eccentricities.min(axis=1))


def order(card: Card, measured: Measured) -> Ordered:
    xp = card.xp
    squares, edges, owners, radii = measured
    # Two stable sorts order by cloud, then length, then row: ties fall as they do on the CPU.
    kept = xp.flatnonzero(squares < radii[owners])
    kept = kept[xp.argsort(squares[kept], kind="stable")]
    kept = kept[xp.argsort(owners[kept], kind="stable")]
    bounds = xp.searchsorted(owners[kept], xp.arange(len(radii) + 1, dtype=np.uint16))
    return Ordered(card.to_host(edges[kept]), card.to_host(bounds), xp.concatenate([squares[kept], radii]))


def squares_at(
    card: Card, ordered: Ordered, positions: Sequence[NDArray[np.uint32]]
) -> list[NDArray[np.float64]]:
    """Fetch the squared lengths at each cloud's positions; the one past its last edge gives its radius."""
    bounds, indices = ordered.bounds, []
    for cloud, local in enumerate(positions):
        index = bounds[cloud] + local.astype(np.int64)
        indices.append(np.where(index < bounds[cloud + 1], index, len(ordered.edges) + cloud))
    squares = card.to_host(ordered.squares[card.xp.asarray(np.concatenate(indices))])
    return np.split(squares, np.cumsum([len(index) for index in indices[:-1]], dtype=np.int64))
