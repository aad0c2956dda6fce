"""Several numbers as one value in compiled code, for loops that LLVM does not vectorise well by itself.

LLVM splits such a value over whatever registers the processor has: AVX-512, AVX2, SSE2 or NEON.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic as numba_intrinsic
from numba.extending import models, register_model

Intrinsic = Callable[..., Any]

# An intrinsic's first parameter belongs to Numba and is not passed by callers, which confuses type checkers.
intrinsic: Callable[[Callable[..., Any]], Intrinsic] = numba_intrinsic


class Vector(types.Type):
    """Numba's type for `width` numbers of the type `element`."""

    def __init__(self, element: types.Type, width: int) -> None:
        self.element, self.width = element, width
        super().__init__(name=f"Vector({element}, {width})")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        element = manager.lookup(vector.element).get_value_type()
        super().__init__(manager, vector, ir.VectorType(element, vector.width))


def loader(vector: Vector) -> Intrinsic:
    """Make the function that returns `matrix[row, column : column + width]`."""

    def load(_typing: Any, matrix: Any, row: Any, column: Any) -> Any:
        def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return builder.load(_address(context, builder, vector, matrix, arguments), align=8)

        return (vector(matrix, types.intp, types.intp), emit) if _holds(matrix, vector) else None

    return intrinsic(load)


def storer(vector: Vector) -> Intrinsic:
    """Make the function that sets `matrix[row, column : column + width]`."""

    def store(_typing: Any, matrix: Any, row: Any, column: Any, value: Any) -> Any:
        def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
            builder.store(arguments[3], _address(context, builder, vector, matrix, arguments), align=8)

        return (types.void(matrix, types.intp, types.intp, vector), emit) if _holds(matrix, vector) else None

    return intrinsic(store)


def elementwise(vector: Vector, operation: Callable[[Any, Any, Any], Any]) -> Intrinsic:
    """Make a function of two vectors from one that emits its code, given the builder and both operands."""

    def apply(_typing: Any, a: Any, b: Any) -> Any:
        return vector(vector, vector), lambda _context, builder, _signature, pair: operation(builder, *pair)

    return intrinsic(apply)


def _holds(matrix: Any, vector: Vector) -> bool:
    return isinstance(matrix, types.Array) and (matrix.dtype, matrix.ndim, matrix.layout) == (
        vector.element,
        2,
        "C",
    )


def _address(context: Any, builder: Any, vector: Vector, matrix: Any, arguments: Any) -> Any:
    array, row, column = arguments[:3]
    view = context.make_array(matrix)(context, builder, array)
    if context.enable_boundscheck:
        rows, columns = cgutils.unpack_tuple(builder, view.shape)
        last = builder.add(column, column.type(vector.width - 1))
        for index, size in ((row, rows), (column, columns), (last, columns)):
            cgutils.do_boundscheck(context, builder, index, size)
    pointer = cgutils.get_item_pointer(context, builder, matrix, view, [row, column])
    return builder.bitcast(pointer, context.get_value_type(vector).as_pointer())
