"""Four float64 values that a kernel handles as one, with +, − and ·.

The compiler would use vectors by itself, but only after tests that cost more than a short row.
"""

import operator
from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core.cgutils import get_or_insert_function
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

QUAD = 4

_VECTOR = ir.VectorType(ir.DoubleType(), QUAD)
_QuadType = type("_QuadType", (types.Type,), {"__module__": __name__})
register_model(_QuadType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))
_QUAD = _QuadType("quad")

_operation = cast(Callable[[Callable[..., Any]], Callable[..., Any]], intrinsic)


def _define(symbol: Callable[[Any, Any], Any], instruction: str) -> None:
    type_callable(symbol)(lambda _: lambda a, b: _QUAD if a == b == _QUAD else None)
    lower_builtin(symbol, _QuadType, _QuadType)(
        lambda context, builder, _, values: getattr(builder, instruction)(*values)
    )


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")


def _address(context: Any, builder: Any, signature: Any, values: Any, kind: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, values[0]).data
    return builder.bitcast(
        builder.gep(data, [values[1]]), context.get_value_type(kind).as_pointer()
    )


@_operation
def spread(_: Any, value: Any) -> Any:
    """The value four times."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), values[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), QUAD)(None))

    return _QUAD(types.float64), emit


@_operation
def read(_: Any, row: Any, place: Any, like: Any) -> Any:
    """A quad or a float, as `like` is, from that place of a contiguous row."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values, like), align=8)

    return like(row, types.intp, like), emit


@_operation
def write(_: Any, row: Any, place: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, signature, values, value), align=8)

    return types.void(row, types.intp, value), emit


@_operation
def product_error(_: Any, a: Any, b: Any) -> Any:
    """Exactly what rounding takes off a·b, for quads or floats, by a fused multiply-add."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        kind, name = values[0].type, f"llvm.fma.v{QUAD}f64" if a == _QUAD else "llvm.fma.f64"
        fused = get_or_insert_function(builder.module, ir.FunctionType(kind, [kind] * 3), name)
        return builder.call(fused, [*values, builder.fneg(builder.fmul(*values))])

    return a(a, a), emit
