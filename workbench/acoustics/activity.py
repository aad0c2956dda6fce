"""Telling speech from silence by level, with a threshold that suits the recording."""

import numpy as np
from numpy.typing import NDArray

_DEEPEST_DB = 50
"""Below the loudest frames. Anything fainter, digital silence included, counts as this."""
_LEAST_CONTRAST_DB = 8
_EDGE_SHARE, _CORE_SHARE = 0.2, 0.6
"""Of the way from the noise floor up to the loudest frames."""


def active_runs(
    levels_db: NDArray[np.float64], shortest_pause: int, shortest_run: int
) -> list[tuple[int, int]]:
    """The first frame and the one after the last, of each stretch that rises well above the noise floor.

    A stretch extends to where it sinks almost to the floor, so weak consonants at its edges belong to it.
    """
    quiet, loud = np.percentile(levels_db, [3, 99.5])
    quiet = max(quiet, loud - _DEEPEST_DB)
    if loud - quiet < _LEAST_CONTRAST_DB:
        return []
    shares = (levels_db - quiet) / (loud - quiet)
    runs: list[tuple[int, int]] = []
    edges = np.flatnonzero(np.diff(shares > _EDGE_SHARE, prepend=False, append=False))
    for first, last in edges.reshape(-1, 2).tolist():
        runs.append((runs.pop()[0] if runs and first - runs[-1][1] < shortest_pause else first, last))
    return [
        (first, last)
        for first, last in runs
        if last - first >= shortest_run and shares[first:last].max() > _CORE_SHARE
    ]
