"""Asking ahead for a row that a kernel will read out of order."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core.cgutils import get_or_insert_function
from numba.extending import intrinsic

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.engine.compiled import inlined


def _prefetch(_: Any, row: Any, place: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> None:
        address = builder.gep(context.make_array(row)(context, builder, values[0]).data, values[1:])
        address, flag = builder.bitcast(address, ir.IntType(8).as_pointer()), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [address.type, flag, flag, flag])
        fetch = get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(fetch, [address, flag(0), flag(3), flag(1)])  # data to read, and to keep near

    return types.void(row, types.intp), emit


_prefetch_at = cast(Callable[[Floats, int], None], intrinsic(_prefetch))


@inlined
def prefetch(row: Floats) -> None:
    """Start to fetch a row that is needed soon. The processor follows a long one by itself."""
    for place in range(0, min(len(row) + 7, 64), 8):
        _prefetch_at(row, place)
