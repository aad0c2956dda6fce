"""The memory that one call takes, measured by Linux in a fresh process, so that C++ and NumPy count alike."""

import ctypes
import multiprocessing
import re
import sys
from pathlib import Path

from tests.benchmarks.engine_peers import ENGINES, Matrix


def peak_megabytes(engine: str, distances: Matrix) -> float:
    """Return how far the call raises resident memory, or NaN where the system cannot tell."""
    if sys.platform != "linux":
        return float("nan")
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(_measure, (engine, distances))


def _measure(engine: str, distances: Matrix) -> float:
    ENGINES[engine](distances[:12, :12].copy())  # loads the code
    # Freed pages that are still resident would hide what the call takes.
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
    Path("/proc/self/clear_refs").write_text("5")  # resets the high-water mark
    before = _kibibytes("VmRSS")
    ENGINES[engine](distances)
    return max(_kibibytes("VmHWM") - before, 0) * 1024 / 1e6


def _kibibytes(field: str) -> int:
    return int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0])
