"""What a format with columns of its own is turned into."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from voronoi_gui.core.progress import Progress
from voronoi_gui.files.delimited.encoding import utf8
from voronoi_gui.files.formats.content import check_unpacked_size
from voronoi_gui.files.options import check_size

# A line with nothing in its cells would be no row, and later rows would lose their places.
EMPTY_ROW = "NA"
FILLER = ' \t\r\n,;|"\0\x1a'

_CELLS_AT_ONCE = 20_000


@dataclass(frozen=True)
class Conversion:
    names: Sequence[str]
    rows: Iterable[bytes]  # comma-separated UTF-8, with decimal points
    nominal: frozenset[int] = frozenset()  # columns that are declared to hold no quantities


def csv_lines(rows: Iterable[Sequence[str]], progress: Progress) -> Iterator[bytes]:
    """Pieces of text, from cells that are quoted already."""
    lines: list[str] = []
    held = size = 0
    for count, row in enumerate(rows, 1):
        line = ",".join(row)
        lines.append(line if line.strip(FILLER) else EMPTY_ROW + "," * (len(row) - 1))
        held, size = held + len(row), size + len(line)
        if held >= _CELLS_AT_ONCE:
            progress.report()
            check_size(rows=count)
            check_unpacked_size(size)
            yield utf8("\n".join([*lines, ""]))
            lines, held = [], 0
    yield utf8("\n".join([*lines, ""]))
