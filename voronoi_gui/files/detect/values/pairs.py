"""A column whose cells hold both coordinates of a point, and so give two more columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from voronoi_gui.core.arrays import Floats
from voronoi_gui.files.delimited.degrees import is_lettered_pair, is_pair, is_wkt, read_pair
from voronoi_gui.files.delimited.notation import is_missing
from voronoi_gui.files.detect.roles.maps import is_possible
from voronoi_gui.files.detect.roles.words import words
from voronoi_gui.files.detect.sampling import RowSample

_PLACE = re.compile(
    r"lat.*(lon|lng)|(lon|lng).*lat|[ck]oord|\bgeo|gps|locat|\bloc\b|position|współrzędne"
    r"|wspolrzedne|lokalizacja|położenie|standort|ubicaci|координаты"
)
_LONGITUDE_FIRST = re.compile(r"(lon|lng).*lat|\bx ?y\b")
_PRECISE = re.compile(r"\.\d{4}.*\.\d{4}")


@dataclass(frozen=True)
class PairColumn:
    source: int
    longitude_first: bool  # in cells that do not show their order


def find_pair(
    sample: RowSample, columns: Sequence[int], names: Sequence[str]
) -> tuple[PairColumn, bool] | None:
    """The first such column, and whether its points are degrees."""
    for column in columns:
        texts = [text for text in sample.column(column) if not is_missing(text)]
        name = words(names[column])
        is_named = bool(_PLACE.search(name))
        if not (is_named or any(map(is_pair, texts[:10]))):
            continue
        points = np.array([read_pair(text, True) for text in texts]).reshape(-1, 2)
        if 2 * np.count_nonzero(~np.isnan(points[:, 0])) <= len(texts):
            continue
        if any(map(is_wkt, texts)):
            return PairColumn(column, True), _are_degrees(points)
        if any(map(is_lettered_pair, texts)):
            return PairColumn(column, False), True
        if not any("." in text or "°" in text or " " in text for text in texts):
            continue
        is_precise = 2 * sum(bool(_PRECISE.search(text)) for text in texts) > len(texts)
        # Square brackets are GeoJSON's, and a first number beyond 90 is no latitude.
        says_so = _LONGITUDE_FIRST.search(name) or (texts[0].startswith("[") and "lat" not in name)
        is_forced = np.nanmean(np.abs(points[:, 0]) > 90) > 0.1 and _are_degrees(points)
        longitude_first = bool(says_so or is_forced)
        are_degrees = _are_degrees(points if longitude_first else points[:, ::-1])
        if are_degrees and (is_named or is_precise):
            return PairColumn(column, longitude_first), True
        if is_named:
            return PairColumn(column, True), False
    return None


def _are_degrees(points: Floats) -> bool:
    return is_possible("longitude", points[:, 0]) and is_possible("latitude", points[:, 1])
