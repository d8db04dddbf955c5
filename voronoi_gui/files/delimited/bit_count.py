"""A quick count of the rows in plainly regular text. `SplitRecords` gives the same, more slowly.

Each kind of byte becomes a stream of bits, and one addition carries a bit in every line at once to
that line's next separator. So no line is ever located.
"""

import numpy as np
from numpy.typing import NDArray

from voronoi_gui.core.arrays import Bools
from voronoi_gui.files.delimited.records import CR, LF, QUOTE
from voronoi_gui.files.options import BLANKS

_Bits = NDArray[np.uint64]
_WIDEST = 12  # each column costs a pass, so wider text gains nothing


def plain_shape(data: bytes, separator: str) -> tuple[int, int] | None:
    """The number of lines and of cells in each, or None.

    Every line must start like a number and have as many cells as the first, with no quotes.
    """
    width = data.count(separator.encode(), 0, data.find(LF)) + 1
    if separator == BLANKS or width > _WIDEST or not data.endswith(b"\n") or QUOTE in data:
        return None
    text = np.frombuffer(data, dtype=np.uint8)
    mask = np.empty(len(text), dtype=np.bool_)  # fresh memory would cost more than comparing does

    def where(byte: int) -> _Bits:
        return _bits(np.equal(text, byte, out=mask))

    ends, separators = where(LF), where(ord(separator))
    if CR in data and (_advanced(where(CR)) & ~ends).any():
        return None
    starts = _advanced(ends)
    starts[0] |= 1
    above_minus = np.subtract(text, ord("-"), out=mask.view(np.uint8))  # lower bytes wrap round
    starts &= _bits(np.less_equal(above_minus, ord("9") - ord("-"), out=mask))
    lines = _count(ends)
    if _count(starts) != lines or _count(separators) != lines * (width - 1):
        return None
    # With that total, no line has more separators than the first unless another has fewer.
    within_cells, cursors = ~(ends | separators), starts
    for _ in range(width - 1):
        reached = _sum(within_cells, cursors) & separators
        if _count(reached) != lines:
            return None
        cursors = _advanced(reached)
    return lines, width


def _bits(mask: Bools) -> _Bits:
    words = np.zeros(len(mask) // 64 + 1, dtype="<u8")
    words.view(np.uint8)[: (len(mask) + 7) // 8] = np.packbits(mask, bitorder="little")
    return words


def _count(bits: _Bits) -> int:
    return int(np.bitwise_count(bits).sum(dtype=np.uint32))


def _advanced(bits: _Bits) -> _Bits:
    moved = bits << np.uint64(1)
    moved[1:] |= bits[:-1] >> np.uint64(63)
    return moved


def _sum(first: _Bits, second: _Bits) -> _Bits:
    """As two long numbers. A carry through a whole word is lost, and with it only this shortcut."""
    total: _Bits = first + second
    total[1:] += total[:-1] < first[:-1]
    return total
