"""A stored scene, checked and made into a state."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voronoi_gui.core.analysis.discrimination import RULES
from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.checks import MAX_CLASSES, InputError, as_points
from voronoi_gui.core.maps.projections import Azimuthal, Globe
from voronoi_gui.core.plane import ColumnPlane, Plane, PrincipalPlane
from voronoi_gui.core.summaries import Inertia
from voronoi_gui.files import Workspace
from voronoi_gui.model.assignment import NO_CLASS, Assignment
from voronoi_gui.model.document import SEEDINGS, Settings
from voronoi_gui.model.identities import Identities
from voronoi_gui.model.preparation.scaling import Scaling
from voronoi_gui.model.preparation.units import MapUnits
from voronoi_gui.model.run import Run, Stage
from voronoi_gui.model.state import VORONOI, Basis, Given, Pin, State
from voronoi_gui.model.workspace.migrations import current_scene
from voronoi_gui.model.workspace.writing import Json, View
from voronoi_gui.translation import tr


def from_workspace(workspace: Workspace) -> tuple[State, Settings, View]:
    try:
        scene = current_scene(workspace)
        state = _SceneReader(workspace, scene).state()
        return state, _settings(scene["settings"]), _view(scene["view"])
    except (AttributeError, LookupError, OverflowError, TypeError, ValueError) as error:
        raise InputError(tr("The workspace is damaged: its scene does not make sense.")) from error


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _index(value: object, count: int) -> int:
    if not isinstance(value, int) or not 0 <= value < count:
        raise ValueError
    return int(value)


def _settings(settings: Json) -> Settings:
    _require(settings["seeding"] in SEEDINGS)
    return Settings(
        settings["seeding"], _index(settings["seed"], 2**31), bool(settings["half_steps"])
    )


def _view(view: Json) -> View:
    box = None
    if view["box"] is not None:
        left, bottom, right, top = as_points([view["box"]])[0].tolist()
        _require(left < right and bottom < top)
        box = left, bottom, right, top
    switches = {str(name): bool(on) for name, on in view["switches"].items()}
    return View(box, bool(view["equal_axes"]), switches, str(view["panel"]))


def _map(entry: Json) -> MapUnits:
    middle = as_points([entry["middle"]])[0].tolist()
    _require(max(map(abs, middle)) <= 360)
    projection = Globe(*middle) if len(middle) == 1 else Azimuthal(*middle)
    return MapUnits((None, None), projection, bool(entry["latitude_first"]), bool(entry["to_360"]))


def _identities(entry: Json) -> Identities:
    colours = [_index(colour, 2 * MAX_CLASSES) for colour in entry["colours"]]
    _require(len(colours) == len(entry["names"]) <= MAX_CLASSES)
    return Identities.named([str(name) for name in entry["names"]], colours)


class _SceneReader:
    """Trusts nothing: a workspace may have been damaged or written by hand."""

    def __init__(self, workspace: Workspace, scene: Json) -> None:
        self._sheet, self._scene, self._arrays = workspace.sheet, scene, workspace.arrays
        self._columns = self._column_list(scene["columns"])
        self._map = None if scene["map"] is None else _map(scene["map"])
        self._p = self._map.dimensions if self._map else len(self._columns)
        _require(self._map is None or len(self._columns) == 2)

    def state(self) -> State:
        scene, p = self._scene, self._p
        state = State(
            self._sheet,
            self._columns,
            self._run(scene["run"]),
            str(scene["revision"]),
            self._plane(scene["plane"]),
            self._scaling(scene["scaling"]),
            VORONOI if scene["given"] is None else Given(self._classes(scene["given"])),
            None if scene["reference"] is None else self._classes(scene["reference"]),
            pins=tuple(self._pin(pin) for pin in scene["pins"]),
            label_column=self._column_or_none(scene["label_column"]),
            weight_column=self._column_or_none(scene["weight_column"]),
            map=self._map,
        )
        _require(scene["rule"] is None or (scene["rule"] in RULES and state.reference))
        queries = None if scene["queries"] is None else as_points(self._arrays[scene["queries"]])
        _require(queries is None or queries.shape[1] == p)
        state = state.along(state.run) if scene["given"] is None else state
        return replace(state, queries=queries).with_rule(scene["rule"])

    def _scaling(self, scaling: Json) -> Scaling:
        width = len(self._sheet.names)
        exceptions = tuple(_index(column, width) for column in scaling["exceptions"])
        logs = tuple((_index(column, width), float(shift)) for column, shift in scaling["logs"])
        _require(all(shift in (0, 1) for _, shift in logs))
        return Scaling(bool(scaling["standardize"]), exceptions, logs, bool(scaling["flat"]))

    def _column_or_none(self, column: object) -> int | None:
        return None if column is None else _index(column, len(self._sheet.names))

    def _run(self, run: Json) -> Run:
        p, identities = self._p, _identities(run)
        stages = tuple(Stage(self._centres(each, p)) for each in self._arrays[run["centres"]])
        _require(len(stages[0].centres) == len(identities))
        if run["start"] is not None:
            given = self._classes(run["start"])
            _require(given.k == len(identities) and len(stages) > 1)
            stages = replace(stages[0], given=given), *stages[1:]
        position = _index(run["position"], len(stages))
        _require(not run["halfway"] or position > (run["start"] is not None))
        fixed = tuple(sorted({_index(index, len(identities)) for index in run["fixed"]}))
        return Run(stages, identities, position, bool(run["halfway"]), fixed)

    def _column_list(self, values: list[int]) -> tuple[int, ...]:
        columns = tuple(_index(value, len(self._sheet.names)) for value in values)
        _require(0 < len(set(columns)) == len(columns))
        return columns

    def _centres(self, values: NDArray[Any], p: int) -> Floats:
        centres = as_points(values)
        _require(centres.shape[1] == p and len(centres) <= MAX_CLASSES)
        return centres

    def _plane(self, plane: Json) -> Plane | Globe:
        if self._map is not None and isinstance(self._map.projection, Globe):
            return self._map.projection
        p = len(self._columns)
        if "axes" in plane:
            axes = tuple(_index(axis, p) for axis in plane["axes"])
            _require(axes == (0, 1)[:p] if p <= 2 else len(set(axes)) == len(axes) == 2)
            return ColumnPlane(axes)
        parts = {name: self._arrays[key].astype(np.float64) for name, key in plane.items()}
        shapes = {"origin": (p,), "directions": (2, p), "scale": (p,), "shares": (2,)}
        _require(p > 2 and {name: part.shape for name, part in parts.items()} == shapes)
        _require(all(np.isfinite(part).all() for part in parts.values()))
        return PrincipalPlane(**parts)

    def _whole_numbers(self, name: str, low: int, high: int) -> Ints:
        values = self._arrays[name]
        _require(values.ndim == 1 and values.dtype.kind == "i")
        _require(low <= values.min(initial=low) and values.max(initial=low) < high)
        return values

    def _classes(self, given: Json) -> Assignment:
        identities = _identities(given)
        _require(len(identities))
        rows = self._whole_numbers(given["edited_rows"], 0, 2**31)
        labels = self._whole_numbers(given["edited_labels"], NO_CLASS, len(identities))
        _require(len(rows) == len(labels) and (np.diff(rows) > 0).all())
        return Assignment(
            self._whole_numbers(given["base"], NO_CLASS, len(identities)),
            identities,
            self._column_or_none(given["column"]),
            rows,
            labels,
        )

    def _pin(self, pin: Json) -> Pin:
        basis, name = pin["basis"], pin["centres"]
        columns = self._column_list(basis["columns"])
        flags = basis["standardized"]
        standardized = tuple(map(bool, flags)) if isinstance(flags, list) else bool(flags)
        is_current = (str(basis["revision"]), columns) == (self._scene["revision"], self._columns)
        p = self._p if is_current or name is None else self._arrays[name].shape[1]
        return Pin(
            str(pin["name"]),
            self._classes(pin["classes"]),
            None if name is None else self._centres(self._arrays[name], p),
            Inertia(**{key: float(value) for key, value in pin["inertia"].items()}),
            Basis(str(basis["revision"]), columns, standardized),
        )
