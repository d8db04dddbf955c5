"""The calculation behind a snapshot."""

from collections.abc import Iterable
from itertools import islice

from voronoi_gui.core.arrays import Ints
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.stepping import Partition, steps_from
from voronoi_gui.model.edits.centre_edits import go_to, step
from voronoi_gui.model.evaluation import RuleSnapshot, Snapshot, VoronoiSnapshot, evaluate
from voronoi_gui.model.state import State
from voronoi_gui.text.numbers import figure
from voronoi_gui.text.working import (
    Blackboard,
    DiscriminantFunction,
    Figures,
    Line,
    Prose,
    briefly_with_decimal,
    exact_figures,
    point_distances,
)
from voronoi_gui.text.working.distances import LISTED_POINTS
from voronoi_gui.text.working.figures import EXACT_COLUMNS, EXACT_POINTS, exact_points
from voronoi_gui.text.working.notation import MOST_TERMS
from voronoi_gui.translation import tr

_CENTRES_IN_A_TIP = 4


def working(snapshot: Snapshot) -> list[Line]:
    """What led to the partition on screen, and then its inertias."""
    if snapshot.classes is None:
        return [Prose(tr("There is nothing to work out until there are points and classes."))]
    board, lines = _blackboard(snapshot), about_units(snapshot.state)
    if isinstance(snapshot, VoronoiSnapshot):
        return [*lines, *_origin(snapshot, board), *board.voronoi(snapshot.partition)]
    labels = _few_labels(snapshot)
    if isinstance(snapshot, RuleSnapshot):
        lines += _discriminant(snapshot, labels)
    return lines + board.partition(snapshot.classes, labels)


def working_of_run(
    start: Snapshot, steps: int | None, progress: Progress | None = None
) -> list[Line]:
    """So many steps from a snapshot; with None, all until the run converges."""
    first, given = start, None
    if not isinstance(start, VoronoiSnapshot):
        if steps == 0 or not start.can_step:
            return working(start)
        first = evaluate(step(start), start.space, progress, drawn=False)
        given, steps = _given_labels(first), steps and steps - 1
    assert isinstance(first, VoronoiSnapshot)
    partitions, progress = [first.partition], progress or Progress()
    for partition in islice(steps_from(first.partition), steps):
        progress.report()
        partitions.append(partition)
    return about_units(start.state) + _blackboard(first).run(partitions, given)


def working_of_whole_run(snapshot: Snapshot, progress: Progress) -> list[Line]:
    """From its start to its end, wherever in the run the snapshot is. A rule has no run."""
    if isinstance(snapshot, RuleSnapshot):
        return working(snapshot)
    start = evaluate(go_to(snapshot, 0), snapshot.space, progress, drawn=False)
    return working_of_run(start, None, progress)


def distance_lines(snapshot: Snapshot, row: int) -> list[str]:
    """A point's squared distances to the nearest few centres, for a tip. None for large data."""
    cloud = snapshot.space.cloud
    if not len(snapshot.centres) or cloud.n > LISTED_POINTS or cloud.p > EXACT_COLUMNS:
        return []
    found = point_distances(cloud, row, snapshot.centres)
    order = sorted(
        range(len(found.squares)), key=lambda j: (j not in found.nearest, found.squares[j])
    )
    lines = [tr("Squared distance")]
    for j in sorted(order[:_CENTRES_IN_A_TIP]):
        words = {"name": snapshot.class_names[j], "value": briefly_with_decimal(found.squares[j])}
        if j not in found.nearest:
            lines.append(tr("to centre {name}: {value}", **words))
        elif found.tied:
            lines.append(tr("to centre {name}: {value}  ◀ tie", **words))
        else:
            lines.append(tr("to centre {name}: {value}  ◀ least", **words))
    if found.tied:
        lines.append(tr("At a tie, the lowest-numbered centre wins."))
    return lines


def figures_on_paper(snapshot: Snapshot) -> Figures | None:
    """The inertias on screen in fractions; None unless this is blackboard data."""
    cloud = snapshot.space.cloud
    if snapshot.classes is None or exact_points(cloud) is None:
        return None
    return exact_figures(cloud, snapshot.as_assignment().labels_of(cloud.rows), snapshot.state.k)


def about_units(state: State) -> list[Line]:
    """What the coordinates are, where they are not the numbers in the table."""
    if state.map is not None:
        return [Prose(tr("Coordinates are in km, after the map's projection."))]
    logged = [
        f"ln({name} + {figure(shift)})" if shift else f"ln({name})"
        for name, shift in zip(state.column_names, state.units.shifts, strict=True)
        if shift is not None
    ]
    if not logged:
        return []
    columns = ", ".join(logged[:MOST_TERMS] + ["…"] * (len(logged) > MOST_TERMS))
    return [Prose(tr("These figures are of logarithms: {columns}.", columns=columns))]


def _origin(snapshot: VoronoiSnapshot, board: Blackboard) -> list[Line]:
    run, partition = snapshot.run, snapshot.partition
    if run.previous is None:
        return board.start(partition)
    if run.halfway:
        return board.half_step(partition, run.centres, run.position)
    given = _given_labels(snapshot)
    before: Partition | Ints = partition.at(run.previous.centres) if given is None else given
    return board.step(before, partition, run.position)


def _discriminant(snapshot: RuleSnapshot, labels: Ints | None) -> Iterable[Line]:
    state, rule = snapshot.state, snapshot.discrimination.rule
    function = DiscriminantFunction(snapshot.space.cloud, rule, labels, snapshot.class_names)
    names = state.column_names
    if state.map is not None:
        names = [tr("{axis} (km)", axis=axis) for axis in "xyz"[: state.units.dimensions]]
    if state.queries is not None and len(state.queries):
        yield from function.scores(state.queries[-1])  # first, to be in sight when it is clicked
    yield from function.lines(names)


def _given_labels(snapshot: Snapshot) -> Ints | None:
    """Those that the last step started from, if it did not start from centres."""
    given = snapshot.run.previous and snapshot.run.previous.given
    return given.labels_of(snapshot.space.cloud.rows) if given else None


def _few_labels(snapshot: Snapshot) -> Ints | None:
    cloud = snapshot.space.cloud
    return snapshot.as_assignment().labels_of(cloud.rows) if cloud.n <= EXACT_POINTS else None


def _blackboard(snapshot: Snapshot) -> Blackboard:
    return Blackboard(snapshot.space.cloud, snapshot.state.row_name, snapshot.class_names)
