"""First lines that say how to read a file: Excel's `sep=;`, and our own comment."""

import re
from dataclasses import replace
from urllib.parse import quote, unquote

from voronoi_gui.files.delimited.notation import STYLES
from voronoi_gui.files.delimited.records import Records
from voronoi_gui.files.options import DECIMAL_MARKS, SEPARATORS, ColumnUnit, ReadOptions

EXCEL_HINT = re.compile(rb'"?sep=([,;\t|])"?[,;\t|]*', re.IGNORECASE)
_UNIT = re.compile(
    rb" column(\d{1,4})=(?:(%b):)?([\w$%%.~-]*)" % "|".join(filter(None, STYLES)).encode()
)
OWN_HINT = re.compile(
    rb"# read with separator=(%b) decimal=(point|comma) header=(yes|no)"
    rb"(?: encoding=([\w-]+))?((?:%b)*)" % ("|".join(SEPARATORS).encode(), _UNIT.pattern)
)


def is_hint(line: bytes) -> bool:
    return bool(EXCEL_HINT.fullmatch(line) or OWN_HINT.fullmatch(line))


def own_hint(options: ReadOptions) -> str:
    """A comment that answers in advance what the reader would ask."""
    separator = next(name for name, mark in SEPARATORS.items() if mark == options.separator)
    decimal = next(name for name, mark in DECIMAL_MARKS.items() if mark == options.decimal)
    header = "yes" if options.header else "no"
    encoding = f" encoding={options.encoding}" if options.encoding else ""
    units = "".join(
        f" column{column + 1}={style}{':' * bool(style)}{quote(unit, safe='$')}"
        for column, unit, style in options.units
    )
    return f"# read with separator={separator} decimal={decimal} header={header}{encoding}{units}"


def hinted_encoding(start: bytes) -> str | None:
    """The encoding that our comment names at the start of a file, which is not decoded yet."""
    hints = map(OWN_HINT.match, start[:200].splitlines()[:2])
    return next((hint[4].decode() for hint in hints if hint and hint[4]), None)


def with_hints(records: Records, options: ReadOptions) -> ReadOptions:
    """The options, filled in from what the file says of itself."""
    for record in range(min(len(records), 2)):
        if found := EXCEL_HINT.fullmatch(records.text(record)):
            options = replace(options, separator=options.separator or found[1].decode())
        elif found := OWN_HINT.fullmatch(records.text(record)):
            options = replace(
                options,
                separator=options.separator or SEPARATORS[found[1].decode()],
                decimal=options.decimal or DECIMAL_MARKS[found[2].decode()],
                header=found[3] == b"yes" if options.header is None else options.header,
                units=tuple(
                    ColumnUnit(int(number) - 1, unquote(unit), style.decode())
                    for number, style, unit in _UNIT.findall(found[5])
                ),
            )
    return options
