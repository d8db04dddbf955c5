"""The scene as it is stored, in the current version of the format."""

from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voronoi_gui.core.arrays import Box
from voronoi_gui.core.plane import ColumnPlane, PrincipalPlane
from voronoi_gui.files import Workspace
from voronoi_gui.model.assignment import Assignment
from voronoi_gui.model.document import Settings
from voronoi_gui.model.identities import Identities
from voronoi_gui.model.preparation.units import MapUnits
from voronoi_gui.model.state import Given, State

Json = dict[str, Any]


@dataclass(frozen=True)
class View:
    """How the scene was being looked at. None of it is undoable."""

    box: Box | None = None  # None fits the points
    equal_axes: bool = True
    switches: dict[str, bool] = field(default_factory=dict)
    panel: str = "classes"


def to_workspace(state: State, settings: Settings, view: View) -> Workspace:
    arrays: dict[str, NDArray[Any]] = {}

    def stored(array: NDArray[Any] | None) -> str | None:
        if array is None:
            return None
        name = f"a{len(arrays)}"
        arrays[name] = array
        return name

    def classes(given: Assignment | None) -> Json | None:
        if given is None:
            return None
        return {
            **_identities(given.identities),
            "column": given.column,
            "base": stored(given.base),
            "edited_rows": stored(given.edited_rows),
            "edited_labels": stored(given.edited_labels),
        }

    plane, given = state.plane, state.clustering if isinstance(state.clustering, Given) else None
    scene = {
        "columns": state.columns,
        "revision": state.revision,
        "scaling": {
            "standardize": state.scaling.standardize,
            "exceptions": state.scaling.exceptions,
            "logs": state.scaling.logs,
            "flat": state.scaling.flat,
        },
        "map": state.map and _map(state.map),
        "weight_column": state.weight_column,
        "label_column": state.label_column,
        "plane": {name: stored(array) for name, array in vars(plane).items()}
        if isinstance(plane, PrincipalPlane)
        else {"axes": plane.axes if isinstance(plane, ColumnPlane) else (0, 1)},
        "run": {
            **_identities(state.run.identities),
            "centres": stored(np.array([stage.centres for stage in state.run.stages])),
            "position": state.run.position,
            "fixed": state.run.fixed,
            "halfway": state.run.halfway,
            "start": classes(state.run.stages[0].given),
        },
        "given": classes(given.assignment) if given and not state.in_run else None,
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
        "settings": asdict(settings),
        "view": asdict(view),
    }
    return Workspace(state.sheet, scene, arrays)


def _identities(identities: Identities) -> Json:
    return {"names": identities.own_names, "colours": identities.colours}


def _map(units: MapUnits) -> Json:
    order = {"latitude_first": units.latitude_first, "to_360": units.to_360}
    return {"middle": list(asdict(units.projection).values()), **order}
