"""One type for each kernel argument, because every other type would be compiled afresh."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray


def for_kernel(array: NDArray[Any], dtype: DTypeLike = np.float64) -> NDArray[Any]:
    """A read-only, C-ordered view, or a copy where a view will not do."""
    view = np.ascontiguousarray(array, dtype).view()
    view.setflags(write=False)
    return view
