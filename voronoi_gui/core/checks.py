"""The limits, and the checks that public functions make so that kernels can trust their input."""

import math
from collections.abc import Hashable
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from voronoi_gui.core import frames
from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.parallel import in_parallel, shared_out
from voronoi_gui.translation import localised, tr, tr_plural, translatable

MAX_CLASSES = 1000
MAX_MAGNITUDE = 1e150
_MAX_TOTAL_WEIGHT = 1e307
# A longer dot product makes OpenBLAS start threads, which go on spinning beside the kernels.
_LONGEST_DOT = 10_000
_ROW = 512  # values; NumPy lets other threads work only while it has over 500 rows to do

_Kind = Literal["points", "centres"]
_Fault = Literal["type", "missing", "dates"]
_REFUSALS = {
    "points": {
        "type": translatable("The points must be a table of real numbers, one row each."),
        "shape": translatable("The points must have the shape (n, p), not {shape}."),
        "missing": translatable("The points hold a missing or infinite value."),
        "dates": translatable("The points hold dates or times. Turn them into numbers first."),
        "large": translatable("The points reach {value}; the limit is 1e+150."),
        "small": translatable("The points are all below 1e-150, too small to square."),
    },
    "centres": {
        "type": translatable("The centres must be a table of real numbers, one row each."),
        "shape": translatable("The centres must have the shape (n, p), not {shape}."),
        "missing": translatable("The centres hold a missing or infinite value."),
        "dates": translatable("The centres hold dates or times. Turn them into numbers first."),
        "large": translatable("The centres reach {value}; the limit is 1e+150."),
        "small": translatable("The centres are all below 1e-150, too small to square."),
    },
    "weights": {
        "type": translatable("The weights must be real numbers."),
        "missing": translatable("The weights hold a missing or infinite value."),
        "dates": translatable("The weights hold dates or times. Turn them into numbers first."),
    },
    "column": {
        "type": translatable("The column “{name}” holds values that are not real numbers."),
        "missing": translatable("The column “{name}” holds a missing or infinite value."),
        "dates": translatable("The column “{name}” holds dates or times. Turn them into numbers."),
    },
}


class InputError(ValueError):
    """Input that cannot be used. The message is one line, written for the user."""


def as_points(values: ArrayLike, kind: _Kind = "points", flat: bool = False) -> Floats:
    """A C-ordered (n, p) float64 array of finite values. The input is never modified.

    If `flat`, a list of numbers is taken as points on a line.
    """
    array = _as_table(values, kind, flat)
    if array.size and not _is_moderate(array.reshape(-1)):
        check_magnitude(max(array.max(), -array.min()), kind)
    return array


def _as_table(values: ArrayLike, kind: _Kind, flat: bool) -> Floats:
    array = _frame_numbers(values, kind) if frames.is_frame(values) else _numbers(values, kind)
    if flat and array.ndim == 1:
        array = array[:, None]
    if array.ndim != 2 or array.shape[1] == 0:
        raise InputError(tr(_REFUSALS[kind]["shape"], shape=array.shape))
    return array


def _is_moderate(values: Floats) -> bool:
    """A quick test, in one pass on all cores, that nearly all usable values pass."""
    if len(values) <= _LONGEST_DOT:
        return 1e-280 < float(np.vdot(values, values)) < 1e290
    rows = values[: len(values) - len(values) % _ROW].reshape(-1, _ROW)

    def sum_of_squares(own: slice) -> float:
        with np.errstate(all="ignore"):
            return float(np.vecdot(rows[own], rows[own]).sum())

    parts, rest = shared_out(len(rows), rows.size * 1e-10, each=1), values[rows.size :]
    return 1e-280 < sum(in_parallel(sum_of_squares, parts), float(np.vdot(rest, rest))) < 1e290


def _frame_numbers(frame: Any, kind: str) -> Floats:
    columns = [_numbers(frames.column_at(frame, place), kind) for place in range(frame.shape[1])]
    if any(column.ndim != 1 for column in columns):
        raise InputError(tr(_REFUSALS[kind]["type"]))
    return np.ascontiguousarray(np.array(columns).T) if columns else np.empty(frame.shape)


def _numbers(values: Any, kind: str) -> Floats:
    """A float64 array. A fault in a series that has a name is reported by that name."""
    name = frames.name_of(values)

    def refusal(fault: _Fault) -> InputError:
        return InputError(tr(_REFUSALS["column" if name else kind][fault], name=name))

    if frames.has_masked(values):
        raise refusal("missing")
    try:
        array = np.asarray(values)
    except TypeError, ValueError:
        raise refusal("type") from None
    if frames.has_dates(array):
        raise refusal("dates")
    try:
        if array.dtype.kind in "cV":
            raise TypeError
        numbers = np.asarray(array, dtype=np.float64, order="C")
    except TypeError, ValueError, OverflowError:
        raise refusal("missing" if frames.has_missing(array) else "type") from None
    if name and not np.isfinite(numbers).all():
        raise refusal("missing")
    return numbers


def _matched_by_name(centres: Any, names: list[Hashable] | None) -> Any:
    """A frame's columns in the order of the names. If either has none, it stays as it is."""
    own = frames.column_names(centres)
    if own is None or names is None or own == names:
        return centres
    for name in names:
        if name not in own:
            raise InputError(tr("The centres have no column “{name}”.", name=name))
        if own.count(name) > 1 or names.count(name) > 1:
            raise InputError(tr("More than one column is named “{name}”.", name=name))
    return centres[names]


def check_magnitude(largest: float, kind: _Kind = "points") -> None:
    """Refuse values whose squares would not fit a float, given the largest absolute value."""
    if not math.isfinite(largest):
        raise InputError(tr(_REFUSALS[kind]["missing"]))
    if largest > MAX_MAGNITUDE:
        raise InputError(tr(_REFUSALS[kind]["large"], value=localised(f"{largest:.3g}")))
    if 0 < largest < 1 / MAX_MAGNITUDE:
        raise InputError(tr(_REFUSALS[kind]["small"]))


def as_centres(
    values: ArrayLike | None,
    p: int,
    scale: Floats | None = None,
    names: list[Hashable] | None = None,
    may_be_empty: bool = False,
) -> Floats:
    """A fresh (k, p) array of centres, whose squares fit a float on that scale.

    `names` are those of the points' columns.
    """
    if values is None and may_be_empty:
        return np.empty((0, p))
    centres = _as_table(_matched_by_name(values, names), "centres", flat=True).copy()
    check_magnitude(float(np.abs(centres).max(initial=0)), "centres")
    if not len(centres):
        centres = np.empty((0, p))
    if centres.shape[1] != p:
        raise InputError(
            tr_plural(
                "The centres have {n} column but the points have {p}.",
                "The centres have {n} columns but the points have {p}.",
                centres.shape[1],
                p=p,
            )
        )
    if scale is not None and (np.abs(centres) / MAX_MAGNITUDE * scale > 1).any():
        raise InputError(tr("A centre lies over 1e+150 standard deviations from the points."))
    if len(centres) or not may_be_empty:
        check_k(len(centres))
    return centres


def as_labels(values: ArrayLike, n: int) -> NDArray[Any]:
    labels = np.asarray(values)
    if labels.shape != (n,):
        raise InputError(tr("Expected one label for each point, in the shape ({n},).", n=n))
    # Beside text, NumPy would turn a NaN in a list into the text "nan".
    is_text_list = labels.dtype.kind == "U" and isinstance(values, list | tuple)
    cells = np.asarray(values, dtype=object) if is_text_list else labels
    if frames.has_masked(values) or frames.has_missing(cells):
        if name := frames.name_of(values):
            raise InputError(tr("The column “{name}” has a missing label.", name=name))
        raise InputError(tr("A label is missing."))
    return labels


def numbered(names: NDArray[Any]) -> tuple[Ints, int]:
    """Labels from 0 to k − 1, and k. Small whole numbers serve as they are, with no sorting."""
    if names.dtype.kind in "iub":
        least, greatest = int(names.min()), int(names.max())
        if abs(least) <= MAX_CLASSES and greatest <= MAX_CLASSES:
            codes = names if names.dtype.kind == "i" and not least else names.astype(np.intp)
            return codes - least if least else codes, greatest - least + 1
    try:
        distinct = np.unique(names)
    except TypeError:
        raise InputError(tr("The labels must be all numbers or all text.")) from None
    return np.searchsorted(distinct, names), len(distinct)


def as_weights(values: ArrayLike | None, n: int) -> Floats | None:
    """One finite weight of 0 or more for each of n points. The input is never modified."""
    if values is None:
        return None
    weights = _numbers(values, "weights")
    if weights.shape != (n,):
        raise InputError(tr("Expected one weight for each point, in the shape ({n},).", n=n))
    with np.errstate(over="ignore", invalid="ignore"):
        total = weights.sum()
    if not total <= _MAX_TOTAL_WEIGHT:
        if not np.isfinite(weights).all():
            raise InputError(tr(_REFUSALS["weights"]["missing"]))
        raise InputError(tr("The weights add up to more than 1e+307."))
    if weights.min(initial=0) < 0:
        raise InputError(
            tr("A weight is negative: {value}.", value=localised(f"{weights.min():.6g}"))
        )
    return weights


def check_some_weight(weights: Floats | None) -> None:
    if weights is not None and len(weights) and not (weights[0] or weights.any()):
        raise InputError(tr("All the weights are zero."))


def check_k(k: int) -> None:
    if not isinstance(k, int | np.integer) or not 1 <= k <= MAX_CLASSES:
        raise InputError(tr("k must be a whole number from 1 to 1,000, not {k}.", k=k))
