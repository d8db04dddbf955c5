"""Text from the clipboard or the keyboard, laid into the table."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from voronoi_gui.core.checks import InputError
from voronoi_gui.files import Sheet, parse_number, parse_table
from voronoi_gui.files.formats.textbook import BookPoints
from voronoi_gui.files.reading import pasted_points
from voronoi_gui.files.table.sorting import RowOrder
from voronoi_gui.model.edits.class_edits import give_typed_classes
from voronoi_gui.model.edits.column_edits import set_columns
from voronoi_gui.model.edits.point_edits import set_cells
from voronoi_gui.model.evaluation import Snapshot, evaluate
from voronoi_gui.model.state import State
from voronoi_gui.translation import tr, tr_plural

MOST_CELLS = 200_000

_Cells = list[list[str]]


class Cursor(NamedTuple):
    """A cell of the table as it is seen."""

    place: int
    columns: Sequence[int]  # its own, and those to its right; one past the last is the class
    order: RowOrder


def pasted(snapshot: Snapshot, text: str, cursor: Cursor | None) -> State:
    """Over the cells from the cursor on, or else below the last row."""
    state, sheet = snapshot.state, snapshot.state.sheet
    if cursor is None:
        cells, columns = _as_rows(state, text)
        return _laid_in(state, cells, range(sheet.n_rows, sheet.n_rows + len(cells)), columns)
    if not cursor.order.serves(sheet):
        raise InputError(tr("The rows are being sorted. Paste again when that is done."))
    if cursor.columns[0] == len(sheet.names):
        lines = text.splitlines()[: sheet.n_rows - cursor.place]
        rows = cursor.order.rows_at(sheet, cursor.place + np.arange(len(lines)))
        return give_typed_classes(snapshot, dict(zip(rows.tolist(), lines, strict=True)))
    cells, columns = _as_block(state, text, cursor.columns)
    rows = cursor.order.rows_at(sheet, cursor.place + np.arange(len(cells)))
    positions = RowOrder.of_file(sheet).places_of(sheet, rows)
    return _laid_in(state, cells, positions.tolist(), columns)


def typed_cell(state: State, position: int, column: int, text: str) -> State:
    """In a new document the points lie on a line for as long as no y is typed."""
    typed = set_cells(state, {(position, column): text})
    if state.sheet.table.n_rows or len(state.sheet.names) != 2:
        return typed
    had_y, has_y = (bool(len(each.sheet.points((1,))[0])) for each in (state, typed))
    if state.columns == (0,) and has_y and not had_y:
        return set_columns(evaluate(typed, drawn=False), [0, 1])
    # Centres that were placed in the plane would lose their y.
    if len(state.columns) == 2 and not has_y and not len(state.run.centres):
        return set_columns(evaluate(typed, drawn=False), [0])
    return typed


def _as_rows(state: State, text: str) -> tuple[_Cells, Sequence[int]]:
    """Columns go by name if they can, else to those in use, else in order."""
    if book := pasted_points(text):
        return _as_points(state, book)
    sheet, names = Sheet(parse_table(text)), state.sheet.names
    own = [name for column, name in enumerate(sheet.names) if column not in sheet.result_columns]
    if sheet.table.options.header and set(own) <= set(names):
        return _cells(sheet), [names.index(name) for name in own]
    if len(sheet.names) == len(state.columns):
        return _cells(sheet), state.columns
    _check_room(len(sheet.names), len(names))
    return _cells(sheet), range(len(sheet.names))


def _as_block(state: State, text: str, columns: Sequence[int]) -> tuple[_Cells, Sequence[int]]:
    """One line with no tab is a cell's text, unless it is points that go into numbers or names."""
    sheet, lines = state.sheet, text.splitlines()
    is_block = "\t" in text or (len(lines) > 1 and columns[0] in sheet.numeric_columns)
    takes_points = columns[0] in (*sheet.numeric_columns, sheet.label_column)
    book = pasted_points(text) if takes_points and parse_number(text) is None else None
    if book and (columns[0] != sheet.label_column or len(book.points) > 1):
        return _as_points(state, book)
    if is_block and any(map(str.isdigit, text)):
        cells = _cells(Sheet(parse_table(text)))
    else:
        cells = [line.split("\t") for line in lines]
    width = max(map(len, cells), default=0)
    is_first = columns[0] == 0 or columns[0] == sheet.label_column
    if is_first and width == len(sheet.names):  # whole rows, which are copied in the file's order
        return cells, range(width)
    _check_room(width, len(columns))
    return cells, columns


def _as_points(state: State, book: BookPoints) -> tuple[_Cells, Sequence[int]]:
    """Into the columns in use, or else those of the same names. Names need a column of labels."""
    sheet, columns = state.sheet, list(state.columns)
    _check_size(book.points.size)
    if len(book.axes) != len(columns):
        if len(book.axes) < len(columns) or not set(book.axes) <= set(sheet.names):
            raise InputError(
                tr_plural(
                    "The pasted points have {n} coordinate, but those here have {p}. "
                    "Choose New and paste again to open them as a table of their own.",
                    "The pasted points have {n} coordinates, but those here have {p}. "
                    "Choose New and paste again to open them as a table of their own.",
                    len(book.axes),
                    p=len(columns),
                )
            )
        columns = [sheet.names.index(axis) for axis in book.axes]
    cells = [[_typed(value) for value in point] for point in book.points.tolist()]
    if not book.names or sheet.label_column is None:
        return cells, columns
    named = [[name, *point] for name, point in zip(book.names, cells, strict=True)]
    return named, [sheet.label_column, *columns]


def _cells(sheet: Sheet) -> _Cells:
    """As typed, but for numbers in a style that the open table might read otherwise."""
    width = len(sheet.names)
    _check_size(sheet.n_rows * width)
    cells = [[sheet.text(row, column) for column in range(width)] for row in range(sheet.n_rows)]
    for column in sheet.numeric_columns:
        rows, values = sheet.points((column,))
        for row, value in zip(rows.tolist(), values[:, 0].tolist(), strict=True):
            if not cells[row][column].isdecimal():
                cells[row][column] = _typed(value)
    return cells


def _typed(value: float) -> str:
    return repr(value).removesuffix(".0")


def _check_size(cells: int) -> None:
    if cells > MOST_CELLS:
        raise InputError(
            tr(
                "At most {limit:,} cells can be pasted into a table. "
                "Choose New and paste again to open them as a table of their own.",
                limit=MOST_CELLS,
            )
        )


def _check_room(width: int, room: int) -> None:
    if width > room:
        raise InputError(
            tr_plural(
                "The pasted text has {n} column, but there is room for {room}. "
                "Choose New and paste again to open it as a table of its own.",
                "The pasted text has {n} columns, but there is room for {room}. "
                "Choose New and paste again to open it as a table of its own.",
                width,
                room=room,
            )
        )


def _laid_in(
    state: State, cells: _Cells, positions: Sequence[int], columns: Sequence[int]
) -> State:
    _check_size(sum(map(len, cells)))
    texts = {
        (position, column): text
        for position, line in zip(positions, cells, strict=True)
        for column, text in zip(columns, line, strict=False)
    }
    return set_cells(state, texts)
