"""Names for the kinds of array that the package passes around."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.signedinteger[Any]]
Bools = NDArray[np.bool_]
Box = tuple[float, float, float, float]  # xmin, ymin, xmax, ymax

EPSILON = float(np.finfo(np.float64).eps)

_Array = TypeVar("_Array", bound=NDArray[Any])


def frozen(array: _Array) -> _Array:
    """A read-only view, so that a shared result cannot be changed by accident."""
    view = array.view()
    view.flags.writeable = False
    return view
