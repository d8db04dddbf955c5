"""Sixty-four float32 values that a kernel handles as one, in vector registers.

A loop over an array would keep its running values in memory, which is several times slower.
LLVM cuts the lanes to whatever width the processor has. Each operation below gives its signature
and the code to emit; kernels call it without the first argument.
"""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core.cgutils import get_or_insert_function
from numba.extending import intrinsic, models, register_model

from voronoi_gui.core.engine.compiled import inlined

WIDTH = 64

_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_LanesType = type("_LanesType", (types.Type,), {"__module__": __name__})
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))
_LANES = _LanesType("lanes")
_ROW = types.float32[::1]

_operation = cast(Callable[[Callable[..., Any]], Callable[..., Any]], intrinsic)


def _address(context: Any, builder: Any, row: Any) -> Any:
    data = context.make_array(_ROW)(context, builder, row).data
    return builder.bitcast(data, _VECTOR.as_pointer())


@_operation
def load(_: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, values[0]), align=4)

    return _LANES(_ROW), emit


@_operation
def store(_: Any, row: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> None:
        builder.store(values[1], _address(context, builder, values[0]), align=4)

    return types.void(_ROW, _LANES), emit


@_operation
def filled(_: Any, value: Any) -> Any:
    """The value in every lane."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), values[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), WIDTH)(None))

    return _LANES(types.float32), emit


@_operation
def plus_squared_gap(_: Any, total: Any, a: Any, b: Any) -> Any:
    """total + (a − b)²."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        gap, fused = builder.fsub(values[2], values[1]), ["contract"]
        return builder.fadd(values[0], builder.fmul(gap, gap, flags=fused), flags=fused)

    return _LANES(_LANES, _LANES, _LANES), emit


@_operation
def shortened(_: Any, squares: Any, share: Any, length: Any) -> Any:
    """(share · √squares − length)², or 0 where that distance is not above 0."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        kind, zero = ir.FunctionType(_VECTOR, [_VECTOR]), _VECTOR(None)
        root = get_or_insert_function(builder.module, kind, f"llvm.sqrt.v{WIDTH}f32")
        rest = builder.fsub(builder.fmul(builder.call(root, values[:1]), values[1]), values[2])
        return builder.select(builder.fcmp_ordered(">", rest, zero), builder.fmul(rest, rest), zero)

    return _LANES(_LANES, _LANES, _LANES), emit


@_operation
def if_less(_: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
    """`then` in the lanes where a < b, and `otherwise` in the rest."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.select(builder.fcmp_ordered("<", *values[:2]), *values[2:])

    return _LANES(_LANES, _LANES, _LANES, _LANES), emit


@inlined
def ranked(least: Any, runner_up: Any, best: Any, values: Any, number: int) -> tuple[Any, Any, Any]:
    """The two least values so far and the number of the first, after some more."""
    loser = if_less(least, values, values, least)
    runner_up = if_less(loser, runner_up, loser, runner_up)
    best = if_less(values, least, filled(float(number)), best)
    return if_less(values, least, values, least), runner_up, best
