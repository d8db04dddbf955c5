"""Four float64 values that a kernel handles as one, with the four operations of arithmetic.

The compiler would use vectors by itself, but only after tests that cost more than a short row.
"""

from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core.cgutils import get_or_insert_function

from voronoi_gui.core.engine.vectors import (
    address,
    broadcast,
    define_arithmetic,
    operation,
    picked,
    vector_type,
)

QUAD = 4

_VECTOR = ir.VectorType(ir.DoubleType(), QUAD)
_QuadType = vector_type("_QuadType", __name__, _VECTOR)
_QUAD = _QuadType("quad")


define_arithmetic(_QUAD)


def _address(context: Any, builder: Any, signature: Any, values: Any, kind: Any) -> Any:
    pointee = context.get_value_type(kind)
    return address(context, builder, signature.args[0], values[0], values[1], pointee)


@operation
def spread(_: Any, value: Any) -> Any:
    """The value four times."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return broadcast(builder, values[0], QUAD)

    return _QUAD(types.float64), emit


@operation
def alike(_: Any, value: Any, like: Any) -> Any:
    """The value as a quad or a float, as `like` is."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return broadcast(builder, values[0], QUAD) if like == _QUAD else values[0]

    return like(types.float64, like), emit


@operation
def read(_: Any, row: Any, place: Any, like: Any) -> Any:
    """A quad or a float, as `like` is, from that place of a contiguous row."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values, like), align=8)

    return like(row, types.intp, like), emit


@operation
def write(_: Any, row: Any, place: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, signature, values, value), align=8)

    return types.void(row, types.intp, value), emit


@operation
def product_error(_: Any, a: Any, b: Any) -> Any:
    """Exactly what rounding takes off a·b, for quads or floats, by a fused multiply-add."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        kind, name = values[0].type, f"llvm.fma.v{QUAD}f64" if a == _QUAD else "llvm.fma.f64"
        fused = get_or_insert_function(builder.module, ir.FunctionType(kind, [kind] * 3), name)
        return builder.call(fused, [*values, builder.fneg(builder.fmul(*values))])

    return a(a, a), emit


@operation
def any_less(_: Any, a: Any, b: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        bits = builder.bitcast(builder.fcmp_ordered("<", *values), ir.IntType(QUAD))
        return builder.icmp_unsigned("!=", bits, bits.type(0))

    return types.boolean(_QUAD, _QUAD), emit


@operation
def product_of(_: Any, quad: Any) -> Any:
    """That of the four, four times. For flags, this is an "all" that needs no branch."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        pairs = builder.fmul(values[0], picked(builder, values[0], [1, 0, 3, 2]))
        return builder.fmul(pairs, picked(builder, pairs, [2, 3, 0, 1]))

    return _QUAD(_QUAD), emit


@operation
def summed(_: Any, quad: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        halves = builder.fadd(*(picked(builder, values[0], own) for own in ([0, 1], [2, 3])))
        return builder.fadd(*(builder.extract_element(halves, ir.IntType(32)(i)) for i in (0, 1)))

    return types.float64(_QUAD), emit
