"""The changes that saving makes to a piece of text. Every other byte stays as it was."""

from collections.abc import Mapping, Sequence

import numpy as np

from voronoi_gui.core.arrays import Bools, Ints
from voronoi_gui.files.delimited import cells
from voronoi_gui.files.delimited.encoding import KEEP_BYTES, utf8
from voronoi_gui.files.delimited.records import SplitRecords


def with_cells(grid: SplitRecords, changes: Mapping[int, Mapping[int, str]]) -> SplitRecords:
    """The text with some cells retyped, given by record and then by column."""
    records = {}
    for record, texts in changes.items():
        line = grid.text(record).decode(errors=KEEP_BYTES)
        lacking = max(texts) + 1 - len(cells.spans(line, grid.separator))
        line += (grid.separator + cells.written("", grid.separator)) * lacking
        spans = cells.spans(line, grid.separator)
        for column in sorted(texts, reverse=True):
            start, stop = spans[column]
            cell = utf8(cells.written(texts[column], grid.separator)).decode()
            line = line[:start] + cell + line[stop:]
        records[record] = line
    return with_records(grid, records)


def with_records(grid: SplitRecords, records: Mapping[int, str]) -> SplitRecords:
    if not records:
        return grid
    parts, done = [], 0
    for record in sorted(records):
        # Nothing before \n could join it to a \r above, and two records would become one.
        line = records[record] or '""'
        parts += [grid.data[done : grid.starts[record]], line.encode(errors=KEEP_BYTES)]
        done = grid.stops[record]
    return SplitRecords(b"".join([*parts, grid.data[done:]]), grid.separator)


class Splice:
    """Cuts and additions at many places of a text, all made in one pass."""

    def __init__(self, grid: SplitRecords) -> None:
        self.grid = grid
        self._cuts: list[tuple[Ints, Ints]] = []
        self._places = self._lengths = np.empty(0, dtype=np.intp)
        self._added = np.empty(0, dtype=np.uint8)

    def cut_records(self, records: Ints) -> None:
        self._cuts.append((self.grid.starts[records], self.grid.ends[records]))

    def cut_column(self, records: Ints, column: int, is_first: bool) -> Bools:
        """Cut a column and a separator beside it. Returns which of the records had both.

        `is_first` means that no column before it stays, so the separator after it goes.
        """
        has_both: Bools = self.grid.widths[records] > column + is_first
        starts, stops = self.grid.cell_bounds(records[has_both], column)
        self._cuts.append((starts, stops + 1) if is_first else (starts - 1, stops))
        return has_both

    def append_each(self, records: Ints, gaps: Ints, endings: Sequence[str]) -> None:
        """End each record with some empty cells and then its own cells, written already."""
        separator = self.grid.separator
        empty = cells.written("", separator) + separator
        pairs = zip(gaps.tolist(), endings, strict=True)
        added = [utf8(separator + empty * gap + ending) for gap, ending in pairs]
        self._places = self.grid.stops[records]
        self._lengths = np.fromiter(map(len, added), np.intp, len(added))
        self._added = np.frombuffer(b"".join(added), np.uint8)

    def append(self, records: Ints, gaps: Ints, labels: Ints, texts: Sequence[str]) -> None:
        """End each record with some empty cells and then one of the texts; label −1 is empty."""
        separator = self.grid.separator
        choices = len(texts) + 1
        kinds = gaps * choices + labels % choices
        used = np.flatnonzero(np.bincount(kinds))
        endings = [
            utf8(separator + cells.joined([""] * gap + [[*texts, ""][label]], separator))
            for gap, label in (divmod(kind, choices) for kind in used.tolist())
        ]
        lengths = np.array([len(ending) for ending in endings], dtype=np.intp)
        chosen = np.searchsorted(used, kinds)
        self._places, self._lengths = self.grid.stops[records], lengths[chosen]
        offsets = (np.cumsum(lengths) - lengths)[chosen]
        self._added = np.frombuffer(b"".join(endings), np.uint8)[_ranges(offsets, self._lengths)]

    def result(self) -> bytes:
        data, places = self.grid.bytes, self._places
        cuts = np.concatenate(
            [
                np.empty(0, np.intp),
                *(_ranges(starts, stops - starts) for starts, stops in self._cuts),
            ]
        )
        if len(cuts):
            data = np.delete(data, cuts)
            places = places - np.searchsorted(np.sort(cuts, kind="stable"), places)
        if len(places):
            is_old = np.ones(len(data) + len(self._added), dtype=np.bool_)
            new = np.repeat(places, self._lengths) + np.arange(len(self._added))
            is_old[new] = False
            merged = np.empty(len(is_old), dtype=np.uint8)
            merged[is_old], merged[new] = data, self._added
            data = merged
        return data.tobytes()


def _ranges(starts: Ints, lengths: Ints) -> Ints:
    """Every place in each of some ranges."""
    before = np.cumsum(lengths) - lengths
    places: Ints = np.repeat(starts - before, lengths) + np.arange(lengths.sum())
    return places
