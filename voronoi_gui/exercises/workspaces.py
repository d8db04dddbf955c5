"""An exercise as a document for the window."""

from dataclasses import replace

from voronoi_gui.core.analysis.exercises import Exercise
from voronoi_gui.exercises.drawing import point_name
from voronoi_gui.files import Sheet, Table, Workspace
from voronoi_gui.model.document import Settings
from voronoi_gui.model.state import State
from voronoi_gui.model.workspace import View, to_workspace
from voronoi_gui.translation import tr


def exercise_state(exercise: Exercise) -> State:
    x, y = exercise.points.T.astype(float)
    table = Table.of_columns({tr("point"): list(map(point_name, range(len(x)))), "x": x, "y": y})
    state = replace(State.fresh(Sheet(table), (1, 2)), label_column=0)
    return state.with_centres(exercise.centres.astype(float))


def practice_workspace(exercise: Exercise) -> Workspace:
    """It holds only the start, and opens in Practice."""
    view = View(switches={"trails": True}, panel="practice")
    return to_workspace(exercise_state(exercise), Settings(), view)
