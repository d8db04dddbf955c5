"""A classifier as a JSON file. docs/segments.md describes the format."""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np

from voronoi_gui.core.checks import MAX_MAGNITUDE, InputError, as_centres
from voronoi_gui.core.maps.projections import Azimuthal, Globe
from voronoi_gui.files import DECIMAL_MARKS, SEPARATORS, atomic_write, class_name
from voronoi_gui.files.disk import CANNOT_READ, FilePath, explained
from voronoi_gui.model.classifying.classifier import Classifier
from voronoi_gui.model.classifying.preparation import InputColumn, Preparation
from voronoi_gui.model.preparation.units import MapUnits, Units
from voronoi_gui.translation import tr

FORMAT, VERSION = "voronoi-gui model", 1
_MOST_BYTES = 1 << 27  # twice what the most columns and classes take


class _Damaged(Exception):
    """Its argument is the field at fault."""


def write_model(path: FilePath, classifier: Classifier) -> None:
    preparation = classifier.preparation
    head = {
        "format": FORMAT,
        "version": VERSION,
        "table": {
            "header": preparation.has_header,
            "width": preparation.width,
            "separator": preparation.separator,
            "decimal": preparation.decimal,
        },
        "map": _map_entry(preparation.units),
        "scale": classifier.scale.tolist(),
    }
    columns = [
        {
            "name": column.name,
            "position": column.position + 1,
            "unit": column.unit,
            "missing": column.missing,
            "fill": column.fill,
            "log_shift": shift,
        }
        for column, shift in zip(preparation.columns, preparation.units.shifts, strict=True)
    ]
    classes = [
        {"name": name, "centre": centre}
        for name, centre in zip(classifier.names, classifier.centres.tolist(), strict=True)
    ]
    entries = [f'  "{key}": {_dumped(value)}' for key, value in head.items()]
    for key, items in (("columns", columns), ("classes", classes)):  # a line for each
        lines = ",\n".join(f"    {_dumped(item)}" for item in items)
        entries.append(f'  "{key}": [\n{lines}\n  ]')
    with atomic_write(path) as file:
        file.write(("{\n" + ",\n".join(entries) + "\n}\n").encode(errors="backslashreplace"))


def read_model(path: FilePath) -> Classifier:
    name = Path(path).name
    with explained(CANNOT_READ, path), Path(path).open("rb") as file:
        text = file.read(_MOST_BYTES)
    try:
        content = json.loads(text)
    except ValueError, RecursionError:
        raise InputError(tr("{name!r} is not a model: it is not whole JSON.", name=name)) from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise InputError(tr("{name!r} is not a model that this program saved.", name=name))
    try:
        version = _field(content, "version", int)
        if version > VERSION:
            raise InputError(
                tr("The model {name!r} needs a newer version of voronoi-gui.", name=name)
            )
        _require(version == VERSION, "version")
        return _classifier(content)
    except _Damaged as fault:
        raise InputError(
            tr(
                "The model {name!r} is damaged: see its field {field!r}.",
                name=name,
                field=str(fault),
            )
        ) from None


def _classifier(content: dict[str, Any]) -> Classifier:
    preparation = _preparation(content)
    p, classes = preparation.units.dimensions, _field(content, "classes", list)
    scale = np.array(_numbers(content, "scale", p))
    _require(bool((scale >= 0).all()), "scale")
    names = [_field(each, "name", str) for each in classes]
    _require(len({*map(class_name, names)} - {None}) == len(names) > 0, "classes")
    try:
        centres = as_centres([_numbers(each, "centre", p) for each in classes], p, scale)
    except InputError:
        raise _Damaged("classes") from None
    return Classifier(preparation, scale, centres, names)


def _preparation(content: dict[str, Any]) -> Preparation:
    table, entries = _field(content, "table", dict), _field(content, "columns", list)
    width = _field(table, "width", int)
    separator, decimal = _field(table, "separator", str), _field(table, "decimal", str)
    _require(separator in SEPARATORS.values(), "separator")
    _require(decimal in DECIMAL_MARKS.values(), "decimal")
    columns = tuple(map(_column, entries))
    _require(len({column.name for column in columns}) == len(columns) > 0, "columns")
    positions = {column.position for column in columns if 0 <= column.position < width}
    _require(len(positions) == len(columns), "position")
    units = Units(tuple(_optional_number(entry, "log_shift") for entry in entries))
    if (entry := _field(content, "map", dict, type(None))) is not None:
        _require(units.shifts == (None, None), "map")
        units = _map_units(entry)
    return Preparation(columns, units, _field(table, "header", bool), width, separator, decimal)


def _map_entry(units: Units) -> dict[str, object] | None:
    if not isinstance(units, MapUnits):
        return None
    own = units.projection
    origin = [own.longitude, own.latitude] if isinstance(own, Azimuthal) else None
    return {"latitude_first": units.latitude_first, "origin": origin}


def _map_units(entry: dict[str, Any]) -> MapUnits:
    is_globe = _field(entry, "origin", list, type(None)) is None
    projection = Globe(0) if is_globe else Azimuthal(*_numbers(entry, "origin", 2))
    return MapUnits((None, None), projection, _field(entry, "latitude_first", bool))


def _column(entry: object) -> InputColumn:
    codes = _field(entry, "missing", list)
    return InputColumn(
        _field(entry, "name", str),
        _field(entry, "position", int) - 1,
        _field(entry, "unit", str),
        tuple(code if isinstance(code, str) else _number(code, "missing") for code in codes),
        _optional_number(entry, "fill"),
    )


def _field(entry: object, key: str, *kinds: type) -> Any:
    if not isinstance(entry, dict) or key not in entry or type(entry[key]) not in kinds:
        raise _Damaged(key)
    return entry[key]


def _numbers(entry: object, key: str, count: int) -> list[float]:
    values = _field(entry, key, list)
    _require(len(values) == count, key)
    return [_number(value, key) for value in values]


def _optional_number(entry: object, key: str) -> float | None:
    value = _field(entry, key, int, float, type(None))
    _require(value is None or abs(value) <= MAX_MAGNITUDE, key)
    return None if value is None else float(value)


def _number(value: Any, key: str) -> float:
    _require(type(value) in (int, float) and abs(value) <= sys.float_info.max, key)
    return float(value)


def _require(holds: bool, key: str) -> None:
    if not holds:
        raise _Damaged(key)


def _dumped(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False)
