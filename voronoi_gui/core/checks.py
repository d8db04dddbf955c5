"""The limits, and the checks that public functions make so that kernels can trust their input."""

import numpy as np
from numpy.typing import ArrayLike

from voronoi_gui.core.arrays import Floats

MAX_CLASSES = 1000
MAX_MAGNITUDE = 1e150


class InputError(ValueError):
    """Input that cannot be used. The message is one line, written for the user."""


def as_points(values: ArrayLike, what: str = "points") -> Floats:
    """A C-ordered (n, p) float64 array of finite values. The input is never modified."""
    try:
        if np.iscomplexobj(values):
            raise TypeError
        array = np.asarray(values, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"The {what} must be a table of real numbers, one row each.") from None
    if array.ndim != 2 or array.shape[1] == 0:
        raise InputError(f"The {what} must have the shape (n, p), not {array.shape}.")
    if array.size:
        check_magnitude(max(array.max(), -array.min()), what)
    return array


def check_magnitude(largest: float, what: str = "points") -> None:
    """Refuse values whose squares would not fit a float, given the largest absolute value."""
    if not np.isfinite(largest):
        raise InputError(f"The {what} hold a missing or infinite value.")
    if largest > MAX_MAGNITUDE:
        raise InputError(f"The {what} reach {largest:.3g}; the limit is {MAX_MAGNITUDE:g}.")
    if 0 < largest < 1 / MAX_MAGNITUDE:
        raise InputError(f"The {what} are all below {1 / MAX_MAGNITUDE:g}, too small to square.")


def as_centres(values: ArrayLike, p: int) -> Floats:
    """A fresh (k, p) array of centres."""
    centres = as_points(values, "centres").copy()
    if centres.shape[1] != p:
        raise InputError(f"The centres have {centres.shape[1]} columns but the points have {p}.")
    check_k(len(centres))
    return centres


def check_k(k: int) -> None:
    if not isinstance(k, int | np.integer) or not 1 <= k <= MAX_CLASSES:
        raise InputError(f"k must be a whole number from 1 to {MAX_CLASSES:,}, not {k}.")
