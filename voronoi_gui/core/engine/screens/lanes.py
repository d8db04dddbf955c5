"""Thirty-two float32 values that a kernel handles as one, in vector registers.

A loop over an array would keep its running values in memory, which is several times slower.
LLVM cuts the lanes to whatever width the processor has.
"""

from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core.cgutils import get_or_insert_function

from voronoi_gui.core.engine.compiled import inlined
from voronoi_gui.core.engine.vectors import (
    address,
    broadcast,
    define_arithmetic,
    operation,
    vector_type,
)

WIDTH = 32

_VECTOR, _BITS = ir.VectorType(ir.FloatType(), WIDTH), ir.VectorType(ir.IntType(32), WIDTH)
_LanesType = vector_type("_LanesType", __name__, _VECTOR)
_LANES = _LanesType("lanes")
_ROW = types.float32[::1]

define_arithmetic(_LANES)


def _address(context: Any, builder: Any, row: Any) -> Any:
    return address(context, builder, _ROW, row, pointee=_VECTOR)


@operation
def load(_: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, values[0]), align=4)

    return _LANES(_ROW), emit


@operation
def store(_: Any, row: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> None:
        builder.store(values[1], _address(context, builder, values[0]), align=4)

    return types.void(_ROW, _LANES), emit


@operation
def filled(_: Any, value: Any) -> Any:
    """The value in every lane."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return broadcast(builder, values[0], WIDTH)

    return _LANES(types.float32), emit


@operation
def plus_squared_gap(_: Any, total: Any, a: Any, b: Any) -> Any:
    """total + (a − b)²."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        gap, fused = builder.fsub(values[2], values[1]), ["contract"]
        return builder.fadd(values[0], builder.fmul(gap, gap, flags=fused), flags=fused)

    return _LANES(_LANES, _LANES, _LANES), emit


@operation
def roots(_: Any, squares: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        kind, name = ir.FunctionType(_VECTOR, [_VECTOR]), f"llvm.sqrt.v{WIDTH}f32"
        return builder.call(get_or_insert_function(builder.module, kind, name), values)

    return _LANES(_LANES), emit


@operation
def numbered(_: Any, squares: Any, number: Any, bits: Any) -> Any:
    """The squares with a number in place of those last `bits`."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        number, bits = (broadcast(builder, own, WIDTH) for own in values[1:])
        rest = builder.and_(builder.bitcast(values[0], _BITS), builder.not_(bits))
        return builder.bitcast(builder.or_(rest, number), _VECTOR)

    return _LANES(_LANES, types.int32, types.int32), emit


@operation
def store_numbers(_: Any, row: Any, squares: Any, bits: Any, a: Any, b: Any) -> Any:
    """Fill a row of int32 with the numbers of the squares where a < b, and with −1 elsewhere. Says
    whether there is any −1."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        numbers = builder.and_(
            builder.bitcast(values[1], _BITS), broadcast(builder, values[2], WIDTH)
        )
        fails = builder.fcmp_unordered(">=", *values[3:])
        place = address(context, builder, row, values[0], pointee=_BITS)
        builder.store(builder.or_(numbers, builder.sext(fails, _BITS)), place, align=4)
        word = ir.IntType(WIDTH)
        return builder.icmp_unsigned("!=", builder.bitcast(fails, word), word(0))

    return types.boolean(row, _LANES, types.int32, _LANES, _LANES), emit


@operation
def in_order(_: Any, a: Any, b: Any) -> Any:
    """The lesser and the greater of squares, by their bits. Not a number is the greatest."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        a, b = (builder.bitcast(own, _BITS) for own in values)
        less = builder.icmp_unsigned("<", a, b)
        both = (builder.select(less, *pair) for pair in ((a, b), (b, a)))
        pair = [builder.bitcast(own, _VECTOR) for own in both]
        return context.make_tuple(builder, signature.return_type, pair)

    return types.UniTuple(_LANES, 2)(_LANES, _LANES), emit


@inlined
def ranked(least: Any, runner_up: Any, values: Any) -> tuple[Any, Any]:
    """The two least squares so far, after some more."""
    least, loser = in_order(least, values)
    return least, in_order(runner_up, loser)[0]
