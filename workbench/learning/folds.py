"""Splitting tokens so that no group is on both sides."""

from collections import Counter
from collections.abc import Hashable, Sequence

import numpy as np
from numpy.typing import NDArray

MAX_FOLDS = 5


def assign_folds(groups: Sequence[Hashable], most: int | None = None) -> NDArray[np.int64]:
    """Each token's fold, from 0. The largest group goes to the emptiest fold, and so on."""
    sizes = Counter(groups)
    loads = [0] * min(most or MAX_FOLDS, len(sizes))
    fold_of = {}
    for group, size in sizes.most_common():
        fold_of[group] = loads.index(min(loads))
        loads[fold_of[group]] += size
    return np.array([fold_of[group] for group in groups], np.int64)
