"""Everything that the reader decides about a table. A workspace stores it, and decides nothing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from voronoi_gui.core.checks import InputError
from voronoi_gui.files.delimited.notation import Notation, is_missing, is_number
from voronoi_gui.files.delimited.pages import Page
from voronoi_gui.files.detect.columns import column_names, numeric_columns
from voronoi_gui.files.detect.decimal_marks import find_notations
from voronoi_gui.files.detect.findings import Finding
from voronoi_gui.files.detect.gaps import Gaps
from voronoi_gui.files.detect.header import TableHead
from voronoi_gui.files.detect.measurements import measurement_columns
from voronoi_gui.files.detect.sampling import RowSample, SampledRow, sample_of
from voronoi_gui.files.detect.slipped_rows import slipped_rows
from voronoi_gui.files.detect.totals import totals_rows
from voronoi_gui.files.options import CLASS_COLUMN, check_size
from voronoi_gui.translation import tr


@dataclass(frozen=True)
class Layout:
    heading: TableHead
    decimal: str
    names: tuple[str, ...]
    notations: tuple[Notation, ...]
    numeric: tuple[int, ...]
    measurements: tuple[int, ...]
    misfits: tuple[int, ...] = ()  # rows that are never points
    encoding: str = "utf-8"
    has_bom: bool = False
    findings: tuple[Finding, ...] = ()
    gaps: Gaps = field(default_factory=Gaps)
    label_column: int | None = None
    map_columns: tuple[int, int] | None = None  # longitude and latitude


def find_layout(
    heading: TableHead, header: Sequence[str], pages: Sequence[Page], decimal: str | None, ask: bool
) -> Layout:
    width = max([len(header), *(page.widest for page in pages)])
    class_column = header.index(CLASS_COLUMN) if CLASS_COLUMN in header else None
    check_size(columns=width, may_have_classes=class_column is not None)
    sample = sample_of(pages, width, class_column)
    numeric = numeric_columns(sample, header, width)
    if ask:
        _check_is_table(sample, numeric, width)
    # Classes may be called anything, such as Total or 1,5, so they tell nothing about the rest.
    sample, others = sample.blanking(class_column), [c for c in numeric if c != class_column]
    slipped = slipped_rows(pages, sample, header, others) if ask else set()
    sample = sample.without(slipped)
    decimal, notations = find_notations(sample, others, width, heading.separator, decimal, ask)
    totals = totals_rows(sample, others, notations)
    return Layout(
        heading,
        decimal,
        column_names(header, width),
        notations,
        numeric,
        measurement_columns(sample.without(totals), others, header, notations),
        tuple(sorted(slipped | totals)),
    )


def _check_is_table(sample: RowSample, numeric: Sequence[int], width: int) -> None:
    def fits(row: SampledRow) -> bool:
        under = (row.cells[column] for column in numeric if column < row.width)
        return any(is_number(cell) or is_missing(cell) for cell in under)

    if not width:
        raise InputError(tr("There is no table: the text is empty or holds only comments."))
    if (
        numeric
        and 2 * sum(map(fits, sample.rows)) >= len(sample.rows)
        and (sample.rows or width > 1)
    ):
        return
    if width == 1 and sample.rows and re.search(r"\d[,;\t] ?-?\d", sample.rows[-1].cells[0]):
        raise InputError(
            tr(
                "Line {line} has all its values in one cell. Take off the quotes around whole "
                "lines, or use the spreadsheet's Text to Columns.",
                line=sample.rows[-1].line,
            )
        )
    raise InputError(tr("This is not a table of numbers: no column holds mostly numbers."))
