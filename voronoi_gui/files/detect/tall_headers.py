"""Headers of two or three rows: groups above the names, or questions and units below them."""

import re
from collections.abc import Mapping, Sequence

from voronoi_gui.files.delimited.notation import is_missing, is_number, is_word
from voronoi_gui.files.detect.separators import filled_width
from voronoi_gui.files.detect.years import under
from voronoi_gui.files.options import CLASS_COLUMN

Rows = Mapping[int, Sequence[str]]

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

    def tells_apart(records: Sequence[int]) -> bool:
        names = joined_names([rows[record] for record in records])
        own = [name for name in under(names, [c for c in numeric if c]) if name]
        needed = sum(column > 0 for column in numeric)
        return len(set(own)) == needed and (0 not in numeric or names[0] not in own)

    found = [header]
    while len(found) < _TALLEST and not tells_apart(found):
        if is_tier(found[-1] + 1) and not is_units(rows[found[-1] + 1]):
            found.append(found[-1] + 1)
        elif is_tier(found[0] - 1):
            found.insert(0, found[0] - 1)
        else:
            break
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
        names.append(own if own == CLASS_COLUMN else " ".join(dict.fromkeys(filter(None, parts))))
    return names


def last_of_header(rows: Rows, header: int, numeric: Sequence[int]) -> int:
    """The last of the rows under the names that only describe the columns."""
    last = header
    for record in [record for record in rows if record > header][:_TALLEST]:
        cells = under(rows[record], numeric)
        are_words = len(set(cells)) > 1 and all(map(is_word, cells))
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
