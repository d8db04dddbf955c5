"""The points and centres that the arguments name."""

import re
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import dataclass

from voronoi_gui.cli.arguments import read_options
from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.checks import InputError, as_centres
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.notation import counted, listed
from voronoi_gui.files import AmbiguousFile, ReadOptions, Sheet, Table, read_table


@dataclass(frozen=True, eq=False)
class Data:
    sheet: Sheet
    columns: tuple[int, ...]
    cloud: Cloud
    skipped_lines: Ints

    @property
    def names(self) -> list[str]:
        return [self.sheet.names[column] for column in self.columns]


def load(args: Namespace) -> Data:
    sheet = Sheet(read_table(args.file, read_options(args)))
    if not sheet.n_rows:
        raise InputError("The table has column names but no rows.")
    columns = sheet.measurement_columns if args.columns is None else _chosen(sheet, args.columns)
    if not columns:
        raise InputError(
            f"No column looks like a measurement. Choose with --columns among {_some(sheet.names)}."
        )
    rows, points = sheet.points(columns)
    if not len(rows):
        raise InputError(
            f"No row has a number in all of {_some([sheet.names[c] for c in columns])}."
        )
    if args.k and args.centres is None and args.k[0] > len(rows):
        raise InputError(f"k is {args.k[0]}, but the table has only {counted(len(rows), 'point')}.")
    cloud = Cloud.of(points, rows).with_standardized(args.standardize)
    return Data(sheet, columns, cloud, sheet.line_numbers(sheet.rows_other_than(rows)))


def find_column(sheet: Sheet, name: str) -> int:
    """The column with that name, or else at that position from 1."""
    column = _named(sheet, name)
    if column is not None:
        return column
    if re.fullmatch(r"[0-9]{1,9}", name.strip()) and 1 <= int(name) <= len(sheet.names):
        return int(name) - 1
    raise InputError(f"There is no column {name!r}; the table has {_some(sheet.names)}.")


def read_points(path: str, like: Data) -> tuple[Sheet, Ints, Floats]:
    """Another table's points in the same columns: by name, or in order if it has other names."""
    sheet = Sheet(_read_beside(path, like.sheet.table))
    return sheet, *sheet.points(_matching_columns(sheet, like))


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


def _chosen(sheet: Sheet, text: str) -> tuple[int, ...]:
    parts, columns = text.split(","), []
    while parts:  # a name may have commas in it, so the longest name that fits is taken
        counts = range(min(len(parts), 8), 1, -1)
        count = next((n for n in counts if _named(sheet, ",".join(parts[:n])) is not None), 1)
        column = find_column(sheet, ",".join(parts[:count]))
        if column in columns:
            raise InputError(f"The column {sheet.names[column]!r} is chosen twice.")
        columns.append(column)
        del parts[:count]
    return tuple(columns)


def _named(sheet: Sheet, name: str) -> int | None:
    if name in sheet.names:
        return sheet.names.index(name)
    alike = [column for column, own in enumerate(sheet.names) if _loosely(own) == _loosely(name)]
    return alike[0] if len(alike) == 1 else None


def _loosely(name: str) -> str:
    return name.replace("_", " ").strip().casefold()


def _read_beside(path: str, first: Table) -> Table:
    """A second table. Where it is ambiguous, it is read as the first one was."""
    try:
        return read_table(path)
    except AmbiguousFile:
        return read_table(path, ReadOptions(first.options.separator, first.options.decimal))


def _matching_columns(sheet: Sheet, like: Data) -> Sequence[int]:
    if sheet.table.options.header:
        found = [_named(sheet, name) for name in like.names]
        if None not in found:
            return [column for column in found if column is not None]
        if any(_named(like.sheet, sheet.names[c]) is not None for c in sheet.measurement_columns):
            raise InputError(f"There is no column {like.names[found.index(None)]!r}.")
    for columns in (sheet.numeric_columns, sheet.measurement_columns):
        if len(columns) == len(like.columns):
            return columns
    raise InputError(
        f"The file has {counted(len(sheet.numeric_columns), 'column')} of numbers, "
        f"but the points have {len(like.columns)}: {_some(like.names)}."
    )


def _some(names: Sequence[str]) -> str:
    return listed([repr(name[:40]) for name in names[:10]], len(names))
