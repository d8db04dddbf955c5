"""Numbers and points as people type them."""

import re
from fractions import Fraction

import numpy as np

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.checks import InputError
from voronoi_gui.files import parse_number
from voronoi_gui.text.numbers import comma, figure
from voronoi_gui.translation import has_decimal_comma, tr_plural


def typed_point(text: str, p: int) -> Floats:
    """Reads "1.5, 2", "(1,5; 2)", "1.5 2" and "3/2, 2" alike."""
    bare = text.strip().strip("()[]").strip()
    for separator in (r"\s*;\s*", r"\s*,\s+|\s+", r"\s*,\s*"):
        values = [typed_number(part) for part in re.split(separator, bare)]
        if len(values) == p and None not in values:
            return np.array(values)
    example = comma().join(([figure(1.5), "7/3"] * p)[: min(p, 4)] + ["…"] * (p > 4))
    raise InputError(
        tr_plural(
            "A point here needs {n} number, as in: {example}",
            "A point here needs {n} numbers, one for each column, as in: {example}",
            p,
            example=example,
        )
    )


def typed_number(text: str) -> float | None:
    fraction = re.fullmatch(r"[-+]?\d{1,30}/0*[1-9]\d{0,30}", text)
    return float(Fraction(text)) if fraction else typed_decimal(text)


def typed_decimal(text: str) -> float | None:
    """Where the language has a decimal comma, 1,234 is no question."""
    return parse_number(text, has_decimal_comma())


def typed_codes(text: str) -> list[float | str]:
    """Missing codes, separated by semicolons."""
    parts = filter(None, map(str.strip, text.split(";")))
    return [part if (number := typed_decimal(part)) is None else number for part in parts]
