"""How each column writes its numbers: the decimal mark and the unit."""

from collections import Counter
from collections.abc import Sequence

from voronoi_gui.files.delimited.notation import (
    Notation,
    decimal_shown_by,
    is_number,
    reads_two_ways,
    unit_of,
)
from voronoi_gui.files.detect.sampling import RowSample
from voronoi_gui.files.options import AmbiguousFile
from voronoi_gui.translation import tr, translatable

_COMMA_IN_DOUBT = translatable(
    "Line {line}: the comma in {text!r} could be a decimal mark or stand for thousands ({whole})."
)
_POINT_IN_DOUBT = translatable(
    "Line {line}: the point in {text!r} could be a decimal mark or stand for thousands ({whole})."
)


def find_notations(
    sample: RowSample,
    numeric: Sequence[int],
    width: int,
    separator: str,
    given: str | None,
    ask: bool,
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
            message = _COMMA_IN_DOUBT if "," in text else _POINT_IN_DOUBT
            whole = text.replace(",", "").replace(".", "").strip()
            raise AmbiguousFile(tr(message, line=line, text=text.strip(), whole=whole), "decimal")
