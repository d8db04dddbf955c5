"""How kernels are compiled. Importing this module imports numba."""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numpy.typing import DTypeLike, NDArray

from voronoi_gui.core.engine import stamp
from voronoi_gui.core.engine.pipeline import KernelCompiler, PartCompiler

_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_INLINED = {"forceinline": True, "no_cpython_wrapper": True, "pipeline_class": PartCompiler}

# Unsigned, so that indexing with them needs no test for a negative index.
Places = NDArray[np.uint32]
as_place = cast(Callable[[Any], int], np.uintp)

Labels = NDArray[np.int32]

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
    start = -room.__array_interface__["data"][0] % 64
    return room[start : start + size].view(dtype).reshape(shape)


class _ForgivingCache(FunctionCache):  # type: ignore[misc]
    """A cache that is damaged or cannot be written costs only the time to compile."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file._source_stamp = stamp.core_digest()  # numba's is of one file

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


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile on first call, without the GIL. It may make no arrays, so slices cost nothing."""
    compiled = numba.njit(**_OPTIONS, pipeline_class=KernelCompiler)(function)
    with suppress(RuntimeError, OSError):  # no cache folder is writable
        compiled._cache = _ForgivingCache(function)
    return cast(Function, compiled)


def is_cached(function: Any, taking: type | None = None) -> bool:
    """Whether a kernel has been compiled, in this process or an earlier one. It may be asked for
    the version that is `taking` a kind of named tuple."""

    def suits(signature: Any) -> bool:
        return not taking or any(getattr(own, "instance_class", 0) is taking for own in signature)

    with suppress(Exception):  # there is no cache, or it is damaged
        return any(map(suits, function.overloads)) or any(
            suits(signature) for signature, *_ in function._cache._cache_file._load_index()
        )
    return False


def inlined[Function: Callable[..., Any]](function: Function) -> Function:
    """A part of a kernel. Python cannot call it."""
    return cast(Function, numba.njit(**_OPTIONS, **_INLINED)(function))


def inlined_loosely[Function: Callable[..., Any]](function: Function) -> Function:
    """Like `inlined`, but for steps of a sum or minimum that may be taken in any order."""
    loose = numba.njit(**_OPTIONS, **_INLINED, fastmath={"reassoc", "nnan", "nsz"})
    return cast(Function, loose(function))


@inlined
def share(length: int, part: int, parts: int) -> tuple[int, int]:
    """The ends of one of some even parts of range(length)."""
    return length * part // parts, length * (part + 1) // parts
