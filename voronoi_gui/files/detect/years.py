"""Numbers that name columns: years, and series such as the 0, 1, 2 … that pandas writes."""

import itertools
import re
from collections.abc import Sequence

from voronoi_gui.files.delimited.notation import Notation, is_number, is_word

_CORNER = re.compile(
    r"|.*(country|region|state|name|city|area|geo|year|item|product|indicator|kraj|land|nazwa).*",
    re.IGNORECASE,
)


def numbers_are_names(
    row: Sequence[str], below: Sequence[Sequence[str]], numeric: Sequence[int]
) -> bool:
    """Whether the numbers in a row are unlike those below it, as names would be."""
    top = [text.strip() for text in under(row, numeric)]
    columns = [column for column, text in zip(numeric, top, strict=True) if text.isdecimal()]
    if not columns or sum(map(is_number, top)) > len(columns):
        return False
    names = [Notation().read(text) for text in under(row, columns)]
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
        return is_even and len(names) > 2 and 4 * alike < len(values)
    if is_even:
        return has_words or len(names) > 2 or (abs(steps[0]) == 1 and 1950 < names[0] < 2050)
    return is_ordered and len(names) > 3 and max(map(abs, steps)) <= 10


def under(row: Sequence[str], columns: Sequence[int]) -> list[str]:
    return [row[column].strip() if column < len(row) else "" for column in columns]
