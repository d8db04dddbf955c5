"""Threads that take a cycle of phases together, each phase in parts, without leaving their kernel.

Waking a thread from Python costs as much as a whole step on a small table. Here the parts are
numbered with tickets, and a thread takes the next once the phase before it is done. Any number of
threads may join or leave, so one that starts late holds nobody up.
"""

import platform
from typing import Any

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core.cgutils import get_or_insert_function

from voronoi_gui.core.arrays import Ints
from voronoi_gui.core.engine.compiled import inlined
from voronoi_gui.core.engine.vectors import address, operation

NEXT, DONE, END = range(3)  # the counters on a board
OVER, WAITING = -1, -2  # in place of a phase

_SPINS = 10_000  # a few tenths of a millisecond; then the thread that is awaited may need the core
_CAN_PAUSE = platform.machine().lower() in ("x86_64", "amd64")


def board_for(first: int, end: int) -> Ints:
    """For the tickets from `first`, which must begin a phase, to before `end`."""
    return np.array([first, first, end], np.int64)


@inlined
def claim(board: Ints, parts: tuple[int, ...]) -> tuple[int, int, int]:
    """A phase, a part of it to do, and its ticket. Each phase has that many `parts`."""
    cycle = sum(parts)
    for _ in range(_SPINS):
        done, end, ticket = _read(board, DONE), _read(board, END), _read(board, NEXT)
        if done >= end:
            return OVER, 0, 0
        phase, part = 0, ticket % cycle
        while part >= parts[phase]:
            phase, part = phase + 1, part - parts[phase]
        if ticket - part <= done and ticket < end and _replace(board, NEXT, ticket, ticket + 1):
            return phase, part, ticket
        _pause()
    return WAITING, 0, 0


@inlined
def finish(board: Ints) -> None:
    """Count a part as done. Whoever sees that also sees all it wrote."""
    _update(board, DONE, 1, "add")


@inlined
def stop_before(board: Ints, ticket: int) -> None:
    """That ticket must begin a later phase than the caller's."""
    _update(board, END, ticket, "min")


@operation
def _read(_: Any, board: Any, counter: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.load_atomic(address(context, builder, board, *values), "seq_cst", 8)

    return types.int64(board, types.intp), emit


@operation
def _replace(_: Any, board: Any, counter: Any, old: Any, new: Any) -> Any:
    """Says whether the counter still had the old value."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        place = address(context, builder, board, *values[:2])
        return builder.extract_value(builder.cmpxchg(place, *values[2:], "seq_cst"), 1)

    return types.boolean(board, types.intp, types.int64, types.int64), emit


@operation(prefer_literal=True)
def _update(_: Any, board: Any, counter: Any, value: Any, how: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> None:
        place = address(context, builder, board, *values[:2])
        builder.atomic_rmw(how.literal_value, place, values[2], "seq_cst")

    return types.void(board, types.intp, types.int64, how), emit


@operation
def _pause(_: Any) -> Any:
    def emit(context: Any, builder: Any, *_: Any) -> None:
        if _CAN_PAUSE:
            kind = ir.FunctionType(ir.VoidType(), [])
            builder.call(get_or_insert_function(builder.module, kind, "llvm.x86.sse2.pause"), [])

    return types.void(), emit
