"""What stands above the rows: hints, titles, comments, column names and units."""

import itertools
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from voronoi_gui.files.delimited import cells
from voronoi_gui.files.delimited.notation import is_missing, is_number, is_word
from voronoi_gui.files.delimited.records import Records
from voronoi_gui.files.detect.hints import is_hint
from voronoi_gui.files.detect.lookalikes import with_names_as_words, with_places_as_numbers
from voronoi_gui.files.detect.separators import (
    filled_width,
    find_separator,
    has_doubled_tabs,
    usual_width,
)
from voronoi_gui.files.detect.tall_headers import (
    describes,
    is_units,
    joined_names,
    last_of_header,
    tiers,
)
from voronoi_gui.files.detect.years import Rows, could_be_data, numbered_header, under
from voronoi_gui.files.options import BLANKS, CLASS_COLUMN, RESULT_COLUMNS, ReadOptions, check_size

_LINES, _CHARACTERS = 200, 40_000
_TABS = re.compile(rf"\s*\t\s*| (?=(?:{'|'.join(RESULT_COLUMNS)})\b)")
_IN_BRACKETS = re.compile(r"[\[(].*[\])]")


@dataclass(frozen=True)
class TableHead:
    separator: str
    size: int  # how many records stand above the rows
    header: int | None  # which of them names the columns
    shift: int = 0  # 1 when the header has no cell above the row names, as R writes it
    groups: int = 0  # how many records just above the header add to its names
    doubled_tabs: bool = False  # why the separator is blanks
    tabbed_names: bool = False  # among blanks, the names have spaces and only tabs divide them

    def names(self, head: Records) -> list[str]:
        if self.header is None:
            return []
        text = head.text(self.header).decode(errors="replace")
        if self.header in head.comments:  # as NumPy writes it
            text = text.lstrip("#").lstrip(" ")
        names = _names_in(cells.split(text, self.separator), self.separator)
        if self.tabbed_names:
            names = _TABS.split(text.strip())
        if self.groups:
            above = (head.text(r) for r in range(self.header - self.groups, self.header))
            groups = [cells.split(t.decode(errors="replace"), self.separator) for t in above]
            names = joined_names([*groups, names])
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
    if not options.separator and separator == "\t" and has_doubled_tabs(records):
        return replace(
            find_heading(records, replace(options, separator=BLANKS), ask), doubled_tabs=True
        )
    rows: Rows = {record: cells.split(line, separator) for record, line in lines.items()}
    check_size(columns=max(map(len, rows.values()), default=0))
    tabbed = _tabbed_names(rows, lines) if separator == BLANKS else {}
    rows = {**rows, **tabbed}
    saved_header, rows = _without_classes(rows, records)
    rows = with_names_as_words(with_places_as_numbers(rows))
    with_numbers = [row for row in rows.values() if any(map(is_number, row))]
    width = usual_width(with_numbers or list(rows.values()))
    numeric = _numeric_columns([row for row in with_numbers if filled_width(row) >= width], width)
    candidates = [record for record, row in rows.items() if could_be_data(row, numeric, width)]
    first = min(candidates or rows, default=len(records))
    if options.header is False:
        return TableHead(separator, first, None)
    words = _find_header(rows, numeric, width, separator)
    if words is None and saved_header is None:
        commented = _commented_header(records, first, separator, width)
        if commented is not None:
            return TableHead(separator, first, commented)
    named = numbered_header(rows, words, numeric)
    if not named and words is not None:
        named = [words] if separator == BLANKS else tiers(rows, words, numeric)
    if saved_header is not None and named[-1:] != [saved_header]:
        named = [saved_header]
    elif not named and rows and options.header:
        named = [first]
    if not named:
        return TableHead(separator, first, None)
    header = named[-1]
    shift = int(_lacks_row_names(rows, header, width, lines))
    size = 1 + last_of_header(rows, header, numeric)
    return TableHead(
        separator, size, header, shift, groups=len(named) - 1, tabbed_names=header in tabbed
    )


def _tabbed_names(rows: Rows, lines: Mapping[int, str]) -> Rows:
    """The first line, if it fits the table when divided at tabs alone."""
    first, width = next(iter(rows), 0), usual_width(list(rows.values()))
    names = _TABS.split(lines.get(first, "").strip())
    fits = 1 < len(names) == width < len(rows[first]) and not any(map(is_number, names))
    return {first: names} if fits else {}


def _without_classes(rows: Rows, records: Records) -> tuple[int | None, Rows]:
    """The header that ends with our class column, if any, and the rows as they were before it."""
    header = next((r for r, row in rows.items() if row[1:][-1:] == [CLASS_COLUMN]), None)
    # Under NumPy's commented header, such a row is only in a class of that name.
    if header is None or any(
        records.text(r).endswith(CLASS_COLUMN.encode())
        for r in records.comments[records.comments < header]
    ):
        return None, rows
    width = len(rows[header])
    added = (
        len(RESULT_COLUMNS)
        if tuple(rows[header][1:][-len(RESULT_COLUMNS) :]) == RESULT_COLUMNS
        else 1
    )
    return header, {r: row[:-added] if len(row) >= width else row for r, row in rows.items()}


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


def _find_header(rows: Rows, numeric: Sequence[int], width: int, separator: str) -> int | None:
    """The fullest line of words above the first complete row of numbers."""
    if not numeric:
        return next((record for record, row in rows.items() if filled_width(row) == width), None)
    widest = max(len(row) for row in rows.values() if any(map(is_number, row)))
    best, best_size = None, 0
    for (record, row), (_, following) in itertools.pairwise([*rows.items(), (0, [])]):
        values = under(row, numeric)
        if all(map(is_number, values)) and (
            best is not None or not _is_detail(rows, record, numeric)
        ):
            break
        if best_size == width and any(map(is_number, values)) and not any(map(is_word, values)):
            break  # a row with gaps, under a full header
        is_title = filled_width(row) == 1 < width and not _names_one_column(
            row, following, separator
        )
        is_sentence = separator == BLANKS and len(_names_in(row, separator)) > widest
        if is_title or is_sentence or any(map(is_number, values)) or not any(map(is_word, values)):
            continue
        size = len({cell.strip() for cell in row[:width]} - {""})
        is_under = best is not None and all(r in rows for r in range(best, record))
        if is_under and best_size == width and describes(row):
            continue
        is_under_names = is_under and _are_surely_names(rows[best or 0], separator)
        if size > best_size or (size == best_size and not is_under_names and not is_units(row)):
            best, best_size = record, size
    return best


def _are_surely_names(row: Sequence[str], separator: str) -> bool:
    """False of what could as well be a title with separators in it, or a detail and its value."""
    is_prose = separator == BLANKS or any(cell.startswith(" ") for cell in row)
    return all(len(cell.strip()) <= 2 for cell in row) or (len(row) > 2 and not is_prose)


def _names_one_column(row: Sequence[str], following: Sequence[str], separator: str) -> bool:
    """Whether a lone word is R's header for one column with row names."""
    return separator == BLANKS and len(row) == 1 and len(following) == 2 and following[0] == "1"


def _is_detail(rows: Rows, record: int, numeric: Sequence[int]) -> bool:
    """Whether a line such as `Rows,344` is followed soon by a gap and a line of words."""
    return (
        len(rows[record]) == 2
        and is_word(rows[record][0])
        and any(
            record < later < 12 and later - 1 not in rows and all(map(is_word, under(row, numeric)))
            for later, row in rows.items()
        )
    )


def _commented_header(records: Records, first: int, separator: str, width: int) -> int | None:
    if first - 1 not in records.comments or not records.text(first - 1).startswith(b"#"):
        return None
    names = TableHead(separator, first, first - 1).names(records)
    fits = len(names) == width and not any(map(is_number, names))
    return first - 1 if fits and not is_hint(records.text(first - 1)) else None


def _lacks_row_names(rows: Rows, header: int, width: int, lines: Mapping[int, str]) -> bool:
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
