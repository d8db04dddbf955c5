"""How kernels are compiled and run side by side. Importing this module imports numba."""

import math
import os
import zlib
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numpy.typing import DTypeLike, NDArray

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Item = TypeVar("_Item")
_Outcome = TypeVar("_Outcome")

_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_INLINED = {"forceinline": True, "no_cpython_wrapper": True}

THREADS = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

_SECONDS_TO_WAKE = 1e-4  # another thread

_pool = ThreadPoolExecutor(THREADS, thread_name_prefix="kernel")

# Unsigned, so that indexing with them needs no test for a negative index.
Places = NDArray[np.uint32]
as_place = cast(Callable[[Any], int], np.uintp)

# Within a kernel, `int` would keep the type of a constant or of a narrow integer.
as_int = cast(Callable[[Any], int], np.int64)


def for_kernel(array: NDArray[Any], dtype: DTypeLike = np.float64) -> NDArray[Any]:
    """Read-only and C-ordered, because every other type of array would be compiled afresh."""
    view = np.ascontiguousarray(array, dtype).view()
    view.setflags(write=False)
    return view


def aligned(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """Room that starts on a cache line, so that no vector load straddles two."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    room = np.empty(size + 64, np.uint8)
    start = -room.ctypes.data % 64
    return room[start : start + size].view(dtype).reshape(shape)


@cache
def _core_digest() -> int:
    digest = 0
    for path in sorted(Path(__file__).parents[1].rglob("*.py")):
        digest = zlib.crc32(path.read_bytes(), digest)
    return digest


class _ForgivingCache(FunctionCache):  # type: ignore[misc]
    """A cache that is damaged or cannot be written costs only the time to compile."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        # numba watches only the kernel's own file, but code and constants come from others too.
        self._cache_file._source_stamp = _core_digest()

    def load_overload(self, *arguments: Any) -> Any:
        try:
            # Not the public method, which first imports all that compiling would need.
            return self._load_overload(*arguments)
        except Exception:  # a damaged pickle may raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, *arguments: Any) -> None:
        with suppress(Exception):
            super().save_overload(*arguments)


def kernel(function: _Function) -> _Function:
    """Compile on first call, without the GIL. It may make no arrays, so slices cost nothing."""
    compiled = numba.njit(**_OPTIONS)(function)
    with suppress(RuntimeError, OSError):  # no cache folder is writable
        compiled._cache = _ForgivingCache(function)
    return cast(_Function, compiled)


def is_cached(function: Any) -> bool:
    """Whether a kernel has been compiled, in this process or an earlier one."""
    with suppress(Exception):  # there is no cache, or it is damaged
        return bool(function.signatures or function._cache._cache_file._load_index())
    return False


def inlined(function: _Function) -> _Function:
    """A part of a kernel. Python cannot call it."""
    return cast(_Function, numba.njit(**_OPTIONS, **_INLINED)(function))


def inlined_loosely(function: _Function) -> _Function:
    """Like `inlined`, but for steps of a sum or minimum that may be taken in any order."""
    loose = numba.njit(**_OPTIONS, **_INLINED, fastmath={"reassoc", "nnan", "nsz"})
    return cast(_Function, loose(function))


def in_parallel(work: Callable[[_Item], _Outcome], items: Iterable[_Item]) -> list[_Outcome]:
    """The outcomes in the order of the items, however the threads are scheduled.

    The caller works too, so it never waits for a pool that is busy with another job.
    """
    waiting = deque(enumerate(items))
    if len(waiting) == 1:
        return [work(waiting[0][1])]
    outcomes: dict[int, _Outcome] = {}

    def work_through() -> None:
        try:
            while True:
                try:
                    index, item = waiting.popleft()
                except IndexError:
                    return
                outcomes[index] = work(item)
        finally:
            waiting.clear()  # after an error, the other threads stop too

    helpers = [_pool.submit(work_through) for _ in range(min(THREADS, len(waiting)) - 1)]
    try:
        work_through()
    finally:
        for helper in helpers:
            if not helper.cancel():
                helper.result()
    return [outcomes[index] for index in range(len(outcomes))]


def spans(length: int, least: int, most_spans: int = 64) -> list[slice]:
    """Cut range(length) into even parts, of `least` or more, whatever the number of threads."""
    count = max(1, min(most_spans, length // least))
    return [slice(length * i // count, length * (i + 1) // count) for i in range(count)]


def shared_out(length: int, seconds: float, each: int = 3) -> list[slice]:
    """Cut work of about that many seconds into up to `each` parts for each thread, if that pays.
    Only for work whose outcome does not depend on the cut."""
    worthwhile = int(seconds / _SECONDS_TO_WAKE)
    if worthwhile > THREADS:
        worthwhile = THREADS * min(each, 1 + worthwhile // (8 * THREADS))
    return spans(length, 1, worthwhile)
