"""Numbers and points as people type them."""

import re
from fractions import Fraction

import numpy as np

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.checks import InputError
from voronoi_gui.files import parse_number
from voronoi_gui.translation import tr_plural


def typed_point(text: str, p: int) -> Floats:
    """Reads "1.5, 2", "(1,5; 2)", "1.5 2" and "3/2, 2" alike."""
    bare = text.strip().strip("()[]").strip()
    for separator in (r"\s*;\s*", r"\s*,\s+|\s+", r"\s*,\s*"):
        values = [typed_number(part) for part in re.split(separator, bare)]
        if len(values) == p and None not in values:
            return np.array(values)
    example = ", ".join((["1.5", "7/3"] * p)[: min(p, 4)]) + ", …" * (p > 4)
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
    return float(Fraction(text)) if fraction else parse_number(text)
