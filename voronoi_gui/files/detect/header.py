"""What stands above the rows: hints, titles, comments, column names and units."""

import itertools
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from voronoi_gui.files.delimited import cells
from voronoi_gui.files.delimited.notation import Notation, is_missing, is_number
from voronoi_gui.files.delimited.records import Records
from voronoi_gui.files.detect.hints import is_hint
from voronoi_gui.files.detect.separators import filled_width, find_separator, usual_width
from voronoi_gui.files.options import BLANKS, CLASS_COLUMN, ReadOptions, check_size

_LINES, _CHARACTERS = 200, 40_000
_IN_BRACKETS = re.compile(r"[\[(].*[\])]")
_UNIT = re.compile(
    r"[\[(].*[\])]|[-–=:]+|[%‰°$€£]\w?|units?|deg\w*"
    r"|(?:[kcdmµunM]?(?:m|g|s|l|L|Hz|Pa|W|V)[²³23]?(?:/|$)){1,3}"
    r"|min|h|in|ft|lbs?|years?|days?|px|zł|PLN|EUR|USD|(?:\w*met(?:re|er)|second|\w*gram)s?"
)
_Rows = Mapping[int, Sequence[str]]


@dataclass(frozen=True)
class TableHead:
    separator: str
    size: int  # how many records stand above the rows
    header: int | None  # which of them names the columns
    shift: int = 0  # 1 when the header has no cell above the row names, as R writes it

    def names(self, head: Records) -> list[str]:
        if self.header is None:
            return []
        text = head.text(self.header).decode(errors="replace")
        if self.header in head.comments:  # as NumPy writes it
            text = text.lstrip("#").lstrip(" ")
        names = _names_in(cells.split(text, self.separator), self.separator)
        return [""] * self.shift + [cells.as_name(name) for name in names]


def _names_in(row: Sequence[str], separator: str) -> list[str]:
    """Among blanks, a unit in brackets belongs to the name before it."""
    names: list[str] = []
    for cell in row:
        if separator == BLANKS and names and _IN_BRACKETS.fullmatch(cell):
            names[-1] += " " + cell
        else:
            names.append(cell)
    return names


def find_heading(records: Records, options: ReadOptions, ask: bool) -> TableHead:
    lines = _first_lines(records)
    by_number = {int(records.lines[record]) + 1: line for record, line in lines.items()}
    separator = options.separator or find_separator(by_number, options, ask)
    rows: _Rows = {record: cells.split(line, separator) for record, line in lines.items()}
    check_size(columns=max(map(len, rows.values()), default=0))
    saved_header, rows = _without_classes(rows, records)
    with_numbers = [row for row in rows.values() if any(map(is_number, row))]
    width = usual_width(with_numbers or list(rows.values()))
    numeric = _numeric_columns([row for row in with_numbers if filled_width(row) >= width], width)
    candidates = [record for record, row in rows.items() if _could_be_data(row, numeric, width)]
    first = min(candidates or rows, default=len(records))
    header = None if options.header is False else saved_header
    if header is None and options.header is not False:
        header = _find_header(rows, numeric, width, separator)
    if header is None and options.header is not False:
        commented = _commented_header(records, first, separator, width)
        if commented is not None:
            return TableHead(separator, first, commented)
        if rows and (options.header or _numbers_are_names(rows, first, numeric)):
            header = first
    if header is None:
        return TableHead(separator, first, None)
    following = next((record for record in rows if record > header), header)
    size = 1 + (following if _is_units(rows[following]) else header)
    return TableHead(separator, size, header, int(_lacks_row_names(rows, header, width, lines)))


def _without_classes(rows: _Rows, records: Records) -> tuple[int | None, _Rows]:
    """The header that ends with our class column, if any, and the rows as they were before it."""
    header = next((r for r, row in rows.items() if row[1:][-1:] == [CLASS_COLUMN]), None)
    # Under NumPy's commented header, such a row is only in a class of that name.
    if header is None or any(
        records.text(r).endswith(CLASS_COLUMN.encode())
        for r in records.comments[records.comments < header]
    ):
        return None, rows
    width = len(rows[header])
    return header, {r: row[:-1] if len(row) >= width else row for r, row in rows.items()}


def _first_lines(records: Records) -> dict[int, str]:
    lines, characters = {}, 0
    for record in records.rows[:_LINES].tolist():
        text = records.text(record)
        if not is_hint(text):
            lines[record] = text.decode(errors="replace")
        characters += len(text)
        if characters > (_CHARACTERS if len(lines) > 5 else 10 * _CHARACTERS):
            break
    return lines


def _numeric_columns(rows: Sequence[Sequence[str]], width: int) -> list[int]:
    return [
        column
        for column in range(width)
        if 2 * sum(is_number(row[column]) for row in rows)
        >= max(1, sum(not is_missing(row[column]) for row in rows))
    ]


def _under(row: Sequence[str], columns: Sequence[int]) -> list[str]:
    return [row[column].strip() if column < len(row) else "" for column in columns]


def _is_word(text: str) -> bool:
    return not is_missing(text) and not is_number(text)


def _could_be_data(row: Sequence[str], numeric: Sequence[int], width: int) -> bool:
    """False of a title or a line of details above a table that has no header."""
    values = _under(row, numeric)
    if filled_width(row) == 1 < width:
        return is_missing(row[0]) or (is_number(row[0]) and len(row) > 1)
    return not row[0].rstrip().endswith(":") and (width > 1 or not any(map(_is_word, values)))


def _find_header(rows: _Rows, numeric: Sequence[int], width: int, separator: str) -> int | None:
    """The fullest line of words above the first complete row of numbers."""
    if not numeric:
        return next((record for record, row in rows.items() if filled_width(row) == width), None)
    widest = max(len(row) for row in rows.values() if any(map(is_number, row)))
    best, best_size = None, 0
    for (record, row), (_, following) in itertools.pairwise([*rows.items(), (0, [])]):
        values = _under(row, numeric)
        if all(map(is_number, values)) and (
            best is not None or not _is_detail(rows, record, numeric)
        ):
            break
        if best_size == width and any(map(is_number, values)) and not any(map(_is_word, values)):
            break  # a row with gaps, under a full header
        is_title = filled_width(row) == 1 < width and not _names_one_column(
            row, following, separator
        )
        is_sentence = separator == BLANKS and len(_names_in(row, separator)) > widest
        if is_title or is_sentence or any(map(is_number, values)) or not any(map(_is_word, values)):
            continue
        size = len({cell.strip() for cell in row[:width]} - {""})
        is_under_names = best == record - 1 and _are_surely_names(rows[record - 1], separator)
        if size > best_size or (size == best_size and not is_under_names and not _is_units(row)):
            best, best_size = record, size
    return best


def _are_surely_names(row: Sequence[str], separator: str) -> bool:
    """False of what could as well be a title with separators in it, or a detail and its value."""
    is_prose = separator == BLANKS or any(cell.startswith(" ") for cell in row)
    return all(len(cell.strip()) <= 2 for cell in row) or (len(row) > 2 and not is_prose)


def _names_one_column(row: Sequence[str], following: Sequence[str], separator: str) -> bool:
    """Whether a lone word is R's header for one column with row names."""
    return separator == BLANKS and len(row) == 1 and len(following) == 2 and following[0] == "1"


def _is_detail(rows: _Rows, record: int, numeric: Sequence[int]) -> bool:
    """Whether a line such as `Rows,344` is followed soon by a gap and a line of words."""
    return (
        len(rows[record]) == 2
        and _is_word(rows[record][0])
        and any(
            record < later < 12
            and later - 1 not in rows
            and all(map(_is_word, _under(row, numeric)))
            for later, row in rows.items()
        )
    )


def _is_units(row: Sequence[str]) -> bool:
    """Whether a line holds units, or dashes that underline the names."""
    filled = [cell.strip() for cell in row if cell.strip()]
    others = [cell for cell in filled if not _UNIT.fullmatch(cell)]
    units = sum(map(_is_word, filled)) - len(others)  # a dash beside a name is a missing value
    return bool(filled) and all(map(_is_word, others)) and units >= len(others)


def _commented_header(records: Records, first: int, separator: str, width: int) -> int | None:
    if first - 1 not in records.comments or not records.text(first - 1).startswith(b"#"):
        return None
    names = TableHead(separator, first, first - 1).names(records)
    fits = len(names) == width and not any(map(is_number, names))
    return first - 1 if fits and not is_hint(records.text(first - 1)) else None


def _numbers_are_names(rows: _Rows, first: int, numeric: Sequence[int]) -> bool:
    """Whether the first row is years, or the 0, 1, … that pandas writes, above other numbers."""
    read = Notation().read
    top = _under(rows[first], numeric)
    columns = [column for column, text in zip(numeric, top, strict=True) if text.isdecimal()]
    if not columns or sum(map(is_number, top)) > len(columns):
        return False
    names = [read(text) for text in _under(rows[first], columns)]
    below = [_under(row, columns) for record, row in rows.items() if record > first]
    values = [text for row in below for text in row if is_number(text)]
    has_words = any(map(_is_word, rows[first]))
    if len(set(names)) < len(names) or not values or (len(names) < 2 and not has_words):
        return False
    if all(1900 <= name <= 2100 for name in names):
        return not any(1700 <= read(text) <= 2300 for text in values)
    steps = {after - before for before, after in itertools.pairwise(names)}
    is_series = len(steps) == 1 and (names[:2] == [0, 1] or (len(names) > 2 and has_words))
    is_indexed = not rows[first][0] and rows.get(first + 1, [""])[0] == "0"
    all_decimal = len(below) >= 4 and not any(text.lstrip("-").isdecimal() for text in values)
    return is_series and (is_indexed or all_decimal)


def _lacks_row_names(rows: _Rows, header: int, width: int, lines: Mapping[int, str]) -> bool:
    below = [record for record in rows if record > header]
    is_quoted = lines[header].startswith('"')
    if len(rows[header]) != width - 1 or not below or (width == 2 and not is_quoted):
        return False
    firsts = [rows[record][0] for record in below if rows[record][0]]
    are_names = all(lines[record].startswith('"') for record in below) or not any(
        map(is_number, firsts)
    )
    are_counted = any(
        firsts == [str(start + offset) for offset in range(len(firsts))] for start in (0, 1)
    )
    ends_in_number = is_number(rows[below[0]][-1]) or is_quoted
    return (are_names or are_counted) and ends_in_number and len(set(firsts)) == len(firsts)
