"""Which mark divides the cells, judged from the first lines."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from voronoi_gui.core.checks import InputError
from voronoi_gui.files.delimited import cells
from voronoi_gui.files.delimited.degrees import is_pair
from voronoi_gui.files.delimited.notation import is_number, reads_two_ways
from voronoi_gui.files.delimited.records import Records, SplitRecords
from voronoi_gui.files.detect.roles.maps import axis_of_name
from voronoi_gui.files.options import BLANKS, SEPARATORS, AmbiguousFile, ReadOptions
from voronoi_gui.translation import tr

_ONE_COLUMN = ";"  # any mark would do that is not in the numbers
_BRACKETED = re.compile(
    r"""\s*(?:\([^()]*[,; ][^()]*\)[,;]?|[\[{<].*[\]}>],?|[\[\]{}],?|\{?\s*"[^"]*": .*)\s*"""
)
_DIGIT = re.compile(r"\d")


def find_separator(lines: Mapping[int, str], options: ReadOptions, ask: bool) -> str:
    """`lines` are by line number, less blanks and comments. Unless `ask`, take the best guess."""
    texts = list(lines.values())
    if ask:
        _check_not_bracketed(lines)
    for mark in ",;\t|" if texts else "":  # degrees such as 52 15 00 would count for blanks
        if {"longitude", "latitude"} <= set(map(axis_of_name, cells.split(texts[0], mark)[:50])):
            return mark
    scores = {mark: _score(texts, mark) for mark in SEPARATORS.values()}
    best = max(scores, key=scores.__getitem__)
    if not scores[best]:
        return _without_numbers(texts)
    if best == "," and _is_one_column(lines, options, ask):
        return _ONE_COLUMN
    return best


def has_doubled_tabs(records: Records) -> bool:
    """Whether tabs give rows of several widths, and runs of blanks the narrowest in every row."""
    if b"\t\t" not in records.data:
        return False
    by_tabs = SplitRecords(records.data, "\t").widths[records.rows]
    in_table = records.rows[by_tabs > 1]
    by_tabs = by_tabs[by_tabs > 1]
    if not len(by_tabs) or by_tabs.min() == by_tabs.max():
        return False
    by_blanks = SplitRecords(records.data, BLANKS).widths[in_table[1:]]  # names may have spaces
    has_spaces = re.search(rb"[^\s] +[^\s]", records.text(int(in_table[-1])))
    return bool(np.ptp(by_blanks) == 0 and by_blanks[0] <= by_tabs.min() and not has_spaces)


def usual_width(rows: Sequence[Sequence[str]]) -> int:
    """The commonest number of cells, less empty ones at the end. A tie goes to the wider."""
    counts = Counter(filled_width(row) for row in rows)
    return max(counts, key=lambda width: (counts[width], width), default=0)


def filled_width(row: Sequence[str]) -> int:
    return next((width for width in range(len(row), 0, -1) if row[width - 1].strip()), 0)


def _check_not_bracketed(lines: Mapping[int, str]) -> None:
    """Some of the numbers in JSON, or in points written as (1,2), would pass for a table."""
    bracketed = [number for number, line in lines.items() if _BRACKETED.fullmatch(line)]
    if 2 * len(bracketed) > len(lines):
        raise InputError(
            tr(
                "This is not a table: line {line} has its values in brackets or tags.",
                line=bracketed[0],
            )
        )


def _score(lines: Sequence[str], separator: str) -> float:
    """The digits that end up in numbers, weighted by how much the result looks like a table."""
    rows = [cells.split(line, separator) for line in lines]
    numbers = ["".join(cell for cell in row if is_number(cell) or is_pair(cell)) for row in rows]
    widths = Counter(len(row) for row, found in zip(rows, numbers, strict=True) if found)
    width = max(widths, key=lambda width: (widths[width], width), default=0)
    if width < 2:
        return 0.0
    has_header = any(
        len(row) == width and not found for row, found in zip(rows[:20], numbers, strict=False)
    )
    digits = sum(
        len(_DIGIT.findall(found)) * (1.0 if len(row) == width else 0.5)
        for row, found in zip(rows, numbers, strict=True)
        if len(row) > 1
    )
    # Blanks and commas also occur inside cells; the other marks hardly ever do.
    trust = {BLANKS: 0.6, ",": 0.9}.get(separator, 1.0)
    return digits * trust * widths[width] / widths.total() * (2 if has_header else 1)


def _without_numbers(lines: Sequence[str]) -> str:
    """The separator of one column of numbers, or of a table that has none."""
    has_two_names = bool(lines) and "," in lines[0] and not is_number(lines[0])
    if any(map(is_number, lines)) and not has_two_names:
        return _ONE_COLUMN if any("," in line for line in lines) else ","
    counts = {mark: "".join(lines).count(mark) for mark in ",;\t|"}
    return max(counts, key=counts.__getitem__)


def _is_one_column(lines: Mapping[int, str], options: ReadOptions, ask: bool) -> bool:
    """Whether lines such as 1,234 hold one number each, and not two."""
    with_commas = {number: line for number, line in lines.items() if "," in line}
    if not all(map(is_number, with_commas.values())):
        return False
    if options.decimal == ",":
        return True
    first = next(iter(with_commas))
    signs = (
        first - 1 in lines,  # a single name just above
        sum(map(is_number, lines.values())) > len(with_commas),  # whole numbers among them
        all(map(reads_two_ways, with_commas.values())),
        any(re.search(r",0\d", line) for line in with_commas.values()),
    )
    if ask and any(signs):
        raise AmbiguousFile(
            tr(
                "Line {line}: {text!r} could be two numbers (separator: comma) or one (separator: "
                "semicolon).",
                line=first,
                text=lines[first].strip(),
            ),
            "separator",
        )
    return False
