"""The limits, and the checks that public functions make so that kernels can trust their input."""

from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from voronoi_gui.core.arrays import Floats
from voronoi_gui.translation import tr, tr_plural, translatable

MAX_CLASSES = 1000
MAX_MAGNITUDE = 1e150
_MAX_TOTAL_WEIGHT = 1e307

_Kind = Literal["points", "centres"]
_REFUSALS = {
    "points": {
        "type": translatable("The points must be a table of real numbers, one row each."),
        "shape": translatable("The points must have the shape (n, p), not {shape}."),
        "missing": translatable("The points hold a missing or infinite value."),
        "large": translatable("The points reach {value}; the limit is 1e+150."),
        "small": translatable("The points are all below 1e-150, too small to square."),
    },
    "centres": {
        "type": translatable("The centres must be a table of real numbers, one row each."),
        "shape": translatable("The centres must have the shape (n, p), not {shape}."),
        "missing": translatable("The centres hold a missing or infinite value."),
        "large": translatable("The centres reach {value}; the limit is 1e+150."),
        "small": translatable("The centres are all below 1e-150, too small to square."),
    },
}


class InputError(ValueError):
    """Input that cannot be used. The message is one line, written for the user."""


def as_points(values: ArrayLike, kind: _Kind = "points") -> Floats:
    """A C-ordered (n, p) float64 array of finite values. The input is never modified."""
    try:
        if np.iscomplexobj(values):
            raise TypeError
        array = np.asarray(values, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError):
        raise InputError(tr(_REFUSALS[kind]["type"])) from None
    if array.ndim != 2 or array.shape[1] == 0:
        raise InputError(tr(_REFUSALS[kind]["shape"], shape=array.shape))
    if array.size:
        check_magnitude(max(array.max(), -array.min()), kind)
    return array


def check_magnitude(largest: float, kind: _Kind = "points") -> None:
    """Refuse values whose squares would not fit a float, given the largest absolute value."""
    if not np.isfinite(largest):
        raise InputError(tr(_REFUSALS[kind]["missing"]))
    if largest > MAX_MAGNITUDE:
        raise InputError(tr(_REFUSALS[kind]["large"], value=f"{largest:.3g}"))
    if 0 < largest < 1 / MAX_MAGNITUDE:
        raise InputError(tr(_REFUSALS[kind]["small"]))


def as_centres(values: ArrayLike, p: int, scale: Floats | float = 1.0) -> Floats:
    """A fresh (k, p) array of centres, whose squares fit a float on that scale."""
    centres = as_points(values, "centres").copy()
    if centres.shape[1] != p:
        raise InputError(
            tr_plural(
                "The centres have {n} column but the points have {p}.",
                "The centres have {n} columns but the points have {p}.",
                centres.shape[1],
                p=p,
            )
        )
    if (np.abs(centres) / MAX_MAGNITUDE * scale > 1).any():
        raise InputError(tr("A centre lies over 1e+150 standard deviations from the points."))
    check_k(len(centres))
    return centres


def as_labels(values: ArrayLike, n: int) -> NDArray[Any]:
    labels = np.asarray(values)
    if labels.shape != (n,):
        raise InputError(tr("Expected one label for each point, in the shape ({n},).", n=n))
    return labels


def as_weights(values: ArrayLike | None, n: int) -> Floats | None:
    """One finite weight of 0 or more for each of n points. The input is never modified."""
    if values is None:
        return None
    try:
        weights = np.asarray(values, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError):
        raise InputError(tr("The weights must be real numbers.")) from None
    if weights.shape != (n,):
        raise InputError(tr("Expected one weight for each point, in the shape ({n},).", n=n))
    if not np.isfinite(weights).all():
        raise InputError(tr("The weights hold a missing or infinite value."))
    if weights.min(initial=0) < 0:
        raise InputError(tr("A weight is negative: {value}.", value=f"{weights.min():.6g}"))
    with np.errstate(over="ignore"):
        if weights.sum() > _MAX_TOTAL_WEIGHT:
            raise InputError(tr("The weights add up to more than 1e+307."))
    return weights


def check_some_weight(weights: Floats | None) -> None:
    if weights is not None and len(weights) and not weights.any():
        raise InputError(tr("All the weights are zero."))


def check_k(k: int) -> None:
    if not isinstance(k, int | np.integer) or not 1 <= k <= MAX_CLASSES:
        raise InputError(tr("k must be a whole number from 1 to 1,000, not {k}.", k=k))
