"""Making sure that a saved table opens again with no questions, and to the same numbers."""

from collections.abc import Sequence
from dataclasses import replace

from voronoi_gui.core.checks import InputError
from voronoi_gui.files.delimited.notation import Notation, reads_two_ways
from voronoi_gui.files.delimited.records import SplitRecords
from voronoi_gui.files.detect.hints import EXCEL_HINT, own_hint
from voronoi_gui.files.options import DETECT, ColumnUnit, ReadOptions
from voronoi_gui.files.reading import table_from

_CELLS_COMPARED = 4_000


def with_hint_if_needed(
    head: bytes, start: bytes, options: ReadOptions, notations: Sequence[Notation], newline: bytes
) -> bytes:
    """The head of a file whose rows begin with `start`, and are meant to be read like this.

    An encoding among the options is always named.
    """
    assert options.separator is not None
    grid = SplitRecords(start, options.separator)
    rows = [
        grid.cells(record) for record in grid.rows[: 1 + _CELLS_COMPARED // max(len(notations), 1)]
    ]
    meant = len(grid.rows), [_numbers(row, notations) for row in rows]

    def reads_back(options: ReadOptions) -> bool:
        try:
            again = table_from([head + start], options)
        except InputError:
            return False
        found = again.layout.notations[: len(notations)]
        first_rows = range(min(len(rows), again.n_rows))
        return (again.n_rows, [_numbers(again.cells(row), found) for row in first_rows]) == meant

    if not options.encoding and reads_back(DETECT):
        return head
    pairs = (pair for row in rows for pair in zip(row, notations, strict=False))
    in_doubt = (notation.decimal for text, notation in pairs if reads_two_ways(text))
    options = replace(options, decimal=next(in_doubt, options.decimal))
    if not reads_back(options):  # edits may have tipped the judgement of a column's unit
        units = (ColumnUnit(c, own.unit, own.style) for c, own in enumerate(notations))
        options = replace(options, units=tuple(own for own in units if own.unit or own.style))
        if not options.units or not reads_back(options):
            return head  # it is no longer a table of numbers, which no hint would mend
    lines = SplitRecords(head, grid.separator)
    cut = lines.ends[0] if head and EXCEL_HINT.fullmatch(lines.text(0)) else 0
    return head[:cut] + own_hint(options).encode() + newline + head[cut:]


def _numbers(texts: Sequence[str], notations: Sequence[Notation]) -> list[str]:
    """As text, so that NaN equals NaN."""
    return [repr(notation.read(text)) for text, notation in zip(texts, notations, strict=False)]
