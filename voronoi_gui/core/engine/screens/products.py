"""The nearest centre screened by a matrix product, which needs no compiling."""

import numpy as np

from voronoi_gui.core import voronoi
from voronoi_gui.core.arrays import EPSILON, Floats, Ints, chunks

_VALUES_AT_ONCE = 1 << 16
_FEW_TERMS = 20_000  # differences are as quick
_UNDERFLOW = 1e-300


def nearest(points: Floats, centres: Floats, scale: Floats) -> Ints:
    """As `voronoi.nearest`. With the origin among the centres, ‖c‖² − 2x·c is off by less than a
    share of ‖x‖² + ‖c‖², in whatever order it is summed. A tie needs no more room than that, plus
    the rounding at the origin's magnitude."""
    k, p = centres.shape
    if points.size * k < _FEW_TERMS:
        return voronoi.nearest(points, centres, scale)
    origin = np.sort(centres, axis=0)[k // 2]
    rounding = voronoi.POSITION_ERROR * voronoi.reach(origin[None], scale)
    share = 4 * (voronoi.RELATIVE_ERROR + (p + 16) * EPSILON)
    counting = np.array([np.ones(k), np.arange(k)], dtype=np.float32)
    labels, unsure = np.empty(len(points), np.intp), np.empty(len(points), np.bool_)
    with np.errstate(over="ignore", invalid="ignore"):
        places = (centres - origin) * scale
        factors = np.column_stack([-2 * places, (1 - share) * (places * places).sum(axis=1)])
        for part in chunks(len(points), max(64, _VALUES_AT_ONCE // (k + p))):
            terms = np.ones((p + 1, len(labels[part])))
            offsets = np.subtract(points[part].T, origin[:, None], out=terms[:p])
            offsets *= scale[:, None]
            scores = factors @ terms
            least, norms = scores.min(axis=0), np.einsum("ij,ij->j", offsets, offsets)
            # The best centre has ‖c‖² ≤ 2‖x‖² + 2‖x − c‖².
            squares = np.abs(least + norms) + 8 * share * norms
            margin = 8 * share * (norms + squares) + _UNDERFLOW
            margin += 8 * rounding * (np.sqrt(squares) + rounding)
            counts, sums = counting @ (scores <= least + margin).astype(np.float32)
            labels[part], unsure[part] = sums, counts != 1
    if unsure.any():
        labels[unsure] = voronoi.nearest(points[unsure], centres, scale)
    return labels
