"""Dates and times that are stored as numbers."""

import re

import numpy as np

from voronoi_gui.core.arrays import Floats
from voronoi_gui.files.detect.roles.column import SeenColumn
from voronoi_gui.files.detect.roles.identifiers import QUANTITY

_MOMENT = re.compile(
    r"time ?stamp|date ?time|unix|\b(date|datum|data|fecha|dob|ts|dt|epoch|jd|mjd|day|time|czas"
    r"|zeit|created|updated|modified|when)\b|(ed|ing) (at|on)$"
)
_STAMP = re.compile(r"(.* )?(time ?stamp|date ?time)( .{1,3})?")
_CLOCK = re.compile(r"(.* )?(time|hhmm(ss)?|godzina|uhrzeit)")
_CALENDAR = re.compile(
    r"year|yr|month|mo|mnth|day|date|week|weekday|quarter|hour|minute|day of (the )?(week|year"
    r"|month)|doy|rok|miesiąc|dzień|jahr|monat|année|mois|año|mes"
)
# From 1990 to 2040, in seconds to nanoseconds.
_UNIX = [(6.3e8 * 1000**power, 2.21e9 * 1000**power) for power in range(4)]
# Years with fractions, and days as spreadsheets and astronomers count them.
_DAYS = [(1900, 2100), (10_000, 70_000), (2_400_000, 2_500_000)]
_ENOUGH = 8


def has_time_name(column: SeenColumn) -> bool:
    """A name for a moment, over values that are no durations."""
    name = column.words
    if _STAMP.fullmatch(name):
        return True
    if not _MOMENT.search(name) or QUANTITY.search(name):
        return False
    counts_days = re.search(r"\b(date|datum|fecha|dob|m?jd|created|updated|when)\b", name)
    is_date = counts_days and not re.search(r"\b(per|to|since|a) ", name)
    spans = [*_UNIX, *(_DAYS if is_date else ())]
    return (
        any(low <= column.low and column.high <= high for low, high in spans)
        or _spells_dates(column)
        or (bool(_CLOCK.fullmatch(name)) and _spells_clock(column))
    )


def has_time_values(column: SeenColumn) -> bool:
    """Unix time, or digits such as 20240131."""
    if len(column.values) < _ENOUGH or QUANTITY.search(column.words):
        return False
    if any(1.5 * low <= column.low and column.high <= 0.9 * high for low, high in _UNIX):
        return True
    return _spells_dates(column) and (column.low > 1e7 or len(column.distinct) >= _ENOUGH)


def is_calendar(column: SeenColumn) -> bool:
    """A year, month or the like, which dates a row but could be worth plotting."""
    return bool(_CALENDAR.fullmatch(column.words)) and column.is_whole


def _spells_dates(column: SeenColumn) -> bool:
    """Year and month, and then perhaps day, hour, minute and second."""
    digits = len(f"{column.low:.0f}")
    if digits not in (6, 8, 10, 12, 14) or column.low < 0 or not column.is_whole:
        return False
    limits = [(1, 12), (1, 31), (0, 24), (0, 59), (0, 59)][: digits // 2 - 2]
    return _has_fields(column.values, [(1900, 2100), *limits])


def _spells_clock(column: SeenColumn) -> bool:
    """HHMM or HHMMSS, in so many values that durations would have shown a 60 by now."""
    if not column.is_whole or column.high < 1000 or len(column.distinct) < 3 * _ENOUGH:
        return False
    if not (column.values % 50).any():
        return False
    return _has_fields(column.values, [(0, 24), *[(0, 59)] * (1 + (column.high > 2400))])


def _has_fields(values: Floats, limits: list[tuple[int, int]]) -> bool:
    """Whether each pair of digits, and all that stands before them, keeps within its limits."""
    for place, (low, high) in reversed(list(enumerate(limits))):
        values, field = np.divmod(values, 100) if place else (values, values)
        if field.min() < low or field.max() > high:
            return False
    return True
