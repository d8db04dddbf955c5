"""What is written after a number: a multiple, a unit, or a statistician's flag."""

import re
from decimal import Decimal

_SUFFIXED = re.compile(
    r"(?P<sign>[-+−]?)(?P<currency>(?:R|US)?[$€£¥₹])? ?(?P<number>[-+−]?[\d.,][\d.,' \xa0\u202f]*?)"
    r"\s?(?P<suffix>[^\W\d]{1,9}|%|\*{1,3}|[(\[][a-z]{1,3}[)\]])?\.?(?P<after> ?(?:[$€£]|zł))?"
)
_FLAG = re.compile(r".*(?:\s[bcdefinprsuz]{1,3}|\*|[(\[][a-z]{1,3}[)\]])")

MULTIPLES = {
    name: factor
    for factor, names in {
        1e3: "k K thousand tys Tsd",
        1e6: "M m mn mln Mio MM million Million",
        1e9: "B b bn Bn mld Mrd billion Billion",
        1e12: "T tn trillion Trillion",
        0.01: "%",
        1.0: "CR Cr AD CE",
        -1.0: "DR Dr BC BCE",
    }.items()
    for name in names.split()
}
_MEASURES: tuple[dict[str, float], ...] = (
    {"µm": 1e-6, "mm": 1e-3, "cm": 0.01, "m": 1, "km": 1e3, "in": 0.0254, "ft": 0.3048},
    {"µg": 1e-6, "mg": 1e-3, "g": 1, "kg": 1e3, "t": 1e6, "lb": 453.59237, "lbs": 453.59237},
    {"µs": 1e-6, "ms": 1e-3, "s": 1, "sec": 1, "min": 60, "h": 3600, "d": 86400},
    {"ml": 1e-3, "mL": 1e-3, "cl": 0.01, "l": 1, "L": 1},
    {"B": 1, "kB": 1e3, "KB": 1e3, "MB": 1e6, "GB": 1e9, "TB": 1e12},
    {"Hz": 1, "kHz": 1e3, "MHz": 1e6, "GHz": 1e9},
    {"mW": 1e-3, "W": 1, "kW": 1e3, "MW": 1e6, "GW": 1e9},
)


def split_suffix(text: str) -> tuple[str, str, str]:
    """A text's currency, number and suffix. A text of another shape is all "number"."""
    found = _SUFFIXED.fullmatch(text.strip()) if len(text) < 60 else None
    if not found:
        return "", text, ""
    currency = found["currency"] or (found["after"] or "").strip()
    return currency, found["sign"] + found["number"], found["suffix"] or ""


def is_flagged(text: str) -> bool:
    """True of Eurostat's 5.3 p, and of 5.3* and 5.3 (e)."""
    return bool(split_suffix(text)[2] and _FLAG.fullmatch(text.strip()))


def in_units_of(unit: str) -> dict[str, Decimal]:
    """The size of each unit that measures the same thing as this one."""
    sizes = next((sizes for sizes in _MEASURES if unit in sizes), {})
    return {name: Decimal(str(size)) / Decimal(str(sizes[unit])) for name, size in sizes.items()}


def times(number: float, factor: float | Decimal) -> float:
    """In decimal, so that 8.2M is 8200000 and not 8199999.999999999."""
    return float(Decimal(repr(number)) * Decimal(str(factor)))
