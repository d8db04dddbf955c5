"""How kernels are compiled and run side by side. Importing this module imports numba."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar, cast

import numba

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Item = TypeVar("_Item")
_Outcome = TypeVar("_Outcome")

_pool = ThreadPoolExecutor(os.cpu_count(), thread_name_prefix="kernel")


def kernel(function: _Function) -> _Function:
    """Compile on first call, without the GIL. Kernels call only kernels of their own file,
    because the cache does not notice a change in another."""
    options = {"nogil": True, "error_model": "numpy"}
    try:
        return cast(_Function, numba.njit(cache=True, **options)(function))
    except RuntimeError:  # no cache folder is writable
        return cast(_Function, numba.njit(**options)(function))


def in_parallel(work: Callable[[_Item], _Outcome], items: Iterable[_Item]) -> list[_Outcome]:
    """The outcomes in the order of the items, however the threads are scheduled."""
    return list(_pool.map(work, items))
