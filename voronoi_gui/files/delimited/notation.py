"""Numbers as people write them."""

import math
import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from voronoi_gui.files.delimited.degrees import is_angle, read_angle
from voronoi_gui.files.delimited.suffixes import (
    MULTIPLES,
    in_units_of,
    is_flagged,
    split_suffix,
    times,
)
from voronoi_gui.translation import localised

STYLES = ("", "flags", "multiples", "units", "degrees")

_MISSING = {"", "na", "n/a", "n.a.", "nan", "null", "none", "nil", "<na>", "missing", "?", "."}
_MISSING |= {"-", "--", "–", "—", "brak", "b.d.", "inf", "-inf", "+inf", "infinity", "-infinity"}
_MISSING |= {"..", "...", "…"}
# A spreadsheet's error, or Eurostat's colon with its flags.
_NO_VALUE = re.compile(r"#(N/A|N/D!?|NV|GETTING_DATA|[^\W\d][\w/]*[!?])|:( ?@?[a-zA-Z]{1,3})?")

_LOOKALIKES = str.maketrans(
    "−–－＋．，’\xa0\u2009\u202f", "---+.,'   ", "\0\u200b\u200e\u200f\ufeff"
)
_NEGATIVE = re.compile(r"\((\d[^()]*)\)|(\d[^-]*)-")  # as accountants write it
_UNGROUPED = re.compile(r"[+-]?(?:\d++[.,]?\d*|[.,]\d+)(?:[eE][+-]?\d+)?")
_PLAIN = re.compile(r"-?[0-9]++(?:\.(?![0-9]{3}$)[0-9]++)?")
_POINTED = re.compile(r"[+-]?\d*\.\d+(?:[eE][+-]?\d+)?")
_TWO_WAYS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_UNIT = re.compile(
    r"[+-]?(?P<before>(?:R|US)?[$€£¥₹]) ?[+-]?\d[\d.,' ]*"
    r"|[-+(−]?\d[\d.,' \xa0\u202f]*?(?P<after>[%‰°$€£¥]\w?|[mckµ]?[mg]|m?s|zł"
    r"|(?<=\s)[^\W\d][^\s\d]{0,7}[23]?)"
)


def grouped_pattern(decimal: str) -> str:
    """A number with thousands marks, such as 1,234.5 or 12 345. Python and polars share this."""
    groups = "|".join(f"(?:[{mark}][0-9]{{3}})+" for mark in ".,' " if mark != decimal)
    lakhs = "|(?:,[0-9]{2})+,[0-9]{3}" if decimal == "." else ""
    return f"[+-]?[1-9][0-9]{{0,2}}(?:{groups}{lakhs})(?:[{decimal}][0-9]*)?"


_GROUPED = {decimal: re.compile(grouped_pattern(decimal)) for decimal in ".,"}


@dataclass(frozen=True)
class Notation:
    """How a column writes numbers. `decimal` settles only what could be read two ways."""

    decimal: str = "."
    unit: str = ""
    style: str = ""  # one of STYLES: how to read what is more than a number and that unit

    def read(self, text: str) -> float:
        """The number in a cell, or NaN."""
        if _PLAIN.fullmatch(text):  # nearly every cell, and several times quicker
            return float(text)
        number = self._read_plainly(text)
        return self._read_in_style(text) if self.style and math.isnan(number) else number

    def _read_in_style(self, text: str) -> float:
        if self.style == "degrees":
            return read_angle(text)[0]
        currency, digits, suffix = split_suffix(text)
        number = self._read_plainly(digits)
        if currency not in ("", self.unit) or not math.isfinite(number):
            return math.nan
        if self.style == "flags":
            return number if is_flagged(text) else math.nan
        if suffix == self.unit:
            return number
        factors = MULTIPLES if self.style == "multiples" else in_units_of(self.unit)
        return times(number, factors[suffix]) if suffix in factors else math.nan

    def _read_plainly(self, text: str) -> float:
        if self.unit and unit_of(text) == self.unit:
            text = text.replace(self.unit + " ", "").replace(self.unit, "")
        text = _tidied(text)
        if _TWO_WAYS.fullmatch(text):
            return _as_float(text, self.decimal)
        if _UNGROUPED.fullmatch(text):
            return float(text.replace(",", "."))
        for decimal, grouped in _GROUPED.items():
            if grouped.fullmatch(text):
                return _as_float(text, decimal)
        return math.nan

    def write(self, value: float, beside_commas: bool = False) -> str:
        """The shortest text that gives back the same float. It cannot be read two ways, if this
        column or one beside it has decimal commas."""
        if not math.isfinite(value):
            return ""
        text = repr(float(value)).removesuffix(".0").replace(".", self.decimal)
        in_doubt = (self.decimal == "," or beside_commas) and reads_two_ways(text)
        return text + "0" if in_doubt else text

    def has_just_unit(self, text: str) -> bool:
        """Whether the text is a number and the column's unit, with no multiple or flag."""
        return self.unit in text and math.isfinite(Notation().read(text.replace(self.unit, "")))

    def with_unit(self, text: str, like: str) -> str:
        """A bare number, with the unit placed as in another cell. Any other text stays as it is."""
        number = self.read(text)
        if not math.isfinite(number) or Notation(self.decimal).read(text) != number:
            return text
        if "e" in text.lower() or not _UNGROUPED.fullmatch(text):
            text = f"{Decimal(repr(number)):f}".removesuffix(".0").replace(".", self.decimal)
        before, unit, after = like.lstrip("+-−(").partition(self.unit)
        if unit and not before:
            sign = "-" if text.startswith("-") else ""
            written = sign + unit + " " * after[:1].isspace() + text.lstrip("+-")
        else:
            written = text + " " * (not unit or before[-1].isspace()) + self.unit
        return written if self.read(written) == number else text

    def shown(self, text: str) -> str:
        """A cell with the language's marks, if it is a bare number with Python's."""
        is_bare = _POINTED.fullmatch(text) or _GROUPED["."].fullmatch(text)
        return localised(text) if self.decimal == "." and is_bare else text

    def editable(self, text: str) -> str:
        """Like `shown`, with no thousands marks: typed back, they could be taken for decimal."""
        if _GROUPED[self.decimal].fullmatch(text):
            text = re.sub(f"[^-+\\d{self.decimal}]", "", text)
        return self.shown(text)


def _tidied(text: str) -> str:
    text = text.strip()
    if not (text.isascii() and text.isprintable()):
        text = text.translate(_LOOKALIKES).strip()
    if text.endswith((")", "-")) and (negative := _NEGATIVE.fullmatch(text)):
        return "-" + (negative[1] or negative[2]).strip()
    return text.removeprefix("'")  # a spreadsheet's mark of a number kept as text


def _as_float(text: str, decimal: str) -> float:
    return float(re.sub(f"[^-+\\d{decimal}]", "", text).replace(",", "."))


def unit_of(text: str) -> str:
    """The unit or currency that is written with a number, or nothing."""
    found = None if _PLAIN.fullmatch(text) else _UNIT.fullmatch(text.strip())
    return found["before"] or found["after"] if found else ""


@lru_cache(maxsize=8192)  # the reader asks about the same few cells over and over
def is_number(text: str) -> bool:
    """Whether the text is a number in any notation."""
    if not math.isnan(Notation(unit=unit_of(text)).read(text)):
        return True
    _, digits, suffix = split_suffix(text)
    if suffix in MULTIPLES or in_units_of(suffix) or is_flagged(text):
        return not math.isnan(Notation().read(digits))
    return is_angle(text)


def is_word(text: str) -> bool:
    return not is_missing(text) and not is_number(text)


def is_missing(text: str) -> bool:
    """Whether the text stands in for a number that is not there."""
    text = text.strip()
    return text.lower() in _MISSING or bool(_NO_VALUE.fullmatch(text))


def reads_two_ways(text: str) -> bool:
    """True of 1,234 and 1.234, whose mark may be decimal or stand for thousands."""
    return bool(_TWO_WAYS.fullmatch(_tidied(text)))


def decimal_shown_by(text: str) -> str | None:
    """The decimal mark that a number gives away, if it does."""
    if _PLAIN.fullmatch(text):
        return "." if "." in text else None
    text = _tidied(text)
    if _TWO_WAYS.fullmatch(text):
        return None
    if _UNGROUPED.fullmatch(text):
        return next((mark for mark in ".," if mark in text), None)
    fitting = [decimal for decimal, grouped in _GROUPED.items() if grouped.fullmatch(text)]
    return fitting[0] if len(fitting) == 1 else None


def parse_number(text: str, decimal_comma: bool = False) -> float | None:
    """What a person means by a number. None for 1,234, unless they write a `decimal_comma`."""
    if "," in text and reads_two_ways(text):
        return Notation(",").read(text) if decimal_comma else None
    value = Notation().read(text)
    return value if math.isfinite(value) else None
