"""How the engine's functions are compiled and cached.

Kernels allocate nothing: their callers hand them every array. That lets Numba leave out reference
counting, and keeps compilation short.
"""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])

# Casts, for use in compiled code. An unsigned index spares Numba the test for counting from the end.
unsigned: Callable[[Any], Any] = np.uint64
signed: Callable[[Any], Any] = np.int64

_COMMON: dict[str, Any] = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}
_KERNEL: dict[str, Any] = _COMMON | {"cache": True, "nogil": True}
_ROUTINE: dict[str, Any] = _COMMON | {"forceinline": True, "no_cpython_wrapper": True}


def source_digest(folder: Path) -> str:
    """Return a short hash of the Python files in and below a folder."""
    sources = b"".join(path.read_bytes() for path in sorted(folder.rglob("*.py")))
    return hashlib.sha256(sources).hexdigest()[:12]


_DIGEST = source_digest(Path(__file__).parent)


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL and is cached on disk."""
    # Numba watches only the kernel's own file, but names the cache after the kernel: with the
    # digest in that name, a change to a routine in another file cannot leave stale code behind.
    function.__qualname__ += f"_{_DIGEST}"
    return cast(Function, njit(**_KERNEL)(function))


def routine(function: Function) -> Function:
    """Compile a function that only kernels and other routines call, into its callers."""
    return cast(Function, njit(**_ROUTINE)(function))
