"""Evenly spaced samples of several channels, from a video or a table."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core.errors import FileError
from workbench.core.tokens import Span

_MOST_FILLED_IN = 10
"""Samples for each one that the file holds."""


class Samples(NamedTuple):
    path: Path
    span: Span
    step_s: float
    values: NDArray[np.float32]
    """(samples, channels), the first at the start of the span."""


def evenly_spaced(path: Path, times_s: NDArray[np.float64], values: NDArray[np.float32]) -> Samples:
    """Phones vary their frame rate, and loggers drop rows. Times must not fall."""
    steps_s = np.diff(times_s)
    if not steps_s.any():
        raise FileError(path, "it has no two frames or rows at different times")
    # Times are often rounded, so the usual step is a mean that leaves out the gaps.
    step_s = float(steps_s[steps_s <= 2.5 * np.median(steps_s[steps_s > 0])].mean())
    count = round((times_s[-1] - times_s[0]) / step_s) + 1
    if count > _MOST_FILLED_IN * len(times_s):
        raise FileError(path, f"its time jumps by {steps_s.max():,g} s at {times_s[steps_s.argmax()]:g} s")
    grid_s = times_s[0] + np.arange(count) * step_s
    even = np.empty((count, values.shape[1]), np.float32)
    for channel in range(values.shape[1]):
        even[:, channel] = np.interp(grid_s, times_s, values[:, channel])
    return Samples(path, (float(times_s[0]), round(float(grid_s[-1]) + step_s, 6)), step_s, even)
