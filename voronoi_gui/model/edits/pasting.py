"""Text from the clipboard, laid into the table."""

from voronoi_gui.core.checks import InputError
from voronoi_gui.files import CLASS_COLUMN, Sheet, parse_table
from voronoi_gui.model.edits.point_edits import set_cells
from voronoi_gui.model.state import State
from voronoi_gui.translation import tr, tr_plural

MOST_CELLS = 200_000


def pasted_rows(state: State, text: str) -> State:
    """Below the last row. Columns go by name if they can, else to those in use, else in order."""
    sheet, names = Sheet(parse_table(text)), state.sheet.names
    own = sheet.names[:-1] if sheet.names[-1] == CLASS_COLUMN else sheet.names
    if sheet.table.options.header and set(own) <= set(names):
        columns = [names.index(name) for name in own]
    elif len(sheet.names) == len(state.columns):
        columns = list(state.columns)
    else:
        columns = list(range(len(sheet.names)))
    return _laid_in(state, _cells(sheet), state.sheet.n_rows, columns)


def pasted_cells(state: State, text: str, position: int, column: int) -> State:
    """Over the cells from this one on."""
    lines = text.splitlines()
    if any(character.isdigit() for character in text) and (len(lines) > 1 or "\t" in text):
        cells = _cells(Sheet(parse_table(text)))
    else:
        cells = [line.split("\t") for line in lines]
    width = max(map(len, cells), default=0)
    return _laid_in(state, cells, position, list(range(column, column + width)))


def _cells(sheet: Sheet) -> list[list[str]]:
    """As typed, but for numbers in a style that the open table might read otherwise."""
    width = len(sheet.names)
    if sheet.n_rows * width > MOST_CELLS:
        raise InputError(
            tr(
                "At most {limit:,} cells can be pasted into a table. "
                "Choose New and paste again to open them as a table of their own.",
                limit=MOST_CELLS,
            )
        )
    cells = [[sheet.text(row, column) for column in range(width)] for row in range(sheet.n_rows)]
    for column in sheet.numeric_columns:
        rows, values = sheet.points((column,))
        for row, value in zip(rows.tolist(), values[:, 0].tolist(), strict=True):
            if not cells[row][column].isdecimal():
                cells[row][column] = repr(value).removesuffix(".0")
    return cells


def _laid_in(state: State, cells: list[list[str]], position: int, columns: list[int]) -> State:
    room = len(state.sheet.names) - min(columns, default=0)
    if len(columns) > room:
        raise InputError(
            tr_plural(
                "The pasted text has {n} column, but there is room for {room}. "
                "Choose New and paste again to open it as a table of its own.",
                "The pasted text has {n} columns, but there is room for {room}. "
                "Choose New and paste again to open it as a table of its own.",
                len(columns),
                room=room,
            )
        )
    texts = {
        (position + offset, column): text
        for offset, line in enumerate(cells)
        for column, text in zip(columns, line, strict=False)
    }
    return set_cells(state, texts)
