"""Of several centres in one place, only the first can have points. A screen must leave the others
out, or all those points would be in doubt."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voronoi_gui.core.arrays import Bools, Floats
from voronoi_gui.core.engine.compiled import as_place, inlined, kernel

_MIXER = np.uint64(0x9E3779B97F4A7C15)  # odd, and 2⁶⁴ over the golden ratio
_HALF = np.uint64(32)


class Copies(NamedTuple):
    hidden: Bools  # the centres that lie on an earlier one
    moved: Bools  # those whose key is out of date
    keys: NDArray[np.uint64]
    table: NDArray[np.int32]  # the centres by key; its length is a power of two

    @classmethod
    def room_for(cls, k: int) -> Copies:
        table = np.empty(2 << k.bit_length(), np.int32)
        return cls(np.empty(k, np.bool_), np.ones(k, np.bool_), np.empty(k, np.uint64), table)


@kernel
def find_copies(centres: Floats, copies: Copies) -> int:
    """Returns a hash of all the centres."""
    hidden, moved, keys, table = copies
    last, whole = as_place(len(table) - 1), np.uint64(0)
    for slot in range(len(table)):
        table[slot] = -1
    for j in range(len(centres)):
        if moved[j]:
            keys[j], moved[j] = _key(centres[j]), False
        slot, whole = as_place(keys[j]) & last, _mixed(whole + keys[j])
        while table[slot] >= 0:
            if keys[table[slot]] == keys[j] and _are_equal(centres[table[slot]], centres[j]):
                break
            slot = (slot + as_place(1)) & last
        hidden[j] = table[slot] >= 0
        if not hidden[j]:
            table[slot] = j
    return int(np.int64(whole))


@inlined
def _key(centre: Floats) -> np.uint64:
    total = np.uint64(0)
    for axis in range(len(centre)):
        total += _mixed(np.float64(centre[axis] + 0.0).view(np.uint64) + np.uint64(axis) * _MIXER)
    return _mixed(total)


@inlined
def _mixed(bits: np.uint64) -> np.uint64:
    bits = (bits ^ bits >> _HALF) * _MIXER
    return bits ^ bits >> _HALF


@inlined
def _are_equal(these: Floats, those: Floats) -> bool:
    axis = 0
    while axis < len(these) and these[axis] == those[axis]:
        axis += 1
    return axis == len(these)
