"""The processors that kernels are compiled for in advance."""

import platform

FOLDER_VARIABLE = "PHONOTOPE_KERNELS"

LEVELS = {"x86-64-v4": "X86_V4", "x86-64-v3": "X86_V3", "x86-64-v2": "X86_V2"}
"""LLVM's and NumPy's names for AVX-512, AVX2 and the least that NumPy runs on."""


def best_level() -> str:
    """The fastest of the shipped kernels that this processor can run."""
    if platform.machine() == "arm64":
        return "apple-m1"
    import numpy as np

    extensions = np.show_config("dicts")["SIMD Extensions"]
    offered = {*extensions["baseline"], *extensions.get("found", ())}
    return next(level for level, feature in LEVELS.items() if feature in offered)
