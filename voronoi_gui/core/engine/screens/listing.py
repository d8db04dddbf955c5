"""Which points of a batch are within their limits, found without a branch."""

from typing import Any

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numpy.typing import NDArray

from voronoi_gui.core.engine.compiled import inlined
from voronoi_gui.core.engine.screens.directions import Singles
from voronoi_gui.core.engine.screens.doubts import BATCH
from voronoi_gui.core.engine.vectors import address, broadcast, operation

Listed = NDArray[np.uint8]

_EIGHT = 8
_BYTE = ir.IntType(8)
_BYTES, _SINGLES = ir.VectorType(_BYTE, _EIGHT), ir.VectorType(ir.FloatType(), _EIGHT)
# For each byte, the places of its set bits and then those of the others.
_PLACES = bytes(
    place for byte in range(256) for place in sorted(range(8), key=lambda bit: ~byte >> bit & 1)
)


def room_for_list() -> Listed:
    return np.empty(BATCH + _EIGHT, np.uint8)


@inlined
def list_within(values: Singles, limits: Singles, listed: Listed) -> int:
    """List the places where the value is at most the limit, and count them."""
    count = 0
    for first in range(0, BATCH, _EIGHT):
        count += _list_eight(values, limits, first, listed, count)
    return count


@operation
def _list_eight(_: Any, values: Any, limits: Any, first: Any, listed: Any, count: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        both = (
            builder.load(address(context, builder, kind, row, given[2], _SINGLES), align=4)
            for kind, row in zip(signature.args[:2], given[:2], strict=True)
        )
        bits = builder.bitcast(builder.fcmp_ordered("<=", *both), _BYTE)
        bits = builder.zext(bits, given[2].type)
        table = context.insert_const_bytes(builder.module, _PLACES, "places of bits")
        places = builder.gep(builder.bitcast(table, _BYTES.as_pointer()), [bits])
        start = broadcast(builder, builder.trunc(given[2], _BYTE), _EIGHT)
        end = address(context, builder, listed, given[3], given[4], _BYTES)
        builder.store(builder.add(builder.load(places, align=1), start), end, align=1)
        return builder.ctpop(bits)

    return types.intp(values, limits, types.intp, listed, types.intp), emit
