"""Vector operations on a panel of sixteen centres, in the manner of `lanes.py`."""

from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core.cgutils import get_or_insert_function

from voronoi_gui.core.engine.vectors import address, broadcast, operation, picked, vector_type

PANEL = 16

_INT = ir.IntType(32)
_INTS, _SINGLES = ir.VectorType(_INT, PANEL), ir.VectorType(ir.FloatType(), PANEL)
_SumsType = vector_type("_SumsType", __name__, _INTS)
_SUMS = _SumsType("panel sums")
_ROW, _PAIRS = types.float32[::1], types.int32[::1]


def _address(context: Any, builder: Any, row: Any, kind: Any = _ROW) -> Any:
    return address(context, builder, kind, row, pointee=_SINGLES if kind is _ROW else _INTS)


def _load(context: Any, builder: Any, row: Any, kind: Any = _ROW) -> Any:
    return builder.load(_address(context, builder, row, kind), align=4)


def _filled(builder: Any, value: Any) -> Any:
    return broadcast(builder, value, PANEL)


def _least(builder: Any, vector: Any) -> Any:
    kind = ir.FunctionType(ir.FloatType(), [_SINGLES])
    least = get_or_insert_function(builder.module, kind, f"llvm.vector.reduce.fmin.v{PANEL}f32")
    return builder.call(least, [vector], fastmath=["nnan", "nsz"])


@operation
def sums_from(_: Any, start: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return _filled(builder, values[0])

    return _SUMS(types.int32), emit


@operation
def plus_products(_: Any, sums: Any, pairs: Any, pair: Any) -> Any:
    """Each sum plus the dot product of its pair of int16 with one more pair. On x86 the products
    are one instruction, which does twice the work of a float32 multiplication."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        narrow, wide = (ir.VectorType(ir.IntType(bits), 2 * PANEL) for bits in (16, 32))
        both = _load(context, builder, values[1], _PAIRS), _filled(builder, values[2])
        products = builder.mul(*(builder.sext(builder.bitcast(own, narrow), wide) for own in both))
        halves = (picked(builder, products, [*range(first, 2 * PANEL, 2)]) for first in (0, 1))
        return builder.add(values[0], builder.add(*halves))

    return _SUMS(_SUMS, _PAIRS, types.int32), emit


@operation
def store_squares(
    _: Any, row: Any, sums: Any, offsets: Any, slopes: Any, offset: Any, slope: Any
) -> Any:
    """Fill the row with offsets + offset − sums · slopes · slope, and return its least."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        offsets, slopes = (_load(context, builder, own) for own in values[2:4])
        offset, slope = (_filled(builder, own) for own in values[4:])
        products = builder.fmul(builder.sitofp(values[1], _SINGLES), slopes)
        products = builder.fmul(products, slope, flags=["contract"])
        squares = builder.fsub(builder.fadd(offsets, offset), products, flags=["contract"])
        builder.store(squares, _address(context, builder, values[0]), align=4)
        return _least(builder, squares)

    return types.float32(_ROW, _SUMS, _ROW, _ROW, types.float32, types.float32), emit


@operation
def lanes_within(_: Any, row: Any, limit: Any) -> Any:
    """A bit for each of the row's first sixteen values that is at most the limit, or its own."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        limits = _load(context, builder, values[1]) if each else _filled(builder, values[1])
        within = builder.fcmp_ordered("<=", _load(context, builder, values[0]), limits)
        return builder.zext(builder.bitcast(within, ir.IntType(PANEL)), ir.IntType(64))

    each = isinstance(limit, types.Array)
    return types.int64(_ROW, _ROW if each else types.float32), emit


@operation
def least_above(_: Any, row: Any, limit: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        own = _load(context, builder, values[0])
        above = builder.fcmp_ordered(">", own, _filled(builder, values[1]))
        return _least(builder, builder.select(above, own, _SINGLES([float("inf")] * PANEL)))

    return types.float32(_ROW, types.float32), emit
