"""The cells of one record: splitting, quoting, and keeping spreadsheets from running them."""

import re
import unicodedata
from collections.abc import Iterable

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
_FORMULA = re.compile(r"\s*[=+\-@].*\w", re.DOTALL)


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
    text = guarded(text)
    special = '"\r\n\t;|' + separator
    needs_quotes = any(mark in text for mark in special) or text.startswith(("#", "`"))
    if needs_quotes or (separator == BLANKS and not text):
        return '"' + text.replace('"', '""') + '"'
    return text


def joined(texts: Iterable[str], separator: str) -> str:
    return separator.join(written(text, separator) for text in texts)


def is_formula(text: str) -> bool:
    return bool(_FORMULA.match(text)) and not is_number(text) and not is_missing(text)


def guarded(text: str) -> str:
    return "'" + text if is_formula(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and is_formula(text[1:]) else text


def as_name(text: str) -> str:
    """A column or category name, the same however it was spaced or its accents were stored."""
    return unicodedata.normalize("NFC", " ".join(unguarded(text).split()))
