"""One type for each kernel argument, because every other type would be compiled afresh."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numpy.typing import DTypeLike, NDArray

# Unsigned, so that indexing with them needs no test for a negative index.
Places = NDArray[np.uint32]
as_place = cast(Callable[[Any], int], np.uintp)

# Within a kernel, `int` would keep the type of a constant or of a narrow integer.
as_int = cast(Callable[[Any], int], np.int64)


def for_kernel(array: NDArray[Any], dtype: DTypeLike = np.float64) -> NDArray[Any]:
    """A read-only, C-ordered view, or a copy where a view will not do."""
    view = np.ascontiguousarray(array, dtype).view()
    view.setflags(write=False)
    return view
