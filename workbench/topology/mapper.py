"""Mapper: a graph with the shape of a cloud.

A lens gives each point one or two numbers. Their range is covered with overlapping bins, the points of each
bin are clustered, and clusters that share points are joined.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from workbench.core.errors import PhonotopeError
from workbench.topology.barcode import Bars
from workbench.topology.clustering import Clustering, SingleLinkage
from workbench.topology.landmarks import Points, Rows, as_points
from workbench.topology.rips import rips_persistence

MAX_BINS = 10_000
MAX_OVERLAP = 0.9

_SINGLE_LINKAGE = SingleLinkage()


@dataclass(frozen=True)
class Cover:
    """The bins along each axis of a lens.

    Attributes:
        intervals: How many there are: the resolution.
        overlap: The share of each that the next one also covers.
        balanced: Whether they hold equally many points, instead of being equally wide.
    """

    intervals: int = 10
    overlap: float = 0.3
    balanced: bool = False

    def __post_init__(self) -> None:
        if self.intervals < 1:
            raise PhonotopeError(f"The resolution must be at least 1, not {self.intervals}.")
        if not 0 <= self.overlap <= MAX_OVERLAP:
            raise PhonotopeError(f"The overlap must be from 0 to {MAX_OVERLAP}, not {self.overlap}.")

    def bounds(self, values: NDArray[np.floating]) -> NDArray[np.float64]:
        """Return the ends of each interval, which both belong to it. Equal intervals are given once."""
        starts = np.arange(self.intervals) * (1 - self.overlap)
        shares = np.column_stack([starts, starts + 1]) / (starts[-1] + 1)
        extremes = values.min(), values.max()
        ends = np.quantile(values, shares) if self.balanced else np.interp(shares, (0, 1), extremes)
        return np.unique(ends, axis=0)

    def bins(self, lens: Points) -> Iterator[Rows]:
        """Yield the rows in each bin of the grid, empty ones included."""
        if self.intervals ** lens.shape[1] > MAX_BINS:
            raise PhonotopeError(f"Mapper takes at most {MAX_BINS:,} bins. Choose a lower resolution.")
        bounds = [self.bounds(values) for values in lens.T]

        def within(rows: Rows, axis: int) -> Iterator[Rows]:
            if axis == len(bounds):
                yield rows
                return
            values = lens[rows, axis]
            for low, high in bounds[axis]:
                yield from within(rows[(low <= values) & (values <= high)], axis + 1)

        return within(np.arange(len(lens)), 0)


@dataclass(frozen=True, eq=False)
class MapperGraph:
    """Nodes and edges.

    Attributes:
        members: The rows of each node's points, in rising order.
        edges: (edges, 2) pairs of nodes, the lower first.
        shared: How many points the nodes of each edge have in common.
    """

    members: list[Rows]
    edges: Rows
    shared: NDArray[np.int64]

    @property
    def sizes(self) -> NDArray[np.int64]:
        return np.array([len(rows) for rows in self.members], np.int64)

    def means(self, values: NDArray[np.floating]) -> NDArray[np.float64]:
        """Return each node's mean of a (points, columns) array."""
        return _membership(self.members, len(values)) @ values / self.sizes[:, None]

    def betti_numbers(self) -> tuple[int, int]:
        """Count the pieces and the loops. A loop that triangles fill is only overlap, and is none."""
        steps = np.full((len(self.members),) * 2, np.inf)
        steps[tuple(self.edges.T)] = steps[tuple(self.edges.T[::-1])] = 1
        np.fill_diagonal(steps, 0)
        pieces, loops = map(_endless, rips_persistence(steps))
        return pieces, loops


def mapper(
    points: ArrayLike,
    lens: ArrayLike,
    cover: Cover,
    clustering: Clustering = _SINGLE_LINKAGE,
    *,
    min_size: int = 1,
    check: Callable[[], object] = lambda: None,
) -> MapperGraph:
    """Return the Mapper graph of a cloud under the Euclidean distance.

    Args:
        points: (points, dimensions). To map features, pass the transposed data.
        lens: A value, or a row of them, for each point.
        cover: The bins along each axis of the lens.
        clustering: Splits the points of one bin.
        min_size: Smaller clusters are left out.
        check: Is called before each bin, and may raise to cancel the work.

    Example:
        >>> angles = np.linspace(0, 2 * np.pi, 500)
        >>> circle = np.column_stack([np.cos(angles), np.sin(angles)])
        >>> mapper(circle, circle[:, 0], Cover(intervals=6)).betti_numbers()
        (1, 1)
    """
    cloud, values = as_points(points), as_points(np.column_stack([np.asarray(lens)]))
    if len(values) != len(cloud):
        raise PhonotopeError(f"The lens has {len(values):,} values for {len(cloud):,} points.")
    members: list[Rows] = []
    for rows in cover.bins(values) if len(cloud) else ():
        check()
        if len(rows):
            clusters = clustering(cloud[rows])
            numbers, sizes = np.unique(clusters, return_counts=True)
            members += [rows[clusters == number] for number in numbers[sizes >= min_size]]
    membership = _membership(members, len(cloud))
    common = sparse.triu(membership @ membership.T, k=1).tocoo()
    edges = np.column_stack([common.row, common.col]).astype(np.intp)
    return MapperGraph(members, edges, common.data.astype(np.int64))


def _membership(members: list[Rows], points: int) -> sparse.csr_array:
    starts = np.cumsum([0, *map(len, members)])
    rows = np.concatenate([np.empty(0, np.intp), *members])
    return sparse.csr_array((np.ones(len(rows), np.float32), rows, starts), shape=(len(members), points))


def _endless(bars: Bars) -> int:
    return int(np.isinf(bars[:, 1]).sum())
