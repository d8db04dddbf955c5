"""Asking ahead for a row that a kernel will read out of order."""

from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core.cgutils import get_or_insert_function
from numpy.typing import NDArray

from voronoi_gui.core.engine.compiled import inlined
from voronoi_gui.core.engine.vectors import address, operation


@operation
def _prefetch_at(_: Any, row: Any, place: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> None:
        byte = address(context, builder, row, values[0], values[1], ir.IntType(8))
        flag = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [byte.type, flag, flag, flag])
        fetch = get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(fetch, [byte, flag(0), flag(3), flag(1)])  # data to read, and to keep near

    return types.void(row, types.intp), emit


@inlined
def prefetch(row: NDArray[Any]) -> None:
    """Start to fetch a row that is needed soon. The processor follows a long one by itself."""
    for place in range(0, min(len(row) + 7, 64), 8):
        _prefetch_at(row, place)
