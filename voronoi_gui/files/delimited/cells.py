"""The cells of one record: splitting, quoting, and keeping spreadsheets from running them."""

import re
import unicodedata
from collections.abc import Iterable

from voronoi_gui.files.delimited.degrees import is_pair
from voronoi_gui.files.delimited.notation import is_missing, is_number
from voronoi_gui.files.options import BLANKS, SEPARATORS

QUOTED = r'"(?:[^"]|"")*+"'
_IN_QUOTES = re.compile(QUOTED)
# A quote counts only when it encloses the whole cell, so 5" pipe is plain text.
_CELL = {
    mark: re.compile(rf"(?<![^{mark}])(?: *{QUOTED} *(?![^{mark}])|[^{mark}]*)")
    for mark in SEPARATORS.values()
}
_CELL[BLANKS] = re.compile(rf'(?:{QUOTED}|"(?:[^"\\]|\\.)*+")(?![^ \t])|[^ \t]+')
_SPECIAL = re.compile(r'["\r\n\t;|]|^[#`]')
FORMULA_SIGNS = "=+-@＝＋－＠"
# A spreadsheet drops the quotes of "=1"&"2", and then runs it.
_FORMULA = re.compile(rf'[\s"]*[{re.escape(FORMULA_SIGNS)}].*\w', re.DOTALL)


def spans(record: str, separator: str) -> list[tuple[int, int]]:
    """Where each cell lies in the record, with its quotes."""
    return [cell.span() for cell in _CELL[separator].finditer(record)]


def split(record: str, separator: str) -> list[str]:
    if '"' not in record and separator != BLANKS:
        return record.split(separator)
    return [unquoted(cell) for cell in _CELL[separator].findall(record)]


def unquoted(cell: str) -> str:
    inner = cell.strip(" ")
    return inner[1:-1].replace('""', '"') if _IN_QUOTES.fullmatch(inner) else cell


def written(text: str, separator: str) -> str:
    """A cell as it goes into a file."""
    return quoted(guarded(text), separator)


def quoted(text: str, separator: str) -> str:
    needs_quotes = separator in text or _SPECIAL.search(text)
    if needs_quotes or (separator == BLANKS and not text):
        return '"' + text.replace('"', '""') + '"'
    return text


def joined(texts: Iterable[str], separator: str) -> str:
    return separator.join(written(text, separator) for text in texts)


def is_formula(text: str) -> bool:
    if not _FORMULA.match(text):
        return False
    text = text.replace('"', "")
    return not (is_number(text) or is_missing(text) or is_pair(text))


def count_formulas(texts: Iterable[str]) -> int:
    return sum(map(is_formula, texts))


def guarded(text: str) -> str:
    """Text that only looks guarded gets an apostrophe too, so that `unguarded` gives it back."""
    return "'" + text if is_formula(text.lstrip("'")) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and is_formula(text.lstrip("'")) else text


def as_name(text: str) -> str:
    """A column or category name, the same however it was spaced or its accents were stored."""
    return unicodedata.normalize("NFC", " ".join(unguarded(text).split()))
