"""A second table, of centres or of new rows, read like the first."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.checks import InputError, as_centres
from voronoi_gui.files import AmbiguousFile, Gaps, ReadOptions, Sheet, named_column, read_table
from voronoi_gui.files.options import DETECT
from voronoi_gui.model.classifying.preparation import Preparation
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.model.reports.reuse import carries_other_scale
from voronoi_gui.text.numbers import listed
from voronoi_gui.translation import tr


def read_beside(path: str, first: ReadOptions, given: ReadOptions = DETECT) -> Sheet:
    """Where it is ambiguous, it is read as the first table was."""
    try:
        return Sheet(read_table(path, given))
    except AmbiguousFile:
        if path == "-":  # it cannot be read twice
            raise
    separator, decimal = given.separator or first.separator, given.decimal or first.decimal
    return Sheet(read_table(path, replace(given, separator=separator, decimal=decimal)))


@contextmanager
def about_option(option: str) -> Iterator[None]:
    """Say which option's file a refusal is about."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{option}: {error}") from None


def paired_columns(
    sheet: Sheet, preparation: Preparation, first: Sheet
) -> tuple[Sequence[int], list[str]]:
    """A table whose names are all foreign to the first is taken in order, with a warning."""
    names = [sheet.names[column] for column in sheet.numeric_columns]
    is_named = sheet.table.options.header and preparation.has_header
    is_known = not is_named or bool(preparation.degrees_in(sheet))
    if is_known or any(named_column(first, name) is not None for name in names):
        return preparation.columns_in(sheet), []
    columns = preparation.columns_in_order(sheet)
    pairs = [
        tr("{theirs!r} for {ours!r}", theirs=sheet.names[column], ours=name)
        for column, name in zip(columns[:10], preparation.names, strict=False)
    ]
    sentence = tr(
        "The two files share no column name, so the columns were paired by position: {pairs}.",
        pairs=listed(pairs, len(columns)),
    )
    return columns, [sentence]


def centres_in(sheet: Sheet, like: Snapshot) -> tuple[Floats, list[str]]:
    """The centres, and any warnings."""
    preparation = Preparation.of(like.state)
    if sheet.table.options.header or len(sheet.numeric_columns) != len(preparation.columns):
        columns, warnings = paired_columns(sheet, preparation, like.state.sheet)
    else:
        columns, warnings = sheet.numeric_columns, []
    if carries_other_scale(sheet, like):
        raise InputError(
            tr(
                "These centres were found on another scale: with other rows, --standardize or "
                "--log. To give new rows their classes, save a model and use --model."
            )
        )
    rows, centres = preparation.units.usable(*sheet.with_gaps(Gaps()).points(columns))
    if len(rows) < sheet.n_rows:
        line = sheet.line_numbers(sheet.rows_other_than(rows))[0]
        raise InputError(tr("Line {number} is not a complete centre.", number=line))
    if not len(rows):
        raise InputError(tr("There are no centres."))
    return as_centres(centres, like.space.cloud.p), warnings
