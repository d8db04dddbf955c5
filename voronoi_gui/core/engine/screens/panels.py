"""Vector operations on a panel of sixteen centres, in the manner of `lanes.py`.

A panel of few centres is folded: each has two or four lanes, for as many pairs of columns.
"""

from functools import reduce
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core.cgutils import get_or_insert_function

from voronoi_gui.core.engine.compiled import inlined
from voronoi_gui.core.engine.vectors import address, broadcast, operation, picked, vector_type

PANEL = 16
MOST_FOLDS = 4

_INT = ir.IntType(32)
_INTS, _SINGLES = ir.VectorType(_INT, PANEL), ir.VectorType(ir.FloatType(), PANEL)
_SumsType = vector_type("_SumsType", __name__, _INTS)
_SUMS = _SumsType("panel sums")
_SquaresType = vector_type("_SquaresType", __name__, _SINGLES)
_SQUARES = _SquaresType("panel squares")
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
def _sums_from(_: Any, start: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return _filled(builder, values[0])

    return _SUMS(types.int32), emit


@inlined
def folds_of(centres: int) -> int:
    return MOST_FOLDS if MOST_FOLDS * centres <= PANEL else 2 if 2 * centres <= PANEL else 1


@operation(prefer_literal=True)
def _plus_products(_: Any, sums: Any, pairs: Any, row: Any, place: Any, folds: Any) -> Any:
    """Each sum plus the dot product of its pair of int16 with one from that place of the row on.
    On x86 the products are one instruction, which does twice the work of one for float32."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        narrow, wide = (ir.VectorType(ir.IntType(bits), 2 * PANEL) for bits in (16, 32))
        count = folds.literal_value
        some = address(context, builder, _PAIRS, values[2], values[3], ir.VectorType(_INT, count))
        repeated = picked(builder, builder.load(some, align=4), [*range(count)] * (PANEL // count))
        both = _load(context, builder, values[1], _PAIRS), repeated
        products = builder.mul(*(builder.sext(builder.bitcast(own, narrow), wide) for own in both))
        halves = (picked(builder, products, [*range(first, 2 * PANEL, 2)]) for first in (0, 1))
        return builder.add(values[0], builder.add(*halves))

    return _SUMS(_SUMS, _PAIRS, _PAIRS, types.intp, folds), emit


@operation(prefer_literal=True)
def _unfolded(_: Any, sums: Any, folds: Any) -> Any:
    """Each centre's total in the lane of its number."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        count = folds.literal_value
        lanes = ([*range(first, PANEL, count)] * count for first in range(count))
        return reduce(builder.add, (picked(builder, values[0], own) for own in lanes))

    return _SUMS(_SUMS, folds), emit


@inlined
def dot_products(panel: Any, rows: tuple[Any, ...], margin: int, folds: int) -> tuple[Any, ...]:
    """Those of four rows with each centre, plus a margin that the folds divide. It reads a little
    past the end of a row, where the panel must have zeros."""
    a, b, c, d = rows
    of_a = of_b = of_c = of_d = _sums_from(margin // folds)
    for step in range(-(-len(panel) // folds)):
        of_a = _plus_products(of_a, panel[step], a, step * folds, folds)
        of_b = _plus_products(of_b, panel[step], b, step * folds, folds)
        of_c = _plus_products(of_c, panel[step], c, step * folds, folds)
        of_d = _plus_products(of_d, panel[step], d, step * folds, folds)
    return (
        _unfolded(of_a, folds), _unfolded(of_b, folds),
        _unfolded(of_c, folds), _unfolded(of_d, folds),
    )  # fmt: skip


@operation
def store_squares(
    _: Any, row: Any, sums: Any, offsets: Any, slopes: Any, offset: Any, slope: Any
) -> Any:
    """Fill the row with offsets + offset − sums · slopes · slope, and return that."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        offsets, slopes = (_load(context, builder, own) for own in values[2:4])
        offset, slope = (_filled(builder, own) for own in values[4:])
        products = builder.fmul(builder.sitofp(values[1], _SINGLES), slopes)
        products = builder.fmul(products, slope, flags=["contract"])
        squares = builder.fsub(builder.fadd(offsets, offset), products, flags=["contract"])
        builder.store(squares, _address(context, builder, values[0]), align=4)
        return squares

    return _SQUARES(_ROW, _SUMS, _ROW, _ROW, types.float32, types.float32), emit


@operation
def least_distances(_: Any, a: Any, b: Any, c: Any, d: Any) -> Any:
    """The root of the least square of each, or 0. Taken together, they share their shuffles."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        def lesser(this: Any, that: Any, lanes: list[int], gap: int) -> Any:
            kind = ir.VectorType(_INT, len(lanes))
            one, other = (
                builder.shuffle_vector(this, that, kind([lane + shift for lane in lanes]))
                for shift in (0, gap)
            )
            return builder.select(builder.fcmp_ordered("<", one, other), one, other)

        a, b, c, d = (lesser(own, own, [*range(8)], 8) for own in values)
        ab, cd = (lesser(*pair, [0, 8, 1, 9, 4, 12, 5, 13], 2) for pair in ((a, b), (c, d)))
        both = lesser(ab, cd, [0, 1, 8, 9, 4, 5, 12, 13], 2)
        least = lesser(both, both, [*range(4)], 4)
        zero = least.type(None)
        least = builder.select(builder.fcmp_ordered(">", least, zero), least, zero)
        kind = ir.FunctionType(least.type, [least.type])
        roots = builder.call(
            get_or_insert_function(builder.module, kind, "llvm.sqrt.v4f32"), [least]
        )
        each = [builder.extract_element(roots, _INT(lane)) for lane in range(4)]
        return context.make_tuple(builder, signature.return_type, each)

    return types.UniTuple(types.float32, 4)(*[_SQUARES] * 4), emit


@operation
def lanes_within(_: Any, row: Any, limit: Any) -> Any:
    """A bit for each of the row's first sixteen values that is at most the limit."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        own, limits = _load(context, builder, values[0]), _filled(builder, values[1])
        within = builder.bitcast(builder.fcmp_ordered("<=", own, limits), ir.IntType(PANEL))
        return builder.zext(within, ir.IntType(64))

    return types.int64(_ROW, types.float32), emit


@operation
def least_above(_: Any, row: Any, limit: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        own = _load(context, builder, values[0])
        above = builder.fcmp_ordered(">", own, _filled(builder, values[1]))
        return _least(builder, builder.select(above, own, _SINGLES([float("inf")] * PANEL)))

    return types.float32(_ROW, types.float32), emit
