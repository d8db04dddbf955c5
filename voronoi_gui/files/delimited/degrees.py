"""Longitudes and latitudes as people write them, alone or both in one cell."""

import math
import re

_PART = r"\d{1,3}(?:[.,]\d+)?"
_DEGREE, _MINUTE, _SECOND = "[°º˚d]", "['′’´m]", "(?:[\"″”]|''|′′|’’)"
_ANGLE = re.compile(
    rf"(?P<before>[NSEW])? *(?P<sign>[-−–+])?(?P<degrees>{_PART})"
    rf"(?:(?: *{_DEGREE} *|[: ] *)(?P<minutes>{_PART})"
    rf"(?:(?: *{_MINUTE} *|[: ] *)(?P<seconds>{_PART}) *{_SECOND}?| *{_MINUTE})?| *{_DEGREE})?"
    r" *(?P<after>[NSEW]|north|south|east|west)?",
    re.IGNORECASE,
)
# With less than this, S1 or 12:30 would pass for an angle.
_UNMISTAKABLE = re.compile(r"\d *[°º˚]|^[NSEW] ?\d+[.,]\d+$|\d[.,]\d+[NSEW]$|\d[: ]\d.*[NSEW]$")

_NUMBER = r"[-+]?[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?"
# Python and polars share these two. Their groups are the two numbers, as they stand.
WKT_POINT = rf"(?i:(?:SRID=[0-9]+;)?POINT ?Z?M? ?)\( *({_NUMBER}) +({_NUMBER})(?: +{_NUMBER})* *\)"
TWO_NUMBERS = rf"[(\[]? *({_NUMBER}) *[,;/ ] *({_NUMBER}) *[)\]]?"
_WKT_POINT, _TWO_NUMBERS = re.compile(WKT_POINT), re.compile(TWO_NUMBERS)
_TWO_FRACTIONS = re.compile(
    r"[(\[]?[-+]?\d+\.\d+ *, *[-+]?\d+\.\d+[)\]]?|[-+]?\d+,\d+[,;]? [-+]?\d+,\d+"
)
_CUTS = re.compile(r" *[;/] *|, +|,| +|(?<=[NSEW])(?=\d)")
_LONGEST = 80


def read_angle(text: str) -> tuple[float, str]:
    """Degrees, negative to the south and west, or NaN; and the hemisphere's letter, if given."""
    found = _ANGLE.fullmatch(text.strip().removeprefix("'")) if len(text) < _LONGEST else None
    if not found or (found["before"] and found["after"]):
        return math.nan, ""
    given = [part for part in found.group("degrees", "minutes", "seconds") if part]
    parts = [float(part.replace(",", ".")) for part in given]
    if not all(map(str.isdecimal, given[:-1])) or any(part >= 60 for part in parts[1:]):
        return math.nan, ""
    size = sum(part / 60**place for place, part in enumerate(parts))
    letter = (found["before"] or found["after"] or "")[:1].upper()
    is_negative = letter in ("S", "W") or found["sign"] not in (None, "+")
    return -size if is_negative else size, letter


def is_angle(text: str) -> bool:
    """Whether a text can hardly be anything else."""
    return bool(_UNMISTAKABLE.search(text.strip())) and not math.isnan(read_angle(text)[0])


def is_wkt(text: str) -> bool:
    return bool(_WKT_POINT.fullmatch(text.strip()))


def is_pair(text: str) -> bool:
    """Whether a text can hardly be anything but two coordinates."""
    return is_wkt(text) or bool(_TWO_FRACTIONS.fullmatch(text.strip())) or is_lettered_pair(text)


def is_lettered_pair(text: str) -> bool:
    if "N" not in text and "S" not in text:
        return False
    angles = _two_angles(text.strip())
    return angles is not None and all(letter for _, letter in angles)


def read_pair(text: str, longitude_first: bool) -> tuple[float, float]:
    """Longitude and latitude, or NaNs. WKT and hemispheres settle the order for themselves."""
    text = text.strip().removeprefix("'")  # as a guard against formulas leaves it
    if "." not in text and _TWO_FRACTIONS.fullmatch(text):
        text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    if found := _WKT_POINT.fullmatch(text):
        return float(found[1]), float(found[2])
    if found := _TWO_NUMBERS.fullmatch(text):
        first, second = float(found[1]), float(found[2])
    elif angles := _two_angles(text):
        (first, letter), (second, _) = angles
        longitude_first = letter in "EW" if letter else longitude_first
    else:
        return math.nan, math.nan
    return (first, second) if longitude_first else (second, first)


def written_pair(longitude: str, latitude: str, like: str, longitude_first: bool) -> str:
    """A cell in the manner of another, with decimal degrees."""
    like = like.strip()
    if found := _WKT_POINT.fullmatch(like):
        first, second = longitude, latitude
    else:
        first, second = (longitude, latitude) if longitude_first else (latitude, longitude)
        found = _TWO_NUMBERS.fullmatch(like)
    if not found:
        return f"{first}, {second}"
    between = like[found.end(1) : found.start(2)]
    return like[: found.start(1)] + first + between + second + like[found.end(2) :]


def _two_angles(text: str) -> tuple[tuple[float, str], tuple[float, str]] | None:
    """The one way to cut a text into two angles that are not on the same axis."""
    text = text.strip("()[]") if len(text) < _LONGEST else ""
    ways = []
    for cut in _CUTS.finditer(text):
        one, other = read_angle(text[: cut.start()]), read_angle(text[cut.end() :])
        letters = "".join(sorted(one[1] + other[1]))
        if not math.isnan(one[0] + other[0]) and letters in ("", "EN", "ES", "NW", "SW"):
            ways.append((one, other))
    return ways[0] if len(set(ways)) == 1 else None
