"""Columns of longitude and latitude."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from voronoi_gui.core.arrays import Floats
from voronoi_gui.files.delimited.degrees import read_angle
from voronoi_gui.files.detect.roles.words import words

# Words that also mean length and width count only with "geographic" beside them.
_NAMES = {
    "longitude": re.compile(
        r"\b(lon|long|lng|lngt|longt?itu\w*|längengrad|laengengrad|lengtegraad|lengdegrad"
        r"|længdegrad|pituusaste|boylam|долгота|довгота|(dł|dl|długość|dlugosc) geo\w*"
        r"|geo\w* (länge|laenge)|zem\w* (délka|dĺžka)|intptlong?)\b|longitude|经度|経度|經度|경도"
    ),
    "latitude": re.compile(
        r"\b(lat|latt?itu\w*|breitengrad|breedtegraad|breddegrad|leveysaste|enlem|широта"
        r"|(szer|szerokość|szerokosc) geo\w*|geo\w* breite|zem\w* (šířka|šírka)|intptlat)\b"
        r"|latitude|纬度|緯度|위도"
    ),
}
_RANGES = {"longitude": (-180, 360), "latitude": (-90, 90)}
_DERIVED = re.compile(r"\b(err\w*|sd|std|sigma|uncertainty|acc\w*|vel\w*|speed|delta|diff|rad)\b")
_POSSIBLE = 0.6  # the share of values, as the rest may be slips


def axis_of_name(name: str) -> str:
    """ "longitude", "latitude" or ""."""
    axes = [axis for axis, pattern in _NAMES.items() if pattern.search(words(name))]
    return axes[0] if len(axes) == 1 and not _DERIVED.search(words(name)) else ""


def axis_of_letters(texts: Sequence[str]) -> str:
    """The axis whose hemispheres most of the texts name, or ""."""
    letters = [read_angle(text)[1] for text in texts]
    for axis, own in (("longitude", ("E", "W")), ("latitude", ("N", "S"))):
        if 2 * sum(letter in own for letter in letters) > len(letters):
            return axis
    return ""


def is_possible(axis: str, values: Floats) -> bool:
    known = values[~np.isnan(values)]
    low, high = _RANGES[axis]
    inside = int(np.count_nonzero((known >= low) & (known <= high)))
    return inside > 0 and inside >= _POSSIBLE * len(known)


def find_map(
    names: Sequence[str], lettered: Mapping[int, Sequence[str]], values: Mapping[int, Floats]
) -> tuple[int, int] | None:
    """The first longitude and latitude that go together. `lettered` are cells read as degrees."""
    found: dict[str, list[tuple[str, int]]] = {"longitude": [], "latitude": []}
    for column, texts in lettered.items():
        named = axis_of_name(names[column])
        axis = axis_of_letters(texts) or named
        if axis and column in values and is_possible(axis, values[column]):
            rest = _NAMES[named].sub("", words(names[column])) if named else ""
            found[axis].append((_without_unit(rest), column))
    pairs = [
        (bool(rest), longitude, latitude)
        for rest, longitude in found["longitude"]
        for other, latitude in found["latitude"]
        if rest == other
    ]
    return min(pairs)[1:] if pairs else None


def _without_unit(rest: str) -> str:
    """What is left of `pickup_lon (°E)` to match with `pickup_lat (°N)`."""
    return " ".join(re.sub(r"\b([nsewxy]|north|east|south|west|deg\w*|dd)\b", "", rest).split())
