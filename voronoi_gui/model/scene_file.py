"""A state and its view, to and from the workspace format."""

from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voronoi_gui.core.analysis.discrimination import RULES
from voronoi_gui.core.arrays import Box, Floats, Ints
from voronoi_gui.core.checks import MAX_CLASSES, InputError, as_points
from voronoi_gui.core.plane import ColumnPlane, Plane, PrincipalPlane
from voronoi_gui.core.summaries import Inertia
from voronoi_gui.files import Workspace
from voronoi_gui.model.assignment import NO_CLASS, Assignment
from voronoi_gui.model.run import Run, Stage
from voronoi_gui.model.state import Basis, Pin, State

_Json = dict[str, Any]


@dataclass(frozen=True)
class View:
    """How the scene was being looked at. None of it is undoable."""

    box: Box
    equal_axes: bool
    switches: dict[str, bool]
    docks: list[str]  # the open ones, the one in front last
    start_method: str
    seed: int


def to_workspace(state: State, view: View) -> Workspace:
    arrays: dict[str, NDArray[Any]] = {}

    def stored(array: NDArray[Any] | None) -> str | None:
        if array is None:
            return None
        name = f"a{len(arrays)}"
        arrays[name] = array
        return name

    def classes(given: Assignment | None) -> _Json | None:
        if given is None:
            return None
        return {
            "names": given.names,
            "column": given.column,
            "base": stored(given.base),
            "edited_rows": stored(given.edited_rows),
            "edited_labels": stored(given.edited_labels),
        }

    plane = state.plane
    scene = {
        "columns": state.columns,
        "revision": state.revision,
        "standardized": state.standardized,
        "plane": {"axes": plane.axes}
        if isinstance(plane, ColumnPlane)
        else {name: stored(array) for name, array in vars(plane).items()},
        "run": stored(np.array([stage.centres for stage in state.run.stages])),
        "position": state.run.position,
        "manual": classes(state.manual),
        "reference": classes(state.reference),
        "rule": state.rule,
        "queries": stored(state.queries),
        "pins": [
            {
                "name": pin.name,
                "classes": classes(pin.assignment),
                "centres": stored(pin.centres),
                "inertia": asdict(pin.inertia),
                "basis": asdict(pin.basis),
            }
            for pin in state.pins
        ],
        "view": asdict(view),
    }
    return Workspace(state.sheet, scene, arrays)


def from_workspace(workspace: Workspace) -> tuple[State, View]:
    try:
        return _Reader(workspace).state(), _view(workspace.scene["view"])
    except (AttributeError, LookupError, OverflowError, TypeError, ValueError) as error:
        raise InputError("The workspace is damaged: its scene does not make sense.") from error


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _index(value: object, count: int) -> int:
    if not isinstance(value, int) or not 0 <= value < count:
        raise ValueError
    return int(value)


def _view(view: _Json) -> View:
    left, bottom, right, top = as_points([view["box"]])[0].tolist()
    _require(left < right and bottom < top)
    return View(
        (left, bottom, right, top),
        bool(view["equal_axes"]),
        {str(name): bool(on) for name, on in view["switches"].items()},
        [str(name) for name in view["docks"]],
        str(view["start_method"]),
        _index(view["seed"], 2**31),
    )


class _Reader:
    """Trusts nothing: a workspace may have been damaged or written by hand."""

    def __init__(self, workspace: Workspace) -> None:
        self._sheet, self._scene, self._arrays = workspace.sheet, workspace.scene, workspace.arrays
        self._columns = self._column_list(self._scene["columns"])

    def state(self) -> State:
        scene, p = self._scene, len(self._columns)
        stages = tuple(Stage(self._centres(each, p)) for each in self._arrays[scene["run"]])
        state = State(
            self._sheet,
            self._columns,
            Run(stages, _index(scene["position"], len(stages))),
            str(scene["revision"]),
            self._plane(scene["plane"]),
            bool(scene["standardized"]),
            pins=tuple(self._pin(pin) for pin in scene["pins"]),
        )
        for role in ("manual", "reference"):
            if scene[role] is not None:
                state = replace(state, **{role: self._classes(scene[role])})  # type: ignore[arg-type]
        _require(scene["rule"] is None or (scene["rule"] in RULES and state.reference))
        queries = None if scene["queries"] is None else as_points(self._arrays[scene["queries"]])
        _require(queries is None or queries.shape[1] == p)
        return replace(state, rule=scene["rule"], queries=queries)

    def _column_list(self, values: list[int]) -> tuple[int, ...]:
        columns = tuple(_index(value, len(self._sheet.names)) for value in values)
        _require(0 < len(set(columns)) == len(columns))
        return columns

    def _centres(self, values: NDArray[Any], p: int) -> Floats:
        centres = as_points(values)
        _require(centres.shape[1] == p and len(centres) <= MAX_CLASSES)
        return centres

    def _plane(self, plane: _Json) -> Plane:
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

    def _classes(self, given: _Json) -> Assignment:
        names = tuple(str(name) for name in given["names"])
        _require(0 < len(names) <= MAX_CLASSES)
        column = given["column"]
        rows = self._whole_numbers(given["edited_rows"], 0, 2**31)
        labels = self._whole_numbers(given["edited_labels"], NO_CLASS, len(names))
        _require(len(rows) == len(labels) and (np.diff(rows) > 0).all())
        return Assignment(
            self._whole_numbers(given["base"], NO_CLASS, len(names)),
            names,
            None if column is None else _index(column, len(self._sheet.names)),
            rows,
            labels,
        )

    def _pin(self, pin: _Json) -> Pin:
        basis, name = pin["basis"], pin["centres"]
        columns = self._column_list(basis["columns"])
        return Pin(
            str(pin["name"]),
            self._classes(pin["classes"]),
            None if name is None else self._centres(self._arrays[name], len(columns)),
            Inertia(**{key: float(value) for key, value in pin["inertia"].items()}),
            Basis(str(basis["revision"]), columns, bool(basis["standardized"])),
        )
