"""Sixteen doubles as one value.

Each lane does plain IEEE arithmetic, never fused or reordered, so results do not depend on the processor.
"""

from typing import Any

from llvmlite import ir
from numba.core import types

from workbench.topology.compilation import routine
from workbench.topology.vectors import Vector, elementwise, intrinsic, loader, storer

LANES = 16

Lanes = Any
"""The type of LANES doubles. It exists only in compiled code."""

_LANES = Vector(types.float64, LANES)
_INT32 = ir.IntType(32)


def padded(count: int) -> int:
    """Round up to whole lanes."""
    return -(-count // LANES) * LANES


@intrinsic
def splat(_typing: Any, value: Any) -> Any:
    """Return the value in every lane."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(context.get_constant_null(_LANES), arguments[0], _INT32(0))
        return builder.shuffle_vector(first, first, ir.VectorType(_INT32, LANES)(None))

    return _LANES(types.float64), emit


def _one_where_less(builder: Any, a: Any, b: Any) -> Any:
    # Adding -0.0, unlike 0.0, changes nothing, so LLVM can turn a sum of these into masked additions.
    return builder.select(builder.fcmp_ordered("<", a, b), a.type([1.0] * LANES), a.type([-0.0] * LANES))


load, store = loader(_LANES), storer(_LANES)
add = elementwise(_LANES, ir.IRBuilder.fadd)
subtract = elementwise(_LANES, ir.IRBuilder.fsub)
multiply = elementwise(_LANES, ir.IRBuilder.fmul)
is_less = elementwise(_LANES, _one_where_less)


@routine
def squared_difference(a: Lanes, b: Lanes) -> Lanes:
    difference = subtract(a, b)
    return multiply(difference, difference)
