"""Points as books print them: A1(2, 10), A2(2, 5), … or the set {2, 4, 10, 12}."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.checks import InputError
from voronoi_gui.files.delimited.notation import is_number, parse_number
from voronoi_gui.files.formats.textbook_start import (
    SENTENCE_END,
    STARTING,
    named_start,
    start_on_a_line,
)
from voronoi_gui.translation import tr

_CHARACTERS_TO_JUDGE = 20_000
_LOOKALIKES = str.maketrans("−–—‐‑－（）｛｝，；⁄∕⟨⟩", "------(){},;//()", "\u200b\u2060\ufeff$")
_LATEX = (
    (re.compile(r"\\[dt]?frac\{(\d+)\}\{(\d+)\}"), r" \1/\2"),
    (re.compile(r"_\{(\w+)\}"), r"_\1"),
    (re.compile(r"\{,\}"), ","),
    (re.compile(r"\\(?:left|right|q?quad|[,;:! ()\[\]\\])|\\(?=[{}])"), " "),
)
_VULGAR = re.compile("[¼-¾⅐-⅞]")
_FRACTION = re.compile(r"(?:(\d{1,15}) )?(\d{1,15}) ?/ ?(0*[1-9]\d{0,14})")
_GROUPS = {
    "(": re.compile(r"\(([^()]*)\)"),
    "[": re.compile(r"\[([^][()]*)\]"),
    "{": re.compile(r"\{([^][{}()]*)\}"),
}
_BROKEN = re.compile(r"[(\[{]\s*-?[\d./]++\s*[,;|][^()]{0,20}|[,;|]\s*-?[\d./]++\s*[)\]}]")
_UNCLOSED = re.compile(r"[^(\[{,;\t\n]*+[(\[{]\s*-?[\d./]++\s*[,;][^)\]}]*")
_NAME = re.compile(r'(?<!\w)(?P<word>[^\W\d_]\w*+[\'′*]*)(?P<number>\s+\d+)?\s*+(?:[=:]|,")?\s*+\Z')
_SYMBOL_BEFORE = re.compile(r"(?<!\w)[^\W\d_][\d_₀-₉]*(?:\s*=\s*)?\Z")
_WKT_CELL = re.compile(r"\n.*POINT ?\(")
_NUMBERING = re.compile(r"(?m)^\s*+\d+[.):]?\s*+\Z")
_TOPIC = re.compile(
    r"(?P<centres>\b(?:initial|starting|cent(?:er|re|roid)) \w+|\bcent(?:er|re|roid)|\bseed"
    r"|(?<!k-)(?<!k )\bmeans?\b|\bmedoid|\bśrodk|\bpoczątkow|\bstart from)"
    r"|\b(?:points|data|examples|objects|samples|observations|punkt)|[.?]\s",
    re.IGNORECASE,
)


@dataclass(frozen=True, eq=False)
class BookPoints:
    points: Floats
    names: Sequence[str] = ()
    centres: Sequence[Sequence[float]] = ()  # to start from

    @property
    def axes(self) -> list[str]:
        p = self.points.shape[1]
        return list("xyz"[:p]) if p <= 3 else [f"x{axis + 1}" for axis in range(p)]


class _Group(NamedTuple):
    before: str  # the text since the previous group
    inside: str
    whole: str


def book_points(text: str) -> BookPoints | None:
    """None for a table, or for a text with no such points. What cannot be read is refused."""
    start = _tidied(text[:_CHARACTERS_TO_JUDGE])
    found = {bracket: _groups(start, bracket) for bracket in _GROUPS}
    bracket = max(found, key=lambda each: sum(len(group.inside) for group in found[each][0]))
    if not found[bracket][0] and _UNCLOSED.fullmatch(start):
        raise _unreadable(start)
    if not found[bracket][0] or _is_table(start, *found[bracket]):
        return None
    text = _tidied(text)
    groups, after = _groups(text, bracket)
    for gap in (*(group.before for group in groups), after):
        if broken := _BROKEN.search(re.sub("|".join(p.pattern for p in _GROUPS.values()), "", gap)):
            raise _unreadable(broken[0])
    listed, centres = _points_and_centres(groups)
    is_nested = listed[0].before.rstrip().endswith(bracket)
    is_set = not is_nested and (bracket == "{" or (bracket == "[" and len(listed) == 1))
    book = _on_a_line(listed) if is_set else _named_points(listed)
    if centres and is_set:
        return replace(book, centres=_on_a_line(centres[:1]).points.tolist())
    if centres:
        given = _coordinates(centres)
        _check_widths([listed[0], *centres], [book.points[0].tolist(), *given])
        return replace(book, centres=given)
    return book if len(text) > _CHARACTERS_TO_JUDGE else replace(book, centres=_told(book, text))


def _told(book: BookPoints, text: str) -> list[list[float]]:
    """The starting centres, where they are not in brackets."""
    points = {name: x for name, x in zip(book.names, book.points.tolist(), strict=False) if name}
    return named_start(text, points) or (start_on_a_line(text) if len(book.axes) == 1 else [])


def _tidied(text: str) -> str:
    text = _VULGAR.sub(lambda sign: " " + unicodedata.normalize("NFKC", sign[0]), text)
    for pattern, plain in _LATEX:
        text = pattern.sub(plain, text)
    return text.translate(_LOOKALIKES)


def _groups(text: str, bracket: str) -> tuple[list[_Group], str]:
    """The brackets that hold a list of numbers, or seem meant to; and the text after the last."""
    groups, end = [], 0
    for found in _GROUPS[bracket].finditer(text):
        parts = [part.strip() for part in _parts(found[1], has_semicolons=False)]
        is_remark = re.search(r"[^\W\d]{3}", found[1]) and not _is_figure(parts[0])
        is_symbolic = all(part[:1].isalpha() or not re.search(r"\d", part) for part in parts)
        is_list = re.search("[,;|]", found[1]) or (len(parts) > 1 and all(map(_is_figure, parts)))
        is_named = _SYMBOL_BEFORE.search(text[max(found.start() - 20, 0) : found.start()])
        is_point = bracket == "(" and is_named and not re.search(r"[^\W\d]", found[1])
        if (is_list or is_point) and not is_remark and not is_symbolic:
            groups.append(_Group(text[end : found.start()], found[1], found[0]))
            end = found.end()
    return groups, text[end:]


def _is_figure(text: str) -> bool:
    return math.isfinite(_number(text))


def _is_table(text: str, groups: Sequence[_Group], after: str) -> bool:
    """Whether the brackets are cells of a table, or titles above its numbers."""
    if _WKT_CELL.search(text):
        return True
    gaps = [_NUMBERING.sub("", group.before) for group in groups]
    rest = "\t".join([*(re.sub(r"(?<=[^\W\d])\s+\d+\W*\Z", "", gap) for gap in gaps), after])
    numbers = 0
    for cell in re.split(r"[\t\r\n,;|]", rest):
        words = cell.strip('" ').split()
        found = sum(is_number(word) and word[-1] != "." for word in words)
        numbers += found if 2 * found > len(words) else 0
    return 2 * numbers > len(groups) and bool(re.search(r"[\t\r\n]", text.strip()))


def _points_and_centres(groups: list[_Group]) -> tuple[list[_Group], list[_Group]]:
    """An exercise often goes on to give the starting centres, which are no points. Its solution
    may follow, so they are those that are said to be the start, or else the first."""
    points, first, starting = list[_Group](), list[_Group](), list[_Group]()
    are_centres, is_start, is_past_first = False, False, False
    for group in groups:
        for topic in _TOPIC.finditer(group.before):
            are_centres = bool(topic["centres"])
        *ended, sentence = SENTENCE_END.split(group.before)
        is_start = bool(STARTING.search(sentence)) or (is_start and not ended)
        is_past_first |= bool(first and ended)
        if not are_centres:
            points.append(group)
        elif is_start:
            starting.append(group)
        elif not is_past_first:
            first.append(group)
    return (points, starting or first) if 2 * _length(points) >= _length(groups) else (groups, [])


def _length(groups: Sequence[_Group]) -> int:
    return sum(len(_parts(group.inside, has_semicolons=False)) for group in groups)


def _on_a_line(groups: Sequence[_Group]) -> BookPoints:
    """Other sets may only repeat its numbers, as its classes do."""
    sets = sorted((_numbers(group, ";" in group.inside) for group in groups), key=len)
    if not all(set(each) <= set(sets[-1]) for each in sets):
        raise InputError(tr("The text holds several sets of numbers. Paste one of them."))
    return BookPoints(np.array(sets[-1])[:, None])


def _coordinates(groups: Sequence[_Group]) -> list[list[float]]:
    has_semicolons = any(re.search("[;|]", group.inside) for group in groups)
    return [_numbers(group, has_semicolons) for group in groups]


def _check_widths(groups: Sequence[_Group], points: Sequence[list[float]]) -> None:
    for group, point in zip(groups, points, strict=True):
        if len(point) != len(points[0]):
            raise InputError(
                tr(
                    "{first} and {other} differ in their number of coordinates.",
                    first=_excerpt(groups[0].whole),
                    other=_excerpt(group.whole),
                )
            )


def _named_points(groups: Sequence[_Group]) -> BookPoints:
    points, names = _coordinates(groups), _names(groups)
    _check_widths(groups, points)
    known: dict[str, list[float]] = {}
    kept = []
    for place, (name, point) in enumerate(zip(names, points, strict=True)):
        if name not in known:
            kept.append(place)
        elif known[name] != point:
            raise InputError(tr("Two different points are called {name}.", name=name))
        if name:
            known[name] = point
    return BookPoints(np.array(points)[kept], [names[place] for place in kept] if known else ())


def _names(groups: Sequence[_Group]) -> list[str]:
    """A symbol such as A1 is a name. A word is one only if every point has one of its own."""
    words, symbols = [], []
    for group in groups:
        found = _NAME.search(group.before[-80:])
        word, number = (found["word"], (found["number"] or "").strip()) if found else ("", "")
        name = (word + " " * (len(word) > 1) + number).strip()  # a PDF sets subscripts apart
        is_symbol = len(word) == 1 or not word.isalpha()
        is_attached = not group.before[-1:].isspace() and group.before[-1:] != ":"
        is_numbered = bool(number) and len(groups) > 1
        words.append(name if is_symbol or is_attached or is_numbered or word.istitle() else "")
        symbols.append(name if is_symbol and (word.isupper() or len(name) > 1) else "")
    if all(words) and len(set(words)) > 1:
        return words
    return symbols if 2 * sum(map(bool, symbols)) >= len(groups) else [""] * len(groups)


def _parts(inside: str, has_semicolons: bool) -> list[str]:
    if has_semicolons or re.search("[;|]", inside):
        return re.split("[;|]", inside)
    return inside.split(",") if "," in inside else inside.split() or [""]


def _numbers(group: _Group, has_semicolons: bool) -> list[float]:
    parts = _parts(group.inside, has_semicolons)
    spaced = re.split(r",[ \xa0]", group.inside)
    if not has_semicolons and len(spaced) > 1:
        if all(re.fullmatch(r"\s*-?\d+,\d+\s*", part) for part in spaced):
            parts = spaced  # decimal commas, as in (2,5, 3,5)
        elif re.search(r"\d,\d{3}\b", group.inside):  # thousands, or one more number
            raise _unreadable(group.whole)
    numbers = [_number(part.replace(",", ".") if has_semicolons else part) for part in parts]
    if not all(map(math.isfinite, numbers)):
        raise _unreadable(group.whole)
    return numbers


def _number(text: str) -> float:
    text = " ".join(text.split())
    sign, text = (-1, text[1:].lstrip()) if text.startswith("-") else (1, text)
    if fraction := _FRACTION.fullmatch(text):
        whole, above, below = (int(part or 0) for part in fraction.groups())
        return float(sign * (whole + Fraction(above, below)))
    number = None if "-" in (text[:1], text[-1:]) else parse_number(text)
    return math.nan if number is None else sign * number


def _excerpt(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= 40 else text[:39] + "…"


def _unreadable(text: str) -> InputError:
    return InputError(tr("{text!r} cannot be read as numbers in brackets.", text=_excerpt(text)))
