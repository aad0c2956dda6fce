"""Sublevel persistence of a signal: as water rises, each trough holds a pool until it joins a deeper one."""

import numpy as np
from numpy.typing import NDArray

from workbench.topology.compilation import kernel


def sublevel_sums(signals: NDArray[np.float32]) -> NDArray[np.float64]:
    """For each row: the number of bars, their total length, the sum of their squares, and the longest.

    Sublevel and superlevel barcodes differ only at a signal's ends. This is the mean of the two, so the
    polarity of a microphone does not matter.
    """
    sums = np.zeros((len(signals), 4))
    _add_bars(np.ascontiguousarray(signals, np.float32), np.empty(signals.shape[1] + 1, np.float32), sums)
    return sums


@kernel
def _add_bars(signals: NDArray[np.float32], turns: NDArray[np.float32], sums: NDArray[np.float64]) -> None:
    """A swing that is no larger than those on both sides of it is a bar, and can be taken out."""
    for row in range(len(signals)):
        signal, found = signals[row], 1
        turns[0] = signal[0]
        is_rising = False
        for value in signal:  # Without branches, as turns in noise cannot be foreseen.
            last = turns[found - 1]
            rises = (value > last) | (is_rising & (value == last))
            found += (value != last) & ((rises != is_rising) | (found == 1))
            turns[found - 1], is_rising = value, rises
        count = total = squares = longest = 0.0
        kept = 0
        for place in range(found):
            turns[kept] = turns[place]
            kept += 1
            while kept >= 4:
                swing = abs(turns[kept - 2] - turns[kept - 3])
                if swing > min(
                    abs(turns[kept - 1] - turns[kept - 2]), abs(turns[kept - 3] - turns[kept - 4])
                ):
                    break
                count, total, squares = count + 1, total + swing, squares + swing * swing
                turns[kept - 3] = turns[kept - 1]
                kept -= 2
        for place in range(1, kept):
            swing = abs(turns[place] - turns[place - 1])
            count, total, squares = count + 0.5, total + swing / 2, squares + swing * swing / 2
            longest = max(longest, swing)
        sums[row, 0], sums[row, 1], sums[row, 2], sums[row, 3] = count, total, squares, longest
