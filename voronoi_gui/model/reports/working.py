"""The calculation behind a snapshot."""

from itertools import islice

from voronoi_gui.core.stepping import Partition, steps_from
from voronoi_gui.model.edits.centre_edits import step
from voronoi_gui.model.evaluation import Snapshot, VoronoiSnapshot, evaluate
from voronoi_gui.text.working import Blackboard, Line, Prose
from voronoi_gui.text.working.figures import EXACT_POINTS
from voronoi_gui.translation import tr


def working(snapshot: Snapshot) -> list[Line]:
    """The last step, if there was one, and then the partition on screen."""
    cloud, before = snapshot.space.cloud, snapshot.run.previous
    if snapshot.classes is None:
        return [Prose(tr("There is nothing to work out until there are points and classes."))]
    board = _blackboard(snapshot)
    if not isinstance(snapshot, VoronoiSnapshot):
        labels = snapshot.as_assignment().labels_of(cloud.rows) if cloud.n <= EXACT_POINTS else None
        return board.partition(snapshot.classes, labels, snapshot.class_names)
    partition = snapshot.partition
    if before is None:
        return board.voronoi(partition)
    step = board.step(Partition(cloud, before.centres), partition, snapshot.run.position)
    return step + board.voronoi(partition)


def working_of_run(start: Snapshot, steps: int) -> list[Line]:
    if not isinstance(start, VoronoiSnapshot):
        after = evaluate(step(start), start.space, drawn=False)
        return working(start) + working_of_run(after, steps - 1)
    first = start.partition
    return _blackboard(start).run([first, *islice(steps_from(first), steps)])


def _blackboard(snapshot: Snapshot) -> Blackboard:
    return Blackboard(snapshot.space.cloud, lambda row: snapshot.state.sheet.position_of(row) + 1)
