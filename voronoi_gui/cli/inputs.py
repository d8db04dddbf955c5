"""The state that the arguments describe."""

from argparse import Namespace
from dataclasses import replace

import numpy as np

from voronoi_gui.cli.arguments import read_options
from voronoi_gui.cli.other_tables import about_option, centres_in, read_beside
from voronoi_gui.core.checks import InputError
from voronoi_gui.files import (
    Sheet,
    find_column,
    named_column,
    read_table,
    some_names,
)
from voronoi_gui.model.assignment import Assignment
from voronoi_gui.model.edits.class_edits import set_reference
from voronoi_gui.model.edits.column_edits import mapped, with_logarithm
from voronoi_gui.model.evaluation import Snapshot, evaluate
from voronoi_gui.model.identities import Identities
from voronoi_gui.model.opening import first_snapshot
from voronoi_gui.model.preparation.scaling import Scaling
from voronoi_gui.model.reports.reuse import standardized_in
from voronoi_gui.model.state import State
from voronoi_gui.translation import tr


def load(args: Namespace) -> tuple[Snapshot, list[str]]:
    """The points, with the classes of --classes or the centres of --centres; and any warnings."""
    sheet = _with_gaps(Sheet(read_table(args.file, read_options(args))), args)
    if not sheet.n_rows:
        raise InputError(tr("The table has column names but no rows."))
    named = args.labels if args.classes is None else args.classes
    class_column = None if named is None else find_column(sheet, named)
    weight_column = None if args.weights is None else find_column(sheet, args.weights)
    state = State.fresh(sheet, _columns(sheet, args, class_column, weight_column))
    tables = {}
    for option, path in (("--fixed", args.fixed), ("--centres", args.centres)):
        if path is not None:
            with about_option(option):
                tables[option] = read_beside(path, sheet.table.options)
    state = _scaled(replace(state, weight_column=weight_column), args, tables.get("--centres"))
    snapshot = first_snapshot(state, drawn=False)
    if args.cells is not None and state.map is None:
        raise InputError(tr("--cells needs a map: a table with longitude and latitude."))
    warnings: list[str] = []
    if not snapshot.n:
        names = some_names(state.column_names)
        raise InputError(tr("No row has a number in all of {columns}.", columns=names))
    if args.labels is not None and class_column is not None:
        state = snapshot.state.with_given(_reference(snapshot, class_column))
    elif class_column is not None:
        state = set_reference(snapshot.state, _reference(snapshot, class_column), args.rule)
    elif tables:
        centres = []
        for option, table in tables.items():
            with about_option(option):
                points, pairing = centres_in(table, snapshot)
            centres.append(points)
            warnings += pairing
        fixed = range(len(centres[0]) if args.fixed else 0)
        state = snapshot.state.with_centres(np.vstack(centres), fixed=fixed)
    else:
        return snapshot, warnings
    return evaluate(state, snapshot.space, drawn=False), warnings


def _with_gaps(sheet: Sheet, args: Namespace) -> Sheet:
    gaps = sheet.gaps.with_fill(args.fill)
    if "none" in args.missing:
        gaps = gaps.without_codes()
    for code in args.missing:
        gaps = gaps if code == "none" else gaps.with_code(code)
    return sheet.with_gaps(gaps)


def _scaled(state: State, args: Namespace, centres: Sheet | None) -> State:
    """Given centres are in the file's own units, unless they or the user say otherwise."""
    scaling = Scaling(bool(args.standardize), automatic=args.standardize is None)
    if args.standardize is None and centres is not None:
        names = state.sheet.names
        marked = tuple(c for c in state.columns if standardized_in(centres, names[c]))
        scaling = Scaling(exceptions=marked)
    state = mapped(replace(state, scaling=replace(scaling, flat=args.flat)), None)
    if state.map is not None and (args.standardize or args.log is not None):
        raise InputError(
            tr("A map is measured in km. Add --flat to standardise or take logarithms.")
        )
    for column in () if args.log is None else named_columns(state.sheet, args.log):
        if column not in state.columns:
            name = state.sheet.names[column]
            raise InputError(tr("--log names {name!r}, which is not a chosen column.", name=name))
        state = with_logarithm(state, column)
    return state


def _columns(
    sheet: Sheet, args: Namespace, class_column: int | None, weight_column: int | None
) -> tuple[int, ...]:
    is_map = sheet.map_columns is not None and not args.flat
    usual = sorted(sheet.map_columns or ()) if is_map else sheet.measurement_columns
    measurements = tuple(column for column in usual if column not in (class_column, weight_column))
    columns = measurements if args.columns is None else named_columns(sheet, args.columns)
    if class_column is not None and class_column in columns:
        raise InputError(
            tr(
                "{name!r} cannot be both the classes and a measurement.",
                name=sheet.names[class_column],
            )
        )
    if not columns:
        raise InputError(
            tr(
                "No column looks like a measurement. Choose with --columns: {columns}.",
                columns=some_names(sheet.names),
            )
        )
    return columns


def named_columns(sheet: Sheet, text: str) -> tuple[int, ...]:
    parts, columns = text.split(","), []
    while parts:  # a name may have commas in it, so the longest name that fits is taken
        counts = range(min(len(parts), 8), 1, -1)
        count = next((n for n in counts if named_column(sheet, ",".join(parts[:n])) is not None), 1)
        column = find_column(sheet, ",".join(parts[:count]))
        if column in columns:
            raise InputError(tr("The column {name!r} is chosen twice.", name=sheet.names[column]))
        columns.append(column)
        del parts[:count]
    return tuple(columns)


def _reference(snapshot: Snapshot, column: int) -> Assignment:
    """Less the classes that only skipped rows have."""
    sheet = snapshot.state.sheet
    classes = Assignment.from_column(sheet, column)
    labels = classes.labels_of(snapshot.space.cloud.rows)
    used = np.bincount(labels + 1, minlength=classes.k + 1)[1:] > 0
    if not used.any():
        raise InputError(
            tr("No point has a class in the column {name!r}.", name=sheet.names[column])
        )
    names = [name for name, is_used in zip(classes.names, used, strict=True) if is_used]
    return classes.relabelled(np.where(used, np.cumsum(used) - 1, -1), Identities.named(names))
