"""Numbers that name columns: years, and series such as the 0, 1, 2 … that pandas writes."""

import itertools
import re
from collections.abc import Mapping, Sequence

from voronoi_gui.files.delimited.notation import Notation, is_missing, is_number, is_word
from voronoi_gui.files.detect.separators import filled_width

Rows = Mapping[int, Sequence[str]]

_AFTER_YEAR = re.compile(r"(?<=^\d{4})(\.0|\*+| [a-z]| ?\([a-z]\))$")
_CORNER = re.compile(
    r"|(country|region|state|name|city|area|geo|year|item|product|indicator|kraj|land|nazwa)"
    r"([ _/]?(name|code|area|time|year))?",
    re.IGNORECASE,
)


def numbered_header(rows: Rows, words: int | None, numeric: Sequence[int]) -> list[int]:
    """The first row of numbers if they are names, after any row of words that groups them."""
    later = [record for record in rows if words is None or record > words]
    first = next((record for record in later if _has_values(rows, record, numeric)), None)
    if first is None:
        return []
    below = [rows[record] for record in later if record > first]
    if not _numbers_are_names(rows[first], below, numeric):
        return []
    if words is None:
        return [first]
    groups = under(rows[words], numeric)
    is_full = all(groups[1:] if 0 in numeric else groups) and len(set(groups)) == len(groups)
    names = under(rows[first], numeric)
    needs_groups = not rows[first][0].strip() or len(set(names)) < len(names)
    if words == first - 1 and needs_groups and not is_full:
        return [words, first]
    is_detail = words < first - 1 and filled_width(rows[words]) == 2 < filled_width(rows[first])
    return [first] if any(map(is_word, rows[first])) and (is_detail or not is_full) else []


def _has_values(rows: Rows, record: int, numeric: Sequence[int]) -> bool:
    """False of a title or a detail above the table, even one with a number in it."""
    row, width = rows[record], max(numeric, default=0) + 1
    if filled_width(row) <= 2 < width and record + 1 not in rows:
        return False
    return any(map(is_number, under(row, numeric))) and could_be_data(row, numeric, width)


def could_be_data(row: Sequence[str], numeric: Sequence[int], width: int) -> bool:
    """False of a title or a line of details above a table that has no header."""
    values = under(row, numeric)
    if filled_width(row) == 1 < width:
        return is_missing(row[0]) or (is_number(row[0]) and len(row) > 1)
    return not row[0].rstrip().endswith(":") and (width > 1 or not any(map(is_word, values)))


def _numbers_are_names(
    row: Sequence[str], below: Sequence[Sequence[str]], numeric: Sequence[int]
) -> bool:
    """Whether the numbers in a row are unlike those below it, as names would be."""
    top = under(row, numeric)
    if row[0].strip() and _CORNER.fullmatch(row[0].strip()):
        top = [_AFTER_YEAR.sub("", text) for text in top]
    columns = [column for column, text in zip(numeric, top, strict=True) if text.isdecimal()]
    if not columns or sum(map(is_number, top)) > len(columns):
        return False
    names = _once([float(text) for text in top if text.isdecimal()])
    values = [text for cells in below for text in under(cells, columns) if is_number(text)]
    has_words = any(map(is_word, row))
    if len(set(names)) < len(names) or not values or (len(names) < 2 and not has_words):
        return False
    steps = {after - before for before, after in itertools.pairwise(names)}
    all_decimal = len(below) >= 4 and not any(text.lstrip("-").isdecimal() for text in values)
    if all(1800 <= name <= 2100 for name in names):
        has_corner = bool(_CORNER.fullmatch(row[0].strip())) or any(map(is_word, top))
        return all_decimal or _are_years(names, values, has_words, has_corner)
    is_series = len(steps) == 1 and (names[:2] == [0, 1] or (len(names) > 2 and has_words))
    is_indexed = not row[0] and below[0][0] == "0"
    return is_series and (is_indexed or all_decimal)


def _once(names: list[float]) -> list[float]:
    """One round of a series that starts again under each group."""
    period = len(set(names))
    return names[:period] if period > 1 and names[period:] == names[:-period] else names


def _are_years(
    names: Sequence[float], texts: Sequence[str], has_words: bool, has_corner: bool
) -> bool:
    """Among values near 2000 it takes more: a name in the corner, or years at even steps."""
    values = [Notation().read(text) for text in texts]
    steps = [after - before for before, after in itertools.pairwise(names)]
    is_even = len(set(steps)) == 1 and abs(steps[0]) in (1, 2, 5, 10)
    if not any(1700 <= value <= 2300 for value in values):
        return min(names) >= 1900 or is_even or has_corner
    is_ordered = all(step > 0 for step in steps) or all(step < 0 for step in steps)
    if has_corner and is_ordered:
        return True
    if all(1800 <= value <= 2100 and value.is_integer() for value in values):
        alike = sum(after - before in steps[:1] for before, after in itertools.pairwise(values))
        is_rare = 4 * alike < len(values) if len(names) > 2 else 20 * (alike + 1) < len(values)
        return is_even and is_rare and (len(names) > 2 or steps == [1])
    if is_even:
        return has_words or len(names) > 2 or (abs(steps[0]) == 1 and 1950 < names[0] < 2050)
    return is_ordered and len(names) > 3 and max(map(abs, steps)) <= 10


def under(row: Sequence[str], columns: Sequence[int]) -> list[str]:
    return [row[column].strip() if column < len(row) else "" for column in columns]
