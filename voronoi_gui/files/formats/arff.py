"""Weka's attribute-relation file format. SciPy's reader takes neither strings nor sparse rows."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Progress
from voronoi_gui.files.delimited import cells
from voronoi_gui.files.formats.conversion import Conversion, csv_lines
from voronoi_gui.files.options import check_size
from voronoi_gui.translation import tr

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_TOKEN = re.compile(rf"{_QUOTED}|%.*|[{{}},]|[^\s,{{}}%]+")
_PLAIN_ROW = re.compile(r"[\w.+-]++(?:,[\w.+-]++)*+")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_NUMERIC = ("numeric", "real", "integer")
_Lines = Iterator[tuple[int, str]]


class _Attribute(NamedTuple):
    name: str
    is_numeric: bool
    zero: str  # the cell that a sparse row leaves out


def converted(lines: Iterable[str], progress: Progress) -> Conversion:
    numbered = enumerate(lines, 1)
    attributes = _attributes(numbered)
    return Conversion(
        [attribute.name for attribute in attributes],
        csv_lines(_rows(numbered, attributes), progress),
        frozenset(place for place, each in enumerate(attributes) if not each.is_numeric),
    )


def _attributes(lines: _Lines) -> list[_Attribute]:
    attributes: list[_Attribute] = []
    for number, line in lines:
        keyword, *rest = _tokens(line) or ["@relation"]
        if keyword.lower() == "@data" and attributes:
            return attributes
        if keyword.lower() == "@attribute" and len(rest) > 1:
            attributes.append(_attribute(number, *rest))
            check_size(columns=len(attributes))
        elif keyword.startswith("@") and keyword.lower() != "@relation":
            raise _unreadable(number)
    raise InputError(tr("The ARFF file has no @data line."))


def _attribute(number: int, name: str, kind: str, *values: str) -> _Attribute:
    if kind == "{" and values:
        return _Attribute(_unquoted(name), False, _cell(values[0]))
    if kind.lower().startswith(_NUMERIC):  # a range may follow
        return _Attribute(_unquoted(name), True, "0")
    if kind.lower() in ("string", "date"):
        return _Attribute(_unquoted(name), False, "")
    raise InputError(
        tr(
            "Line {line}: ARFF attributes of the type {kind!r} cannot be read.",
            line=number,
            kind=kind[:40],
        )
    )


def _rows(lines: _Lines, attributes: list[_Attribute]) -> Iterator[list[str]]:
    zeros = [attribute.zero for attribute in attributes]
    for number, line in lines:
        if _PLAIN_ROW.fullmatch(line):  # nearly every line, and several times quicker
            row = line.split(",")
        elif not (tokens := _tokens(line)):
            continue
        elif tokens[0] == "{":
            row = _sparse_row(tokens, zeros, number)
        else:
            has_weight = tokens[-3::2] == ["{", "}"]
            row = [_cell(token) for token in (tokens[:-3] if has_weight else tokens)]
        if len(row) != len(attributes):
            raise InputError(
                tr(
                    "Line {line} does not have one value for each of the ARFF attributes: "
                    "{found} instead of {expected}.",
                    line=number,
                    found=len(row),
                    expected=len(attributes),
                )
            )
        yield row


def _sparse_row(tokens: list[str], zeros: list[str], number: int) -> list[str]:
    row = zeros.copy()
    try:
        pairs = tokens[1 : tokens.index("}")]
        for place, value in zip(pairs[::2], pairs[1::2], strict=True):
            if not place.isdecimal():
                raise _unreadable(number)
            row[int(place)] = _cell(value)
    except ValueError, IndexError:
        raise _unreadable(number) from None
    return row


def _tokens(line: str) -> list[str]:
    """Commas and blanks both divide them, and a comment is none."""
    return [token for token in _TOKEN.findall(line) if token[0] not in ",%"]


def _unquoted(token: str) -> str:
    if token[0] not in "'\"" or token[-1] != token[0] or len(token) < 2:
        return token
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), token[1:-1])


def _cell(token: str) -> str:
    return "" if token == "?" else cells.quoted(_unquoted(token), ",")


def _unreadable(number: int) -> InputError:
    return InputError(tr("Line {line} is not valid ARFF.", line=number))
