"""Four words of a bitset as one value. Bitsets are whole chunks long, so most clouds need only one."""

from typing import Any

from llvmlite import ir
from numba.core import types

from workbench.topology.vectors import Vector, elementwise, intrinsic, loader, storer

CHUNK = 4

Chunk = Any
"""The type of CHUNK words. It exists only in compiled code."""

_CHUNK = Vector(types.uint64, CHUNK)


def words_for(points: int) -> int:
    """Return the length of a bitset of this many points."""
    return -(-points // (64 * CHUNK)) * CHUNK


load, store = loader(_CHUNK), storer(_CHUNK)
both = elementwise(_CHUNK, ir.IRBuilder.and_)
either = elementwise(_CHUNK, ir.IRBuilder.or_)
only_one = elementwise(_CHUNK, ir.IRBuilder.xor)


@intrinsic
def empty_chunk(_typing: Any) -> Any:
    return _CHUNK(), lambda context, *_: context.get_constant_null(_CHUNK)


@intrinsic
def is_empty(_typing: Any, chunk: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        occupied = builder.icmp_unsigned("!=", arguments[0], context.get_constant_null(_CHUNK))
        flags = builder.bitcast(occupied, ir.IntType(CHUNK))
        return builder.icmp_unsigned("==", flags, flags.type(0))

    return types.boolean(_CHUNK), emit


@intrinsic
def word_of(_typing: Any, chunk: Any, index: Any) -> Any:
    return types.uint64(
        _CHUNK, types.intp
    ), lambda _context, builder, _signature, pair: builder.extract_element(*pair)
