"""How the engine's functions are compiled and cached.

Kernels allocate nothing: their callers hand them every array. That lets Numba leave out reference
counting, and keeps compilation short.
"""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numba import config, njit

Function = TypeVar("Function", bound=Callable[..., Any])

# Casts, for use in compiled code. An unsigned index spares Numba the test for counting from the end.
unsigned: Callable[[Any], Any] = np.uint64
signed: Callable[[Any], Any] = np.int64

_COMMON: dict[str, Any] = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}
_KERNEL: dict[str, Any] = _COMMON | {"nogil": True}
_ROUTINE: dict[str, Any] = _COMMON | {"forceinline": True, "no_cpython_wrapper": True}


def source_digest(folder: Path) -> str:
    """Return a short hash of the Python files in and below a folder."""
    sources = b"".join(path.read_bytes() for path in sorted(folder.rglob("*.py")))
    return hashlib.sha256(sources).hexdigest()[:12]


# Numba watches only a kernel's own file, and would serve unchecked code to a run that asks for bounds checks.
# But it names the cache after the kernel, so this ending on that name keeps every version apart.
_VERSION = source_digest(Path(__file__).parent) + ("_checked" if vars(config)["BOUNDSCHECK"] else "")


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL and is cached on disk."""
    function.__qualname__ += f"_{_VERSION}"
    compiled = njit(**_KERNEL)(function)
    with suppress(RuntimeError):  # with no writable folder at all, `cache=True` would fail the import
        compiled.enable_caching()
    return cast(Function, compiled)


def routine(function: Function) -> Function:
    """Compile a function that only kernels and other routines call, into its callers."""
    return cast(Function, njit(**_ROUTINE)(function))
