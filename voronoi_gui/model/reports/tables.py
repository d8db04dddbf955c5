"""A snapshot as tables: of its classes, and of its rows with their classes."""

from dataclasses import dataclass

import numpy as np

from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Progress
from voronoi_gui.files import CLASS_COLUMN, Classes
from voronoi_gui.files.save.clipboard_text import clipboard_text
from voronoi_gui.model.assignment import NO_CLASS
from voronoi_gui.model.evaluation import RuleSnapshot, Snapshot, VoronoiSnapshot
from voronoi_gui.model.reports.reaches import class_reaches
from voronoi_gui.translation import tr

_SPREADSHEET_ROWS = 1_048_575  # less the header

Cells = list[list[object]]  # a header, and then rows


@dataclass(frozen=True, eq=False)
class ClassRow:
    """A line of the table of classes, wherever that is shown. It is in the user's units."""

    name: str
    count: int
    mass: float  # the total weight
    share: float
    inertia: float
    centroid: list[float] | None  # None for an empty class
    centre: list[float] | None  # None in a given partition
    resolutions: list[float]  # per column, the least difference worth printing

    @classmethod
    def of(cls, snapshot: Snapshot, label: int) -> ClassRow:
        classes, name, units = snapshot.classes, snapshot.class_names[label], snapshot.state.units
        centre = units.to_user(snapshot.centres[label]).tolist() if len(snapshot.centres) else None
        resolutions = snapshot.class_resolutions[label]
        if classes is None or not classes.masses[label]:
            own = units.resolutions_at(np.zeros(len(resolutions)), resolutions).tolist()
            return cls(name, int(snapshot.counts[label]), 0.0, 0.0, 0.0, None, centre, own)
        return cls(
            name,
            int(classes.counts[label]),
            float(classes.masses[label]),
            float(classes.shares[label]),
            float(snapshot.class_inertias[label]),
            units.to_user(classes.centroids[label]).tolist(),
            centre,
            units.resolutions_at(classes.centroids[label], resolutions).tolist(),
        )


def class_rows(snapshot: Snapshot) -> list[ClassRow]:
    return [ClassRow.of(snapshot, label) for label in range(snapshot.state.k)]


def summary_table(snapshot: Snapshot) -> Cells:
    names, weighted = snapshot.state.column_names, snapshot.space.cloud.weighted
    header: list[object] = ["class", "n_j", *["weight"] * weighted, "p_j", "J_j"]
    header += [f"centroid {name}" for name in names]
    header += [f"centre {name}" for name in names if len(snapshot.centres)]
    reaches = class_reaches(snapshot)
    table = [header + ["mean km", "greatest km"] * bool(reaches)]
    for label, row in enumerate(class_rows(snapshot)):
        own = [row.inertia, *row.centroid] if row.centroid else [None] * (1 + len(names))
        figures = [row.count, *[row.mass] * weighted, row.share, *own, *(row.centre or ())]
        table.append([row.name, *figures, *(reaches[label] if reaches else ())])
    return table


def query_table(snapshot: RuleSnapshot, queries: Floats) -> Cells:
    """New points, with the classes that the rule gives them."""
    labels = snapshot.discrimination.rule.predict(queries).tolist()
    pairs = zip(snapshot.state.units.to_user(queries).tolist(), labels, strict=True)
    rows: Cells = [[*point, snapshot.class_names[label]] for point, label in pairs]
    return [[*snapshot.state.column_names, CLASS_COLUMN], *rows]


def classes_to_save(snapshot: Snapshot) -> Classes | None:
    """A given class is kept even where its row is no point in the columns now chosen."""
    cloud, given, names = snapshot.space.cloud, snapshot.state.given, snapshot.class_names
    if isinstance(snapshot, VoronoiSnapshot):
        return Classes(cloud.rows, cloud.labels(snapshot.partition.centres), names)
    if given is None:
        return None
    labels = given.labels_of(np.arange(snapshot.state.sheet.n_ids, dtype=np.int32))
    rows = np.flatnonzero(labels != NO_CLASS)
    return Classes(rows, labels[rows], names)


def copied_rows(snapshot: Snapshot, selection: Ints, progress: Progress) -> str:
    """The selected rows; or the whole table, which comes with its header and its classes."""
    sheet = snapshot.state.sheet
    if (len(selection) or sheet.n_rows) > _SPREADSHEET_ROWS:
        raise InputError(
            tr("At most {limit:,} rows can be copied. Save them instead.", limit=_SPREADSHEET_ROWS)
        )
    columns = range(len(sheet.names))
    if 0 < len(selection) < sheet.n_rows:
        return clipboard_text(sheet, selection, columns, header=False, progress=progress)
    rows, classes = sheet.rows_at(np.arange(sheet.n_rows)), classes_to_save(snapshot)
    if classes is None:
        return clipboard_text(sheet, rows, columns, header=True, progress=progress)
    names = np.array([*snapshot.class_names, ""], dtype=object)
    texts = names[classes.between(0, sheet.n_ids)[rows]].tolist()
    others = [each for each in columns if each not in sheet.result_columns]
    return clipboard_text(sheet, rows, others, True, texts, progress)
