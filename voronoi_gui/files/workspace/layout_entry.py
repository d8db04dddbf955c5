"""A table's layout and a sheet's gaps, as the manifest holds them."""

import math
from dataclasses import asdict
from typing import Any

from voronoi_gui.files.delimited.encoding import encoding_of
from voronoi_gui.files.delimited.notation import STYLES, Notation
from voronoi_gui.files.detect.findings import Finding
from voronoi_gui.files.detect.gaps import Code, Gaps
from voronoi_gui.files.detect.header import TableHead
from voronoi_gui.files.detect.layout import Layout
from voronoi_gui.files.detect.values.pairs import PairColumn
from voronoi_gui.files.options import DECIMAL_MARKS, SEPARATORS, check_size
from voronoi_gui.files.table.judgements import RULES
from voronoi_gui.files.workspace.archive import require, typed


def layout_entry(layout: Layout) -> dict[str, object]:
    return asdict(layout) | {"gaps": gaps_entry(layout.gaps)}


def gaps_entry(gaps: Gaps) -> dict[str, object]:
    sets = {"common": gaps.common, "own": gaps.own, "exempt": gaps.exempt}
    return {"fill": gaps.fill, **{name: sorted(each, key=repr) for name, each in sets.items()}}


def read_gaps(entry: dict[str, Any], width: int) -> Gaps:
    def pairs(name: str) -> frozenset[tuple[int, Code]]:
        return frozenset((_columns([at], width)[0], _code(code)) for at, code in entry[name])

    common = frozenset(map(_code, typed(entry["common"], list)))
    return Gaps(common, pairs("own"), pairs("exempt"), typed(entry["fill"], bool))


def _code(value: object) -> Code:
    code: Code = value if isinstance(value, str) else typed(value, float)
    return code


def read_layout(entry: dict[str, Any]) -> Layout:
    heading = TableHead(**entry["heading"])
    require(heading.separator in SEPARATORS.values() and typed(heading.shift, int) in (0, 1))
    names = tuple(typed(name, str) for name in typed(entry["names"], list))
    pair = _read_pair(entry["pair"], len(names))
    check_size(columns=len(names) - 2 * (pair is not None))
    notations = tuple(
        Notation(each["decimal"], typed(each["unit"], str), each["style"])
        for each in entry["notations"]
    )
    marks = {entry["decimal"], *(notation.decimal for notation in notations)}
    require(len(notations) == len(names) > 0 and marks <= set(DECIMAL_MARKS.values()))
    require(all(notation.style in STYLES for notation in notations))
    require(0 <= typed(heading.groups, int) <= (heading.header or 0))
    require(typed(entry["encoding"], str))
    return Layout(
        heading,
        entry["decimal"],
        names,
        notations,
        _ascending(entry["numeric"], len(names)),
        _ascending(entry["measurements"], len(names)),
        _ascending(entry["misfits"], entry["rows"]),
        encoding_of([b""], entry["encoding"]),
        typed(entry["has_bom"], bool),
        tuple(_read_finding(each, len(names)) for each in typed(entry["findings"], list)),
        read_gaps(entry["gaps"], len(names)),
        None if entry["label_column"] is None else _columns([entry["label_column"]], len(names))[0],
        _read_map(entry["map_columns"], len(names)),
        pair,
    )


def _ascending(values: object, stop: int) -> tuple[int, ...]:
    indices = [typed(value, int) for value in typed(values, list)]
    require(indices == sorted(set(indices)) and all(0 <= index < stop for index in indices))
    return tuple(indices)


def _columns(values: object, width: int) -> tuple[int, ...]:
    columns = tuple(typed(value, int) for value in typed(values, list))
    require(all(0 <= column < width for column in columns))
    return columns


def _read_finding(entry: dict[str, Any], width: int) -> Finding:
    finding = Finding(entry["rule"], _columns(entry["columns"], width), typed(entry["value"], str))
    require(finding.rule in RULES)
    require(finding.rule != "missing-code" or math.isfinite(float(finding.value)))
    return finding


def _read_pair(entry: dict[str, Any] | None, width: int) -> PairColumn | None:
    if entry is None:
        return None
    (source,) = _columns([entry["source"]], width - 2)
    return PairColumn(source, typed(entry["longitude_first"], bool))


def _read_map(values: object, width: int) -> tuple[int, int] | None:
    if values is None:
        return None
    longitude, latitude = _columns(values, width)
    require(longitude != latitude)
    return longitude, latitude
