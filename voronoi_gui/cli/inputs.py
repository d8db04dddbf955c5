"""The points and centres that the arguments name."""

from argparse import Namespace
from dataclasses import dataclass

import numpy as np

from voronoi_gui.cli.arguments import read_options
from voronoi_gui.core.arrays import Bools, Floats, Ints
from voronoi_gui.core.checks import InputError, as_centres
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.files import (
    AmbiguousFile,
    Classes,
    ReadOptions,
    Sheet,
    Table,
    find_column,
    matching_columns,
    named_column,
    read_table,
    some_names,
)
from voronoi_gui.text.numbers import counted


@dataclass(frozen=True, eq=False)
class Data:
    sheet: Sheet
    columns: tuple[int, ...]
    cloud: Cloud
    skipped_lines: Ints
    reference: Classes | None  # from --classes

    @property
    def names(self) -> list[str]:
        return [self.sheet.names[column] for column in self.columns]


def load(args: Namespace) -> Data:
    sheet = Sheet(read_table(args.file, read_options(args)))
    if not sheet.n_rows:
        raise InputError("The table has column names but no rows.")
    class_column = None if args.classes is None else find_column(sheet, args.classes)
    measurements = tuple(column for column in sheet.measurement_columns if column != class_column)
    columns = measurements if args.columns is None else _chosen(sheet, args.columns)
    if class_column in columns:
        raise InputError(f"{args.classes!r} cannot be both the classes and a measurement.")
    if not columns:
        raise InputError(
            f"No column looks like a measurement. Choose with --columns: {some_names(sheet.names)}."
        )
    rows, points = sheet.points(columns)
    if not len(rows):
        raise InputError(
            f"No row has a number in all of {some_names([sheet.names[c] for c in columns])}."
        )
    if args.k and args.centres is None and args.k[0] > len(rows):
        raise InputError(f"k is {args.k[0]}, but the table has only {counted(len(rows), 'point')}.")
    reference = None
    if class_column is not None:
        reference, known = _reference(sheet, class_column, rows)
        rows, points = rows[known], points[known]
    cloud = Cloud.of(points, rows).with_standardized(args.standardize)
    return Data(sheet, columns, cloud, sheet.line_numbers(sheet.rows_other_than(rows)), reference)


def read_points(path: str, like: Data) -> tuple[Sheet, Ints, Floats]:
    """Another table's points in the same columns: by name, or in order if it has other names."""
    sheet = Sheet(_read_beside(path, like.sheet.table))
    return sheet, *sheet.points(matching_columns(sheet, like.sheet, like.columns))


def read_centres(path: str, like: Data) -> Floats:
    try:
        sheet, rows, centres = read_points(path, like)
        if len(rows) < sheet.n_rows:
            line = sheet.line_numbers(sheet.rows_other_than(rows))[0]
            raise InputError(f"Line {line} is not a complete centre.")
        if not len(rows):
            raise InputError("There are no centres.")
        return as_centres(centres, like.cloud.p)
    except InputError as error:
        raise InputError(f"--centres: {error}") from None


def _reference(sheet: Sheet, column: int, rows: Ints) -> tuple[Classes, Bools]:
    """The classes of those rows that have one, and which rows those are."""
    codes, names = sheet.categories(column)
    known = codes[rows] >= 0
    if not known.any():
        raise InputError(f"No point has a class in the column {sheet.names[column]!r}.")
    labels = codes[rows[known]]
    used = np.bincount(labels, minlength=len(names)) > 0
    kept = [name for name, is_used in zip(names, used, strict=True) if is_used]
    return Classes(rows[known], (np.cumsum(used) - 1)[labels], kept), known


def _chosen(sheet: Sheet, text: str) -> tuple[int, ...]:
    parts, columns = text.split(","), []
    while parts:  # a name may have commas in it, so the longest name that fits is taken
        counts = range(min(len(parts), 8), 1, -1)
        count = next((n for n in counts if named_column(sheet, ",".join(parts[:n])) is not None), 1)
        column = find_column(sheet, ",".join(parts[:count]))
        if column in columns:
            raise InputError(f"The column {sheet.names[column]!r} is chosen twice.")
        columns.append(column)
        del parts[:count]
    return tuple(columns)


def _read_beside(path: str, first: Table) -> Table:
    """A second table. Where it is ambiguous, it is read as the first one was."""
    try:
        return read_table(path)
    except AmbiguousFile:
        return read_table(path, ReadOptions(first.options.separator, first.options.decimal))
