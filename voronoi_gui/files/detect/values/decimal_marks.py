"""How each column writes its numbers: the decimal mark and the unit."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from voronoi_gui.files.delimited.notation import (
    Notation,
    decimal_shown_by,
    reads_two_ways,
)
from voronoi_gui.files.delimited.suffixes import split_suffix
from voronoi_gui.files.detect.sampling import RowSample
from voronoi_gui.files.detect.values.styles import commonest, find_styles
from voronoi_gui.files.options import AmbiguousFile, ReadOptions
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
    names: Sequence[str],
    separator: str,
    options: ReadOptions,
    ask: bool,
) -> tuple[str, tuple[Notation, ...]]:
    """The decimal mark of the file, and the notation of each column, which may differ from it."""
    styles = find_styles({column: sample.column(column) for column in numeric}, names)
    styles |= {own.column: Notation(unit=own.unit, style=own.style) for own in options.units}
    given = options.decimal
    texts = {c: [_digits(text, styles[c]) for text in sample.column(c)] for c in numeric}
    shown = {c: _marks_shown(texts[c], styles[c]) for c in numeric}
    overall = sum(shown.values(), Counter())
    if not overall and separator != ";" and any("." in t for c in numeric for t in texts[c]):
        overall["."] = 1  # only where semicolons divide cells is 1.234 likely to be thousands
    decimal = given or commonest(overall) or ("," if separator == ";" else ".")
    notations = [Notation(decimal)] * len(names)
    for column in numeric:
        if ask and not given and not _is_settled(shown[column] or overall):
            _check_reads_one_way(texts[column], [row.line for row in sample.rows])
        own = given or commonest(shown[column]) or decimal
        notations[column] = replace(styles[column], decimal=own)
    return decimal, tuple(notations)


def _digits(text: str, notation: Notation) -> str:
    is_suffixed = notation.style and not text[-1:].isdigit()
    return (split_suffix(text)[1] if is_suffixed else text).replace(notation.unit, "")


def _marks_shown(texts: Sequence[str], notation: Notation) -> Counter[str]:
    shown = Counter(filter(None, map(decimal_shown_by, texts)))
    if notation.style == "degrees" and not shown:  # they never run to thousands
        return Counter(
            mark for text in texts if reads_two_ways(text) for mark in ".," if mark in text
        )
    return shown


def _is_settled(marks: Counter[str]) -> bool:
    """Whether one decimal mark is the rule, so that the other is at most a slip."""
    return 5 * marks[commonest(marks)] > 4 * marks.total()


def _check_reads_one_way(texts: Sequence[str], lines: Sequence[int]) -> None:
    for line, text in zip(lines, texts, strict=True):
        if reads_two_ways(text):
            message = _COMMA_IN_DOUBT if "," in text else _POINT_IN_DOUBT
            whole = text.replace(",", "").replace(".", "").strip()
            raise AmbiguousFile(tr(message, line=line, text=text.strip(), whole=whole), "decimal")
