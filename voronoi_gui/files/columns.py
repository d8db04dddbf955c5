"""What each column holds, and which ones are measurements."""

import itertools
import math
import re
from collections import Counter
from collections.abc import Sequence

from voronoi_gui.files.notation import (
    Notation,
    decimal_shown_by,
    is_missing,
    is_number,
    reads_two_ways,
    unit_of,
)
from voronoi_gui.files.options import CLASS_COLUMN, AmbiguousFile
from voronoi_gui.files.sampling import Sample

# Matched against the lower-case words of a name, and only above whole numbers.
_LABEL = re.compile(
    r"(.* )?(id|label|class|cluster|group|category|code|zip|postcode|klasa|grupa|klasse)( \d+)?"
    r"|id .*|(row|obs)id|labels|classes|clusters|target|species|type|identifier|etykieta|kod"
    r"|(class|cluster|group) (no|nr|number|index)|unnamed \d+|ground truth|(y )?(true|pred)"
)
_COUNTER = re.compile(
    r"|(\w+ )?(no|nr|number)|(row ?)?(index|idx|num|names?)|row|l ?p|obs(ervation)?|case|record"
    r"|sample|subject|point|numer"
)
_CONTEXT = re.compile(r"year|yr|month|day|date|rok|jahr|année|año|sex|gender")


def stand_in(column: int) -> str:
    """The name of a column that has none."""
    return f"column {column + 1}"


def column_names(header: Sequence[str], width: int) -> tuple[str, ...]:
    """A distinct name for every column."""
    if not header and width == 2:
        return ("x", "y")
    names: dict[str, None] = {}
    for column, name in itertools.zip_longest(range(width), header[:width]):
        name = name or stand_in(column)
        numbered = (f"{name} ({copy})" for copy in itertools.count(2))
        names[next(n for n in itertools.chain([name], numbered) if n not in names)] = None
    return tuple(names)


def numeric_columns(sample: Sample, header: Sequence[str], width: int) -> tuple[int, ...]:
    """The columns that hold no more words than numbers. An empty one counts if it has a name."""
    found = []
    for column in range(width):
        filled = [text for text in sample.column(column) if not is_missing(text)]
        is_named = column < len(header) and header[column]
        if (filled or is_named) and 2 * sum(map(is_number, filled)) >= len(filled):
            found.append(column)
    return tuple(found)


def find_notations(
    sample: Sample, numeric: Sequence[int], width: int, separator: str, given: str | None, ask: bool
) -> tuple[str, tuple[Notation, ...]]:
    """The decimal mark of the file, and the notation of each column, which may differ from it."""
    units = {column: _usual_unit(sample.column(column)) for column in numeric}
    texts = {c: [text.replace(units[c], "") for text in sample.column(c)] for c in numeric}
    shown = {c: Counter(filter(None, map(decimal_shown_by, texts[c]))) for c in numeric}
    overall = sum(shown.values(), Counter())
    if not overall and separator != ";" and any("." in t for c in numeric for t in texts[c]):
        overall["."] = 1  # only where semicolons divide cells is 1.234 likely to be thousands
    decimal = given or _commonest(overall) or ("," if separator == ";" else ".")
    notations = [Notation(decimal)] * width
    for column in numeric:
        if ask and not given and not _is_settled(shown[column] or overall):
            _check_reads_one_way(texts[column], [row.line for row in sample.rows])
        own = given or _commonest(shown[column]) or decimal
        notations[column] = Notation(own, units[column])
    return decimal, tuple(notations)


def _commonest(counts: Counter[str]) -> str:
    return max(counts, key=counts.__getitem__, default="")


def _is_settled(marks: Counter[str]) -> bool:
    """Whether one decimal mark is the rule, so that the other is at most a slip."""
    return 5 * marks[_commonest(marks)] > 4 * marks.total()


def _usual_unit(texts: Sequence[str]) -> str:
    return _commonest(Counter(unit_of(text) for text in texts if is_number(text)))


def _check_reads_one_way(texts: Sequence[str], lines: Sequence[int]) -> None:
    for line, text in zip(lines, texts, strict=True):
        if reads_two_ways(text):
            mark, name = (",", "comma") if "," in text else (".", "point")
            raise AmbiguousFile(
                f"Line {line}: the {name} in {text.strip()!r} could be a decimal mark or stand "
                f"for thousands ({text.replace(mark, '').strip()}).",
                "decimal",
            )


def measurement_columns(
    sample: Sample, numeric: Sequence[int], header: Sequence[str], notations: Sequence[Notation]
) -> tuple[int, ...]:
    """The numeric columns less ids and classes and, while two others remain, doubtful ones."""
    sure, doubtful = [], []
    for column in numeric:
        name = header[column] if column < len(header) else None
        if name == CLASS_COLUMN:
            continue
        texts = sample.column(column)
        read = zip(sample.rows, map(notations[column].read, texts), strict=True)
        values = {row.id: value for row, value in read if math.isfinite(value)}
        if sample.rows and (not values or _is_label(name, list(values.values()))):
            continue
        is_sparse = 2 * len(values) < len(texts)
        is_stray = column > 0 and any(header) and not name
        is_axis = name in ("x", "X") and name.replace("x", "y").replace("X", "Y") in header
        if is_sparse or is_stray or (not is_axis and _is_context(name, values, texts)):
            doubtful.append(column)
        else:
            sure.append(column)
    return tuple(sorted(sure + doubtful[::-1][: max(0, 2 - len(sure))]))


def _words(name: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return " ".join(re.findall(r"[^\W_]+", spaced.lower()))


def _is_label(name: str | None, values: Sequence[float]) -> bool:
    """Whether the name says that these whole numbers only tell rows or classes apart."""
    if name is None or not all(value.is_integer() for value in values):
        return False
    if name.lower() in ("unnamed: 0", "index") or _LABEL.fullmatch(_words(name)):
        return True
    return bool(_COUNTER.fullmatch(_words(name))) and len(set(values)) == len(values)


def _is_context(name: str | None, values: dict[int, float], texts: Sequence[str]) -> bool:
    """Whether a column counts the rows, dates them or holds codes such as 00501."""
    if not values or not all(value.is_integer() for value in values.values()):
        return False
    counts_rows = len(values) > 2 and len({value - row for row, value in values.items()}) == 1
    is_padded = any(re.fullmatch(r"0\d{2,}", text) for text in texts)
    return counts_rows or is_padded or bool(_CONTEXT.fullmatch(_words(name or "")))
