"""Scenes of earlier format versions, brought up to date one version at a time."""

import copy
from collections.abc import Callable

from voronoi_gui.files import Workspace
from voronoi_gui.model.workspace.writing import Json


def current_scene(workspace: Workspace) -> Json:
    scene = copy.deepcopy(workspace.scene)
    for migrate in _MIGRATIONS[workspace.version - 1 :]:
        migrate(scene, workspace)
    return scene


def _from_version_1(scene: Json, workspace: Workspace) -> None:
    k = workspace.arrays[scene["run"]].shape[1]
    scene["run"] = {"centres": scene["run"], "position": scene.pop("position"), "names": [""] * k}
    scene["run"] |= {"halfway": False, "start": None, "fixed": []}
    scene["scaling"] = {"standardize": scene.pop("standardized"), "exceptions": [], "logs": []}
    scene["scaling"]["flat"] = True
    scene |= dict.fromkeys(["label_column", "weight_column", "map"])
    scene["given"] = scene.pop("manual")
    pinned = (pin["classes"] for pin in scene["pins"])
    for classes in filter(None, (scene["run"], scene["given"], scene["reference"], *pinned)):
        classes["colours"] = list(range(len(classes["names"])))
    view = scene["view"]
    seedings = {"random points": "random", "farthest-first": "farthest"}
    seeding = seedings.get(view.pop("start_method"), "k-means++")
    scene["settings"] = {"seeding": seeding, "seed": view.pop("seed"), "half_steps": False}
    view["panel"] = ["classes", *view.pop("docks")][-1].removeprefix("dock_")


_MIGRATIONS: tuple[Callable[[Json, Workspace], None], ...] = (_from_version_1,)
