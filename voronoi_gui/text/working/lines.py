"""The kinds of line on the blackboard."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

_CELL_MARGIN = 3  # in characters


@dataclass(frozen=True)
class SectionTitle:
    """May hold a user's text."""

    text: str


@dataclass(frozen=True)
class Prose:
    """Plain words, which may be a user's. Only ours have `symbols`, such as J_W, among them."""

    text: str
    symbols: bool = False


@dataclass(frozen=True)
class Formula:
    """Mathematics typed as in `J_W = Σ p_j J_j = 23/24`. Only its `label` may be a user's text."""

    text: str
    label: str = ""


Entry = Prose | Formula


@dataclass(frozen=True)
class WorkedRow:
    entries: tuple[Entry, ...]
    marked: frozenset[int] = frozenset()  # places in `entries`
    row: int | None = None  # of the cloud, if this is about one point


@dataclass(frozen=True)
class WorkedTable:
    """The first column names the rows."""

    header: tuple[Entry, ...]
    rows: tuple[WorkedRow, ...]

    def bands(self, width: int) -> Iterator[WorkedTable]:
        """The table cut into parts about `width` characters wide, each with the first column."""
        columns = zip(self.header, *(row.entries for row in self.rows), strict=True)
        widths = [max(len(entry.text) for entry in column) + _CELL_MARGIN for column in columns]
        band, last = [0], len(widths) - 1
        for column in range(1, len(widths)):
            # The last column is a verdict on the others, and would say little alone.
            if len(band) > 1 and column < last and sum(widths[i] for i in (*band, column)) > width:
                yield self._only(band)
                band = [0]
            band.append(column)
        yield self._only(band)

    def _only(self, columns: list[int]) -> WorkedTable:
        rows = (
            replace(
                row,
                entries=tuple(row.entries[column] for column in columns),
                marked=frozenset(i for i, column in enumerate(columns) if column in row.marked),
            )
            for row in self.rows
        )
        return WorkedTable(tuple(self.header[column] for column in columns), tuple(rows))


Line = SectionTitle | Prose | Formula | WorkedTable
