"""Sixteen doubles as one value, for loops that LLVM does not vectorise by itself.

LLVM splits the value over whatever registers the processor has: AVX-512, AVX2, SSE2 or NEON. Each lane
does plain IEEE arithmetic, never fused or reordered, so the results do not depend on that choice.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic as numba_intrinsic
from numba.extending import models, register_model

from workbench.topology.compilation import routine

LANES = 16

Lanes = Any
"""The type of LANES doubles. It exists only in compiled code."""

# An intrinsic's first parameter belongs to Numba and is not passed by callers, which confuses type checkers.
intrinsic: Callable[[Callable[..., Any]], Callable[..., Lanes]] = numba_intrinsic

_VECTOR = ir.VectorType(ir.DoubleType(), LANES)
_INT32 = ir.IntType(32)


def padded(count: int) -> int:
    """Round up to whole lanes."""
    return -(-count // LANES) * LANES


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Lanes")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: _LanesType) -> None:
        super().__init__(manager, numba_type, _VECTOR)


_lanes = _LanesType()


def _is_matrix(array: Any) -> bool:
    return isinstance(array, types.Array) and (array.dtype, array.ndim, array.layout) == (
        types.float64,
        2,
        "C",
    )


def _address(context: Any, builder: Any, array_type: Any, array: Any, row: Any, column: Any) -> Any:
    view = context.make_array(array_type)(context, builder, array)
    if context.enable_boundscheck:
        rows, columns = cgutils.unpack_tuple(builder, view.shape)
        for index, size in (
            (row, rows),
            (column, columns),
            (builder.add(column, column.type(LANES - 1)), columns),
        ):
            cgutils.do_boundscheck(context, builder, index, size)
    pointer = cgutils.get_item_pointer(context, builder, array_type, view, [row, column])
    return builder.bitcast(pointer, _VECTOR.as_pointer())


@intrinsic
def load(_typing: Any, matrix: Any, row: Any, column: Any) -> Any:
    """Return `matrix[row, column : column + LANES]`."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, matrix, *arguments), align=8)

    return (_lanes(matrix, types.intp, types.intp), emit) if _is_matrix(matrix) else None


@intrinsic
def store(_typing: Any, matrix: Any, row: Any, column: Any, lanes: Any) -> Any:
    """Set `matrix[row, column : column + LANES]`."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        builder.store(arguments[3], _address(context, builder, matrix, *arguments[:3]), align=8)

    return (types.void(matrix, types.intp, types.intp, _lanes), emit) if _is_matrix(matrix) else None


@intrinsic
def splat(_typing: Any, value: Any) -> Any:
    """Return the value in every lane."""

    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), arguments[0], _INT32(0))
        return builder.shuffle_vector(first, first, ir.VectorType(_INT32, LANES)(None))

    return _lanes(types.float64), emit


def _lanewise(operation: Callable[[Any, Any, Any], Any]) -> Any:
    def lanewise(_typing: Any, a: Any, b: Any) -> Any:
        return _lanes(_lanes, _lanes), lambda _context, builder, _signature, pair: operation(builder, *pair)

    return intrinsic(lanewise)


add = _lanewise(lambda builder, a, b: builder.fadd(a, b))
subtract = _lanewise(lambda builder, a, b: builder.fsub(a, b))
multiply = _lanewise(lambda builder, a, b: builder.fmul(a, b))
is_less = _lanewise(lambda builder, a, b: builder.uitofp(builder.fcmp_ordered("<", a, b), _VECTOR))


@routine
def squared_difference(a: Lanes, b: Lanes) -> Lanes:
    difference = subtract(a, b)
    return multiply(difference, difference)
