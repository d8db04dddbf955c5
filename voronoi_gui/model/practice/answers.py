"""Numbers as a student writes them, and whether they agree with an exact value."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from voronoi_gui.core.checks import InputError
from voronoi_gui.text.numbers import comma, figure
from voronoi_gui.translation import tr

_DECIMAL = r"\d{1,30}(?:[.,]\d{0,30})?|[.,]\d{1,30}"
_NUMBER = re.compile(rf"([-+]?)(?:(\d{{1,30}}) +(?=\d+/))?({_DECIMAL})(?:/({_DECIMAL}))?")
_THOUSANDS = re.compile(r"(?<=\d)\s(?=\d{3}(?![\d/]))")
_SEPARATORS = (r";", r",\s|\s,", r"\s+", r",")


@dataclass(frozen=True)
class Written:
    value: Fraction
    decimals: int | None  # None for a fraction, which is meant exactly

    def means(self, exact: Fraction | float) -> bool:
        """It is the value, or the value rightly rounded to enough digits to tell."""
        return self.value == exact or (self.rounds(exact) and self._is_fine)

    def rounds(self, exact: Fraction | float) -> bool:
        error = abs(self.value - Fraction(exact))
        return self.decimals is not None and error <= self._last_place / 2

    def nearly_rounds(self, exact: Fraction) -> bool:
        """Only its last digit is off, and by one at most."""
        return bool(self.decimals) and abs(self.value - exact) < self._last_place * 3 / 2

    @property
    def _last_place(self) -> Fraction:
        return Fraction(1, 10 ** (self.decimals or 0))

    @property
    def _is_fine(self) -> bool:
        """Two significant digits; a whole number needs three, or it would pass for being exact."""
        return abs(self.value) >= self._last_place * (10 if self.decimals else 100)


def all_mean(written: Iterable[Written], exact: Iterable[Fraction | float]) -> bool:
    return all(each.means(value) for each, value in zip(written, exact, strict=True))


def read_answer(text: str, count: int) -> list[Written]:
    """Reads "(3/2, 2)", "1.5 2", "1,5; 2" and "1 1/2, 2" alike."""
    bare = re.sub(r"\s*/\s*", "/", text.replace("−", "-")).strip().strip("()[]").strip()
    for parts in [[bare]] if count == 1 else (re.split(each, bare) for each in _SEPARATORS):
        numbers = [number for part in parts if (number := _read_number(part.strip()))]
        if len(parts) == len(numbers) == count:
            return numbers
    if count == 1:
        raise InputError(tr("Type a fraction or a decimal, such as 7/3 or 2.33."))
    example = comma().join((["7/3", figure(1.5)] * count)[:count])
    raise InputError(tr("Type every coordinate, as in: {example}", example=example))


def _read_number(text: str) -> Written | None:
    match = _NUMBER.fullmatch(_THOUSANDS.sub("", text))
    if match is None:
        return None
    sign, whole, above, below = (part.replace(",", ".") for part in match.groups(""))
    if below and not Fraction(below):
        return None
    value = Fraction(whole or 0) + Fraction(above) / Fraction(below or 1)
    return Written(
        -value if sign == "-" else value, None if below else len(above.partition(".")[2])
    )
