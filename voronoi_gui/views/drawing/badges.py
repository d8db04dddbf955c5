"""Where each centre's numbered badge goes: to its upper right, unless something is there."""

import numpy as np

from voronoi_gui.core.arrays import Bools, Floats

HEIGHT = 1.75  # like every length here, in radii of the ring
_TURNS = np.radians([-45, -135, 45, 135, -90, 0, 180, 90])
_AROUND = np.column_stack([np.cos(_TURNS), np.sin(_TURNS)])
_SLOTS = np.vstack([_AROUND * reach for reach in (1.7, 3.1, 4.6, 6.2)]).round(2)
_RING = 0.8  # half the side of the square in a ring that a badge must leave free
_MOST_ARRANGED = 64  # on view; more would slow every frame of a drag
_ELBOW_ROOM = 1.4


def width(text: str) -> float:
    return HEIGHT * (0.64 + 0.36 * len(text))


def crowded(centres: Floats) -> Bools:
    """Among too many to arrange, those that have another close by, and so get no badge."""
    if len(centres) <= _MOST_ARRANGED:
        return np.zeros(len(centres), np.bool_)
    x, y = ((centres - centres.min(axis=0)) // _ELBOW_ROOM).astype(np.intp).T + 1
    counts = np.zeros((x.max() + 2, y.max() + 2), np.intp)
    np.add.at(counts, (x, y), 1)
    near = sum(counts[x + across, y + up] for across in (-1, 0, 1) for up in (-1, 0, 1))
    return np.asarray(near > 1)


def badge_offsets(centres: Floats, widths: Floats) -> Floats:
    """From each centre to the middle of its badge. Lower numbers choose first."""
    offsets = np.tile(_SLOTS[0], (len(centres), 1))
    if len(centres) > _MOST_ARRANGED:
        return offsets
    k = len(centres)
    # The boxes to keep off: first the badges, as they stand, and then the rings.
    x, y = np.vstack([centres + offsets, centres]).T.copy()
    across = np.concatenate([widths / 2, np.full(k, _RING)])
    up = np.repeat([HEIGHT / 2, _RING], k) + HEIGHT / 2
    covered = (abs(x[:k, None] - x) < across[:k, None] + across) & (abs(y[:k, None] - y) < up)
    own = np.arange(k)
    covered[own, own + k] = False
    covered[:, :k] &= own < own[:, None]
    unsettled = np.flatnonzero(covered.any(axis=1))
    x[unsettled] = np.inf
    for label in unsettled.tolist():
        slots = centres[label] + _SLOTS
        hits = (abs(slots[:, :1] - x) < across[label] + across) & (abs(slots[:, 1:] - y) < up)
        hits[:, k + label] = False
        # Over a ring a badge can still be read, but not over another badge.
        best = (hits[:, :k].any(axis=1) * 2 + hits[:, k:].any(axis=1)).argmin()
        offsets[label], (x[label], y[label]) = _SLOTS[best], slots[best]
    return offsets
