"""Points and centres as a norm and a direction in 16-bit integers, whose products are exact.

Rounding turns a direction by at most ρ = ½√p / LENGTH. Rescaled so that this error is at a right
angle to it, two directions θ apart give their cosine to within 2ρ·sin θ + ρ². A straight line in
the cosine lies above that, so a dot product bounds the squared distance from both sides.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voronoi_gui.core.arrays import Bools, Floats, Ints, neighbourly_order
from voronoi_gui.core.engine.compiled import aligned, inlined, kernel
from voronoi_gui.core.engine.screens.frame import ScreenFrame
from voronoi_gui.core.engine.screens.panels import MOST_FOLDS, PANEL, folds_of
from voronoi_gui.core.engine.sums.tally import plus
from voronoi_gui.core.engine.vectors import lowest_bit

Singles = NDArray[np.float32]

LENGTH = 32_700
SINGLE_SHARE = 1e-6  # of ‖x‖² + ‖c‖², covers all rounding in single precision
# Greater norms are cut to this. That brings nothing farther apart, so lower bounds still hold.
FAR = 2.0**56
_NEAR = 1e-18
_OUT_OF_REACH = 1e300
_TANGENT = 0.4  # sin θ ≤ t / 2 + (1 − cos θ) / t for any t, and most closely at θ = t


class Tolerance(NamedTuple):
    """With cos θ ≤ (dot product + margin) / (LENGTH² · (1 + tilt)), the squared distance exceeds
    its lower bound L by at most width · ‖x‖‖c‖ + growth · (L − (‖x‖ − ‖c‖)²)."""

    margin: int
    tilt: float
    width: np.float32
    growth: np.float32

    @classmethod
    def of(cls, p: int) -> Tolerance:
        sine = (0.5001 * p**0.5 + 0.01) / LENGTH
        turn = sine / (1 - sine)
        floor, tilt = turn * (_TANGENT + turn), 2 * turn / _TANGENT
        # The margin is rescaled along with the two directions, by up to this either way.
        rescaling = (1 + 2 * turn) ** 2
        margin = MOST_FOLDS * (int((floor + tilt) * rescaling * LENGTH**2) // MOST_FOLDS + 1)
        excess = margin * rescaling / LENGTH**2 - tilt
        width, growth = 4.001 * excess / (1 - tilt), 2.001 * tilt / (1 - tilt)
        return cls(margin, tilt, np.float32(width), np.float32(growth))


class CentrePanels(NamedTuple):
    """The centres in groups of sixteen neighbours."""

    members: Ints  # (groups, 16): the number of each centre, or −1
    groups: Ints  # (k,): the group of each centre
    pairs: NDArray[np.int32]  # (groups, ⌈p / 2⌉, 16): directions, two columns in each value
    offsets: Singles  # (groups, 16): a little less than ‖c‖²
    slopes: Singles  # (groups, 16): about 2‖c‖ / LENGTH²
    norms: Singles  # (k,)
    places: Floats  # (k + 1, p): the centres themselves, and where the hidden ones go
    shifts: Singles  # (k,): at least how far each has just moved
    drifts: Singles  # (groups,): the greatest shift
    spare_pairs: NDArray[np.int32]  # (groups, ⌈p / 2⌉): room for a direction
    spare_rows: NDArray[np.int16]  # the same room

    @classmethod
    def around(cls, centres: Floats, frame: ScreenFrame, by_place: bool) -> CentrePanels:
        """Groups of these centres, by place or by number. `move_panel` fills them."""
        k, p = centres.shape
        count = -(-k // PANEL)
        members = np.full(count * PANEL, -1)
        members[:k] = (
            neighbourly_order((centres - frame.origin) * frame.scale, PANEL)
            if by_place and count > 1
            else np.arange(k)
        )
        pairs = aligned((count, (p + 1) // 2, PANEL), np.int32)
        offsets, slopes = aligned((2, count, PANEL), np.float32)
        pairs[:], offsets[:], slopes[:] = 0, np.inf, 0
        norms, shifts = np.zeros((2, k), np.float32)
        places, drifts = np.full((k + 1, p), np.inf), np.zeros(count, np.float32)
        places[k], spare = _OUT_OF_REACH, np.zeros((count, (p + 1) // 2), np.int32)
        grouping = members.reshape(count, PANEL), np.argsort(members[:k]) // PANEL
        rows = spare.view(np.int16)
        return cls(*grouping, pairs, offsets, slopes, norms, places, shifts, drifts, spare, rows)


@kernel
def convert(
    points: Floats, frame: ScreenFrame, rows: NDArray[np.int16], norms: Singles, slopes: Singles
) -> None:
    for i in range(len(points)):
        norms[i], slopes[i] = _direction(points[i], frame, rows[i])


@inlined
def _direction(point: Floats, frame: ScreenFrame, row: NDArray[np.int16]) -> tuple[float, float]:
    """Fill in the direction. Returns the norm, and the norm times the direction's rescaling."""
    origin, scale, square = frame.origin, frame.scale, 0.0
    for axis in range(len(point)):
        offset = (point[axis] - origin[axis]) * scale[axis] * frame.unit
        square = plus(square, offset * offset)
    norm = np.sqrt(square) if square > _NEAR * _NEAR else 0.0
    factor = LENGTH * frame.unit / norm if norm else 0.0
    row[len(row) - 1], along = 0, 0.0
    for axis in range(len(point)):
        value = (point[axis] - origin[axis]) * scale[axis] * factor
        row[axis], along = np.int32(np.rint(value)), plus(along, value * np.rint(value))
    return min(norm, FAR), min(norm, FAR) * (LENGTH**2 / along if factor else 1.0)


@inlined
def move_panel(
    panels: CentrePanels,
    group: int,
    centres: Floats,
    hidden: Bools,
    frame: ScreenFrame,
    tilt: float,
) -> None:
    pairs, row = panels.spare_pairs[group], panels.spare_rows[group]
    panels.drifts[group], folds = 0.0, folds_of(len(centres) - group * PANEL)
    halvings = lowest_bit(folds)
    for lane in range(min(PANEL, len(centres) - group * PANEL)):
        j = panels.members[group, lane]
        centre, place, square = (
            panels.places[-1] if hidden[j] else centres[j],
            panels.places[j],
            0.0,
        )
        for axis in range(len(centre)):
            gap = (centre[axis] - place[axis]) * frame.scale[axis] * frame.unit
            square, place[axis] = plus(square, gap * gap), centre[axis]
        shift = np.sqrt(square) * (1 + SINGLE_SHARE) if square < np.inf else np.inf
        panels.shifts[j], panels.drifts[group] = shift, max(panels.drifts[group], shift)
        if shift:
            norm, slope = _direction(centre, frame, row)
            panels.norms[j] = norm
            panels.offsets[group, lane] = norm * norm * (1 - SINGLE_SHARE)
            panels.slopes[group, lane] = 2 * slope / (LENGTH**2 * (1 + tilt))
            for axis in range(len(pairs)):
                panels.pairs[group, axis >> halvings, lane * folds + (axis & folds - 1)] = pairs[
                    axis
                ]
