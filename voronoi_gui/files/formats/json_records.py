"""JSON records: a list of them, one to a line (JSON Lines), or the points of GeoJSON."""

import itertools
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Progress
from voronoi_gui.files.delimited import cells
from voronoi_gui.files.delimited.streaming import BLOCK_BYTES
from voronoi_gui.files.detect.columns import column_names
from voronoi_gui.files.formats.conversion import Conversion, csv_lines
from voronoi_gui.files.options import check_size
from voronoi_gui.translation import tr

MAX_BYTES = 512 << 20  # parsed, it takes about ten times as much memory
MAX_BLOCKS = MAX_BYTES // BLOCK_BYTES + 1  # enough to tell that there are more

_BETWEEN = re.compile(r"[\s\x1e]*")
_IN_DEGREES = re.compile(r"CRS84|\b4\d{3}\b")  # the EPSG codes of geographic systems
_Record = dict[str, Any]


def check_json_size(size: int) -> None:
    if size > MAX_BYTES:
        limit = MAX_BYTES >> 20
        raise InputError(tr("JSON is read up to {size} MB. Save it as CSV.", size=limit))


def converted(text: str, progress: Progress) -> Conversion:
    values = _values(text, progress)
    records = _records_in(values[0]) if len(values) == 1 else values
    if records and all(_is_feature(record) for record in records):
        records = _places(records, values[0].get("crs") if isinstance(values[0], dict) else None)
    elif records and all(isinstance(record, list) for record in records):
        names = _listed_names(values[0], max(map(len, records)))
        records = [dict(zip(names, record, strict=False)) for record in records]
    if not any(records) or not all(isinstance(record, dict) for record in records):
        raise InputError(
            tr("The JSON holds no records: a list in square brackets, with an object for each row.")
        )
    keys: _Record = {}
    for record in records:
        keys.update(record)
    check_size(len(records), len(keys))
    rows = ([_cell(record.get(key)) for key in keys] for record in records)
    return Conversion(list(keys), csv_lines(rows, progress))


def _values(text: str, progress: Progress) -> list[Any]:
    """The values that follow one another in the text."""

    def seen(record: _Record) -> _Record:
        progress.report()  # a call into Python, which also lets other threads run
        return record

    decoder, values, place = json.JSONDecoder(object_hook=seen, strict=False), [], 0
    try:
        while (gap := _BETWEEN.match(text, place)) and gap.end() < len(text):
            value, place = decoder.raw_decode(text, gap.end())
            values.append(value)
    except json.JSONDecodeError as error:
        message = tr(
            "This is not valid JSON: see line {line}, column {column}.",
            line=error.lineno,
            column=error.colno,
        )
        raise InputError(message) from None
    except RecursionError, ValueError:
        raise InputError(tr("The JSON is nested too deeply, or has too long a number.")) from None
    return values


def _records_in(value: Any) -> list[Any]:
    """A list is the records. An object is one, or else wraps them as web services do."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else []
    if _is_feature(value) or not any(isinstance(each, list | dict) for each in value.values()):
        return [value]
    inner = (each.values() for each in value.values() if isinstance(each, dict))
    members = itertools.chain(value.values(), *inner)
    lists = (each for each in members if isinstance(each, list) and each)
    tables = [each for each in lists if isinstance(each[0], dict | list)]
    return max(tables, key=lambda table: len(table) * len(table[0]), default=[])


def _listed_names(document: Any, width: int) -> tuple[str, ...]:
    """For rows that are lists. pandas puts the names beside them."""
    check_size(columns=width)
    names = document.get("columns") if isinstance(document, dict) else None
    return column_names([str(name) for name in names] if isinstance(names, list) else [], width)


def _is_feature(record: Any) -> bool:
    return isinstance(record, dict) and record.get("type") == "Feature" and "geometry" in record


def _places(features: Iterable[_Record], crs: object) -> list[_Record]:
    """A row for each point. A feature of another shape keeps its row, with no coordinates."""
    in_degrees = crs is None or _IN_DEGREES.search(str(crs))  # only older files name a system
    axes = ("longitude", "latitude", "altitude") if in_degrees else ("x", "y", "z")
    places = []
    for feature in features:
        properties = feature.get("properties")
        details = {"id": feature["id"]} if "id" in feature else {}
        details |= properties if isinstance(properties, dict) else {}
        for position in list(_positions(feature["geometry"])) or [[None, None]]:
            place = dict(zip(axes, position, strict=False))
            places.append(place | {f"{k} (2)" if k in place else k: v for k, v in details.items()})
    if all(place[axes[0]] is None for place in places):
        raise InputError(tr("The GeoJSON has no points. Lines and polygons are not read."))
    return places


def _positions(geometry: Any) -> Iterator[list[Any]]:
    match geometry:
        case {"type": "Point", "coordinates": [_, _, *_] as position}:
            yield list(position)
        case {"type": "MultiPoint", "coordinates": list(positions)}:
            yield from (each for each in positions if isinstance(each, list) and len(each) > 1)


def _cell(value: Any) -> str:
    if type(value) in (float, int):
        return repr(value)
    if value is None:
        return ""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return cells.quoted(text, ",")
