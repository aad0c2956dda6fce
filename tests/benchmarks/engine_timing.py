"""Timing rivals fairly on a machine that has other work."""

import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Input = TypeVar("Input")

_PATIENCE_S = 1.0


def best_times(
    rivals: Mapping[str, Callable[[Input], Any]], inputs: Sequence[Input], rounds: int = 5
) -> tuple[dict[str, NDArray[np.float64]], dict[str, list[Any]]]:
    """Return each rival's best seconds on each input, and its results. Long runs are repeated less often.

    The rivals take turns, so that a change of load falls on all. A round goes through every input before any
    comes again, because a processor can learn the branches of a small input by heart.
    """
    seconds = {name: np.full(len(inputs), np.inf) for name in rivals}
    results: dict[str, list[Any]] = {name: [None] * len(inputs) for name in rivals}
    for run in rivals.values():
        run(inputs[0])  # imports and compiles
    for done in range(rounds):
        for name, run in rivals.items():
            for index, given in enumerate(inputs):
                if done == 0 or done * seconds[name][index] < _PATIENCE_S:
                    started = time.perf_counter()
                    result = run(given)
                    seconds[name][index] = min(seconds[name][index], time.perf_counter() - started)
                    results[name][index] = result
    return seconds, results
