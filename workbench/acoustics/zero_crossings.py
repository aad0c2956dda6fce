"""Where a waveform passes through zero."""

import numpy as np
from numpy.typing import NDArray


def nearest_zero_crossing(samples: NDArray[np.float32], position: float) -> float | None:
    """As a fractional index, on the straight line between two samples."""
    before = np.flatnonzero((samples[:-1] >= 0) != (samples[1:] >= 0))
    if not len(before):
        return None
    crossings = before + samples[before].astype(np.float64) / (samples[before] - samples[before + 1])
    return float(crossings[np.argmin(np.abs(crossings - position))])
