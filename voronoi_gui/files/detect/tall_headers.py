"""Headers of two or three rows: groups above the names, or questions and units below them."""

import re
from collections.abc import Sequence

from voronoi_gui.files.delimited.notation import is_missing, is_number, is_word
from voronoi_gui.files.detect.separators import filled_width
from voronoi_gui.files.detect.years import Rows, under
from voronoi_gui.files.options import RESULT_COLUMNS

_TALLEST = 3
_UNIT = re.compile(
    r"[\[(].*[\])]|[-–=:]+|[%‰°$€£]\w?|units?|deg\w*"
    r"|(?:[kcdmµunM]?(?:m|g|s|l|L|Hz|Pa|W|V)[²³23]?(?:/|$)){1,3}"
    r"|min|h|in|ft|lbs?|years?|days?|px|zł|PLN|EUR|USD|(?:\w*met(?:re|er)|second|\w*gram)s?"
)


def tiers(rows: Rows, header: int, numeric: Sequence[int]) -> list[int]:
    """The rows that name the columns between them, where the header alone leaves some alike."""

    def is_tier(record: int) -> bool:
        cells = under(rows.get(record, ()), numeric)
        is_title = filled_width(rows.get(record, ())) < 2
        return any(map(is_word, cells)) and not any(map(is_number, cells)) and not is_title

    def n_names(records: Sequence[int]) -> int:
        names = joined_names([rows[record] for record in records])
        return len(set(under(names, numeric)) - {""})

    # Row names, which are often numbers, need no name of their own.
    needed = len(numeric) - (0 in numeric and not rows[header][0].strip())
    found = [header]
    while len(found) < _TALLEST and n_names(found) < needed:
        taller = [[*found, found[-1] + 1]] * is_tier(found[-1] + 1)
        taller += [[found[0] - 1, *found]] * is_tier(found[0] - 1)
        best = max(taller, key=n_names, default=found)
        if n_names(best) <= n_names(found):
            break
        found = best
    return found


def joined_names(tiers: Sequence[Sequence[str]]) -> list[str]:
    """A name for each cell of the last tier. A group reaches right, up to the next one."""
    names, groups = [], [""] * (len(tiers) - 1)
    for column, own in enumerate(tiers[-1]):
        above = [under(tier, [column])[0] for tier in tiers[:-1]]
        for level, group in enumerate(above):
            if group:
                groups[level:] = above[level:]
                break
        parts = [*(groups if own.strip() else above), own.strip()]
        names.append(own if own in RESULT_COLUMNS else " ".join(dict.fromkeys(filter(None, parts))))
    return names


def last_of_header(rows: Rows, header: int, numeric: Sequence[int]) -> int:
    """The last of the rows under the names that only describe the columns."""
    last = header
    for record in [record for record in rows if record > header][:_TALLEST]:
        cells = under(rows[record], numeric)
        has_no_corner = not (rows[record][0].strip() and rows[header][0].strip())
        are_unlike_data = len(set(cells)) > 1 or (len(cells) > 1 and has_no_corner)
        are_words = are_unlike_data and all(map(is_word, cells))
        # pandas gives the name of the row names a line of its own.
        names_index = (
            record == header + 1
            and not rows[header][0]
            and header - 1 in rows
            and len(rows[header - 1]) == len(rows[record]) > filled_width(rows[record]) == 1
            and not is_number(rows[record][0])
            and not is_missing(rows[record][0])
        )
        if not (are_words or names_index or is_units(rows[record])):
            break
        last = record
    return last


def is_units(row: Sequence[str]) -> bool:
    """Whether a line holds units, or dashes that underline the names."""
    filled = [cell.strip() for cell in row if cell.strip()]
    others = [cell for cell in filled if not _UNIT.fullmatch(cell)]
    units = sum(map(is_word, filled)) - len(others)  # a dash beside a name is a missing value
    return bool(filled) and all(map(is_word, others)) and units >= len(others)


def describes(row: Sequence[str]) -> bool:
    """Whether a line holds a survey's questions, or its program's notes on them."""
    return 2 * sum(cell.strip().endswith(("?", "}")) for cell in row) >= len(row)
