"""Compiling the aligner's loops. Unlike the topology engine's, they allocate, and may round freely."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    compiled = njit(nogil=True, fastmath=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # No folder may be writable.
        compiled.enable_caching()
    return cast(Function, compiled)
