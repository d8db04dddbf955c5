"""Where the records and cells of some text lie, found with NumPy.

A record is a line, or several when a quoted cell holds line breaks. A row is a record that is
neither blank nor a comment.
"""

import bisect
import re
from functools import cached_property

import numpy as np

from voronoi_gui.core.arrays import Bools, Ints
from voronoi_gui.files.delimited import cells
from voronoi_gui.files.options import BLANKS

LF, CR, TAB, SPACE, QUOTE = b'\n\r\t "'

_EDGE = r"[^,;\t|\r\n]"
_RECORD = re.compile(rf"(?:(?<!{_EDGE}) *{cells.QUOTED} *(?!{_EDGE})|[^\r\n])*+".encode())
_COMMENT = re.compile(rb"#+[ \t].*|#[^,;\t| ]*(?: [^,;\t|]*)?|```\w*", re.DOTALL)


def byte_set(members: bytes) -> Bools:
    """A table that tells, indexed by a byte, whether it is one of the members."""
    table = np.zeros(256, dtype=np.bool_)
    table[list(members)] = True
    return table


_BEFORE_CELL = byte_set(b" \t\r\n,;|")
_FILLER = byte_set(b' \t\r\n,;|"\0\x1a')


class Records:
    """The records of text that ends with a whole one, whatever its separator."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.bytes = np.frombuffer(data, dtype=np.uint8)
        self.quotes = self._find_quotes()
        self.line_ends = self._find_line_ends()
        self.ends = self._without_quoted_breaks(self.line_ends)
        self.starts = np.concatenate(([0], self.ends))[:-1]

    def __len__(self) -> int:
        return len(self.ends)

    def find(self, byte: int) -> Ints:
        if byte not in self.data:
            return np.empty(0, dtype=np.intp)
        found = self.bytes == byte
        # Where no eight bytes hold it twice, searching them eight at a time takes half as long.
        octets = np.packbits(found, bitorder="little")
        places = np.flatnonzero(octets != 0)
        bits = octets.take(places)
        if (bits & (bits - 1)).any():
            return np.flatnonzero(found)
        places <<= 3
        places += np.bitwise_count(bits - 1)
        return places

    def at(self, places: Ints) -> Ints:
        """The bytes at some places; a line feed beyond either end."""
        inside = (places >= 0) & (places < len(self.data))
        return np.where(inside, self.bytes.take(places, mode="clip"), LF)

    def text(self, record: int) -> bytes:
        return self.data[self.starts[record] : self.stops[record]]

    @cached_property
    def lone_returns(self) -> Ints:
        returns = self.find(CR)
        return np.compress(self.bytes.take(returns + 1, mode="clip") != LF, returns)

    @cached_property
    def stops(self) -> Ints:
        """Where each record's line ending begins."""
        stops: Ints = self.ends - (self.bytes[self.ends - 1] == LF)
        stops -= (stops > self.starts) & (self.bytes[stops - 1] == CR)
        return stops

    @cached_property
    def lines(self) -> Ints:
        """The line on which each record begins, from 0."""
        if len(self.ends) == len(self.line_ends):
            return np.arange(len(self))
        return np.searchsorted(self.line_ends, self.starts, side="right")

    @cached_property
    def comments(self) -> Ints:
        if b"#" not in self.data and b"`" not in self.data:
            return np.empty(0, dtype=np.intp)
        marked = np.flatnonzero(byte_set(b"#`")[self.bytes[self.starts]])
        return marked[[bool(_COMMENT.fullmatch(self.text(record))) for record in marked.tolist()]]

    @cached_property
    def rows(self) -> Ints:
        """Which records are rows."""
        blank = _FILLER.take(self.bytes.take(self.starts))
        if blank.any():
            blank &= _FILLER[self.bytes[self.stops - 1]] | (self.stops == self.starts)
            if (blank & (self.stops > self.starts)).any():
                blank = np.logical_and.reduceat(_FILLER.take(self.bytes), self.starts)
        blank[self.comments] = True
        return np.flatnonzero(~blank)

    def _find_quotes(self) -> Ints:
        """None if no quote could open a cell, as when they all mean inches."""
        quotes = self.find(QUOTE)
        return quotes if _BEFORE_CELL[self.at(quotes - 1)].any() else quotes[:0]

    def _find_line_ends(self) -> Ints:
        breaks = self.find(LF)
        if len(self.lone_returns):
            breaks = np.sort(np.concatenate((breaks, self.lone_returns)))
        unfinished = self.data and self.data[-1] not in (LF, CR)
        return np.append(breaks + 1, len(self.data)) if unfinished else breaks + 1

    def _without_quoted_breaks(self, ends: Ints) -> Ints:
        if not len(self.quotes):
            return ends
        keep = np.ones(len(ends), dtype=np.bool_)
        unpaired = np.diff(np.searchsorted(self.quotes, ends), prepend=0) % 2
        if not unpaired.any():
            return ends
        bounds, last = [0, *ends.tolist()], -1
        for line in np.flatnonzero(unpaired).tolist():
            if line > last and (record := _RECORD.match(self.data, bounds[line])):
                last = bisect.bisect_right(bounds, record.end(), line + 1, len(ends)) - 1
                if last > line:
                    keep[line:last] = False
        return ends[keep]


class SplitRecords(Records):
    """Records divided into cells. A mark is the byte just before a cell that is not the first."""

    def __init__(self, data: bytes, separator: str) -> None:
        super().__init__(data)
        self.separator = separator

    def cells(self, record: int) -> list[str]:
        return cells.split(self.text(record).decode(errors="replace"), self.separator)

    @cached_property
    def is_regular(self) -> bool:
        """Whether all quotes pair up around whole cells, as RFC 4180 has it."""
        if not len(self.quotes):
            return True
        edges = byte_set(b'\r\n"' + self.separator.encode())
        return bool(
            not (np.searchsorted(self.quotes, self.ends) % 2).any()
            and edges[self.at(self.quotes[::2] - 1)].all()
            and edges[self.at(self.quotes[1::2] + 1)].all()
        )

    @cached_property
    def marks(self) -> Ints:
        marks = self._find_gaps() if self.separator == BLANKS else self.find(ord(self.separator))
        if not len(self.quotes):
            return marks
        if self.is_regular:
            return np.compress(np.searchsorted(self.quotes, marks) % 2 == 0, marks)
        quoted = np.diff(np.searchsorted(self.quotes, self.ends), prepend=0) > 0
        exact = [
            self.starts[record] + start - 1
            for record in np.flatnonzero(quoted).tolist()
            for start, _ in cells.spans(self.text(record).decode("latin-1"), self.separator)[1:]
        ]
        plain = marks[~quoted[np.searchsorted(self.ends, marks, side="right")]]
        return np.sort(np.concatenate((plain, np.array(exact, dtype=np.intp))))

    @cached_property
    def widths(self) -> Ints:
        """How many cells each record has."""
        marks = self.marks
        each, spare = divmod(len(marks), max(len(self), 1))
        if each and not spare:  # nearly always all alike, which is quicker to confirm than to count
            firsts, lasts = marks[::each], marks[each - 1 :: each]
            if (firsts >= self.starts).all() and (lasts < self.ends).all():
                return np.broadcast_to(np.intp(each + 1), len(self))
        return np.diff(np.searchsorted(marks, self.ends), prepend=0) + 1

    def cell_bounds(self, records: Ints, column: int) -> tuple[Ints, Ints]:
        """Where a column's cell starts and stops, in records that reach that column."""
        marks = np.append(self.marks, 0)
        following = np.searchsorted(self.marks, self.starts[records]) + column
        starts = marks[following - 1] + 1 if column else self.starts[records]
        is_last = self.widths[records] == column + 1
        return starts, np.where(is_last, self.stops[records], marks[following])

    def _find_gaps(self) -> Ints:
        """The last blank before each cell, but for the blanks that indent a line."""
        blank = (self.bytes == SPACE) | (self.bytes == TAB)
        edges = np.flatnonzero(np.diff(blank, prepend=False, append=False))
        firsts, lasts = edges[::2], edges[1::2] - 1
        breaks = byte_set(b"\r\n")
        return lasts[~breaks[self.at(firsts - 1)] & ~breaks[self.at(lasts + 1)]]
