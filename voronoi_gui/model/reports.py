"""A snapshot as things to take away: its working, and tables to save."""

import numpy as np

from voronoi_gui.core.arrays import Ints
from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Progress
from voronoi_gui.core.stepping import Partition
from voronoi_gui.files import Classes
from voronoi_gui.model.assignment import NO_CLASS
from voronoi_gui.model.snapshot import Snapshot
from voronoi_gui.text.working import Blackboard, Line, Prose
from voronoi_gui.text.working.figures import EXACT_POINTS

_SPREADSHEET_ROWS = 1_048_575  # less the header

Rows = list[list[float | int | str]]


def working(snapshot: Snapshot) -> list[Line]:
    """The last step, if there was one, and then the partition on screen."""
    cloud, partition, before = snapshot.space.cloud, snapshot.partition, snapshot.run.previous
    if snapshot.classes is None:
        return [Prose("There is nothing to work out until there are points and classes.")]
    board = Blackboard(cloud, lambda row: snapshot.state.sheet.position_of(row) + 1)
    if partition is None:
        labels = snapshot.as_assignment().labels_of(cloud.rows) if cloud.n <= EXACT_POINTS else None
        return board.partition(snapshot.classes, labels, snapshot.class_names)
    if before is None:
        return board.voronoi(partition)
    step = board.step(Partition(cloud, before.centres), partition, snapshot.run.position)
    return step + board.voronoi(partition)


def classes_to_save(snapshot: Snapshot) -> Classes | None:
    if snapshot.classes is None:
        return None
    cloud = snapshot.space.cloud
    if snapshot.assignment is None:
        return Classes(cloud.rows, cloud.labels(snapshot.centres))
    labels = snapshot.assignment.labels_of(cloud.rows)
    return Classes(cloud.rows[labels != NO_CLASS], labels[labels != NO_CLASS])


def copied_rows(snapshot: Snapshot, selection: Ints, progress: Progress) -> str:
    """The selected rows; or the whole table, which comes with its header and its classes."""
    sheet = snapshot.state.sheet
    if (len(selection) or sheet.n_rows) > _SPREADSHEET_ROWS:
        raise InputError(f"At most {_SPREADSHEET_ROWS:,} rows can be copied. Save them instead.")
    columns = range(len(sheet.names))
    if 0 < len(selection) < sheet.n_rows:
        return sheet.as_text(selection, columns, header=False, progress=progress)
    rows, classes = sheet.rows_at(np.arange(sheet.n_rows)), classes_to_save(snapshot)
    if classes is None:
        return sheet.as_text(rows, columns, header=True, progress=progress)
    names = np.array([*snapshot.class_names, ""], dtype=object)
    texts = names[classes.between(0, sheet.n_ids)[rows]].tolist()
    others = [each for each in columns if each != sheet.class_column]
    return sheet.as_text(rows, others, True, texts, progress)


def centre_table(snapshot: Snapshot) -> tuple[list[str], Rows]:
    rows: Rows = [[j + 1, *centre] for j, centre in enumerate(snapshot.centres.tolist())]
    return ["class", *snapshot.state.column_names], rows


def summary_table(snapshot: Snapshot) -> tuple[list[str], Rows]:
    classes, names = snapshot.classes, snapshot.state.column_names
    assert classes is not None
    centres = snapshot.centres.tolist()
    header = ["class", "n_j", "p_j", "J_j", *(f"centroid {name}" for name in names)]
    header += [f"centre {name}" for name in names if centres]
    rows: Rows = []
    for j, name in enumerate(snapshot.class_names):
        count = int(classes.counts[j])
        figures = [float(snapshot.class_inertias[j]), *classes.centroids[j].tolist()]
        own = figures if count else [""] * len(figures)
        rows.append([name, count, float(classes.shares[j]), *own, *(centres[j] if centres else ())])
    return header, rows
