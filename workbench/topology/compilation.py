"""How the engine's functions are compiled and cached.

Kernels allocate nothing: their callers hand them every array. That lets Numba drop reference
counting, which otherwise costs more than the sweep's own work, and keeps compilation short.
"""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}


def source_digest(folder: Path) -> str:
    """Return a short hash of the Python files in a folder."""
    sources = b"".join(path.read_bytes() for path in sorted(folder.glob("*.py")))
    return hashlib.sha256(sources).hexdigest()[:12]


_DIGEST = source_digest(Path(__file__).parent)


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL and is cached on disk."""
    # Numba watches only the kernel's own file, but names the cache after the kernel: with the
    # digest in that name, a change to a routine in another file cannot leave stale code behind.
    function.__qualname__ += f"_{_DIGEST}"
    return njit(cache=True, nogil=True, **_OPTIONS)(function)


def routine(function: Function) -> Function:
    """Compile a function that only kernels and other routines call, into its callers."""
    return njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function)
