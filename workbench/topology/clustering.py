"""Ways to split the points of one of Mapper's bins. Each takes time in proportion to their number."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from workbench.topology.landmarks import Points, Rows, furthest_landmarks, group_means, nearest, some_rows

Clustering = Callable[[Points], Rows]
"""Gives each point the number of its cluster."""

_MAX_LANDMARKS = 48
_POINTS_PER_LANDMARK = 6
_LANDMARK_SAMPLE = 1500
_WARD_SAMPLE = 400


@dataclass(frozen=True)
class SingleLinkage:
    """Splits only across empty space, so that the graph has the data's own pieces and loops.

    Landmarks are spread until every point has one within some reach. In connected data they can be joined
    by steps of about twice that reach, so a step longer than `gap` times it has crossed a gap.
    """

    gap: float = 3.0

    def __call__(self, points: Points) -> Rows:
        sample = points[some_rows(len(points), _LANDMARK_SAMPLE)]
        count = min(math.ceil(len(sample) / _POINTS_PER_LANDMARK), _MAX_LANDMARKS)
        rows, reach = furthest_landmarks(sample, count)
        if len(rows) < 2:
            return np.zeros(len(points), np.intp)
        clusters = fcluster(linkage(sample[rows], "single"), self.gap * reach, "distance")
        return clusters[nearest(points, sample[rows])]


@dataclass(frozen=True)
class Ward:
    """Splits wherever that explains `share` of the bin's variance, also between groups that touch."""

    share: float = 0.06
    points_per_cluster: int = 10
    """The fewest, on average. A few points in many dimensions always seem to fall apart."""

    def __call__(self, points: Points) -> Rows:
        sample = points[some_rows(len(points), _WARD_SAMPLE)]
        if (most := len(sample) // self.points_per_cluster) < 2:
            return np.zeros(len(points), np.intp)
        tree = linkage(sample, "ward")
        explained = tree[:, 2] ** 2  # Twice the sum of squares that each merge adds.
        count = min(1 + int(np.sum(explained > self.share * explained.sum())), most)
        return nearest(points, group_means(sample, fcluster(tree, count, "maxclust")))
