"""Which numeric columns are measurements, and so chosen by default."""

import math
import re
from collections.abc import Sequence

from voronoi_gui.files.delimited.notation import (
    Notation,
)
from voronoi_gui.files.detect.sampling import RowSample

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


def measurement_columns(
    sample: RowSample, numeric: Sequence[int], header: Sequence[str], notations: Sequence[Notation]
) -> tuple[int, ...]:
    """The numeric columns less ids and classes and, while two others remain, doubtful ones."""
    sure, doubtful = [], []
    for column in numeric:
        name = header[column] if column < len(header) else None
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
