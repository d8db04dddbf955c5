"""What it takes to give kernels an operation in LLVM's own terms, mostly on vector registers.

An operation returns its signature and the code to emit. Kernels call it without its first argument.
"""

import operator
from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from voronoi_gui.core.engine.compiled import inlined

operation = cast(Callable[..., Callable[..., Any]], intrinsic)

WORD = 64  # bits

_INT = ir.IntType(32)


def vector_type(name: str, module: str, vector: Any) -> Any:
    """numba's type for a vector. The cache looks its class up, so bind that to `name` too."""
    kind = type(name, (types.Type,), {"__module__": module})
    register_model(kind)(lambda manager, own: models.PrimitiveModel(manager, own, vector))
    return kind


def define_arithmetic(vector: Any) -> None:
    """Let kernels add, subtract, multiply and divide vectors of that type."""

    def define(symbol: Callable[[Any, Any], Any], instruction: str) -> None:
        type_callable(symbol)(lambda _: lambda a, b: vector if a == b == vector else None)
        lower_builtin(symbol, type(vector), type(vector))(
            lambda context, builder, _, values: getattr(builder, instruction)(*values)
        )

    define(operator.add, "fadd")
    define(operator.sub, "fsub")
    define(operator.mul, "fmul")
    define(operator.truediv, "fdiv")


def address(
    context: Any, builder: Any, kind: Any, row: Any, place: Any = None, pointee: Any = None
) -> Any:
    """That of a place in a contiguous row of some kind, or of its start."""
    data = context.make_array(kind)(context, builder, row).data
    data = data if place is None else builder.gep(data, [place])
    return data if pointee is None else builder.bitcast(data, pointee.as_pointer())


def picked(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INT, len(lanes))(lanes))


def broadcast(builder: Any, value: Any, width: int) -> Any:
    first = builder.insert_element(ir.VectorType(value.type, width)(None), value, _INT(0))
    return picked(builder, first, [0] * width)


@operation
def onward(_: Any, row: Any, place: Any) -> Any:
    """For a vector to start at: row[place:], without the tests of a slice, or its length."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        view = context.make_array(row)(context, builder, values[0])
        view.data = builder.gep(view.data, [values[1]])
        return view._getvalue()

    return row(row, types.intp), emit


@operation
def plus_product(_: Any, total: Any, a: Any, b: Any) -> Any:
    """total + a·b for floats or vectors of one type, rounded once if the processor can."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        fused = ["contract"]
        return builder.fadd(values[0], builder.fmul(*values[1:], flags=fused), flags=fused)

    return total(total, total, total), emit


@operation
def lowest_bit(_: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.cttz(values[0], ir.IntType(1)(0))

    return types.int64(types.int64), emit


@operation
def count_bits(_: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.ctpop(values[0])

    return types.int64(types.int64), emit


@operation
def differing(_: Any, these: Any, those: Any) -> Any:
    """A bit for each of the first values of two rows of int32, set where they differ."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        kind = ir.VectorType(_INT, WORD)
        places = (address(context, builder, row, own, pointee=kind) for own in values)
        unequal = builder.icmp_signed("!=", *(builder.load(own, align=4) for own in places))
        return builder.bitcast(unequal, ir.IntType(WORD))

    row = types.int32[::1]
    return types.int64(row, row), emit


@operation
def following(_: Any, place: Any) -> Any:
    """place + 1, hidden from the compiler, lest it unroll a loop that needs every register."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        kind = values[0].type
        after = builder.add(values[0], kind(1))
        return builder.asm(ir.FunctionType(kind, [kind]), "", "=r,0", [after], side_effect=False)

    return place(place), emit


@operation
def where_less(_: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
    """`then` in the lanes where a < b, and `otherwise` in the rest."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.select(builder.fcmp_ordered("<", *values[:2]), *values[2:])

    return a(a, a, a, a), emit


@inlined
def lesser(a: Any, b: Any) -> Any:
    return where_less(a, b, a, b)


@inlined
def greater(a: Any, b: Any) -> Any:
    return where_less(b, a, a, b)
