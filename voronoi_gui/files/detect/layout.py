"""Everything that the reader decides about a table. A workspace stores it, and decides nothing."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from voronoi_gui.core.checks import InputError
from voronoi_gui.files.delimited.notation import Notation, is_missing, is_number
from voronoi_gui.files.delimited.pages import Page
from voronoi_gui.files.delimited.suffixes import split_suffix
from voronoi_gui.files.detect.columns import column_names, given_names, numeric_columns
from voronoi_gui.files.detect.excerpt import excerpt_of
from voronoi_gui.files.detect.findings import Finding
from voronoi_gui.files.detect.gaps import Gaps
from voronoi_gui.files.detect.header import TableHead
from voronoi_gui.files.detect.roles.classes import is_ticked
from voronoi_gui.files.detect.roles.judging import judge_columns
from voronoi_gui.files.detect.roles.labels import label_column
from voronoi_gui.files.detect.roles.maps import find_map
from voronoi_gui.files.detect.rows.slipped_rows import slipped_rows
from voronoi_gui.files.detect.rows.totals import totals_rows
from voronoi_gui.files.detect.sampling import RowSample, SampledRow, sample_of
from voronoi_gui.files.detect.values.decimal_marks import find_notations
from voronoi_gui.files.detect.values.pairs import PairColumn, find_pair
from voronoi_gui.files.options import ReadOptions, check_size, result_columns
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
    pair: PairColumn | None = None  # gives the last two columns, which the file does not have

    @property
    def width(self) -> int:
        """How many columns the file has."""
        return len(self.names) - 2 * (self.pair is not None)


def find_layout(
    heading: TableHead,
    header: Sequence[str],
    pages: Sequence[Page],
    options: ReadOptions,
    ask: bool,
) -> Layout:
    width = max([len(header), *(page.widest for page in pages)])
    results = result_columns(header)
    check_size(columns=width, results=len(results))
    sample = sample_of(pages, width, results)
    names = column_names(header, width)
    numeric = numeric_columns(sample, header, width)
    own = {column: sample.column(column) for column in numeric if column not in results}
    has_points = any("." in text for texts in own.values() for text in texts)
    ticked = tuple(column for column, texts in own.items() if is_ticked(texts, has_points))
    numeric = tuple(column for column in numeric if column not in ticked)
    texts = [c for c in range(width) if c not in (*numeric, *ticked, *results)]
    has_axes = {"x", "y"} <= {names[column].lower() for column in numeric}
    pair = None if has_axes else find_pair(sample, texts, names)
    if ask and not pair:
        _check_is_table(sample, numeric, width)
    # Classes may be called anything, such as Total or 1,5, so they tell nothing about the rest.
    sample, others = sample.blanking(results), [c for c in numeric if c not in results]
    slipped = slipped_rows(pages, sample, header, others, options.decimal) if ask else set()
    sample = sample.without(slipped)
    decimal, notations = find_notations(sample, others, names, heading.separator, options, ask)
    totals = totals_rows(sample, others, notations) if others else set()
    sample, misfits = sample.without(totals), tuple(sorted(slipped | totals))
    excerpt = excerpt_of(pages, others, notations, misfits)
    measurements, gaps, about_columns = judge_columns(excerpt, sample, given_names(header, width))
    in_degrees = {
        c: list(filter(None, sample.column(c))) for c in others if notations[c].style == "degrees"
    }
    findings = [
        *_about_heading(heading, header, others),
        *_about_notations(notations, sample),
        *([Finding("ticked", ticked)] if ticked else []),
        *about_columns,
    ]
    layout = Layout(
        heading,
        decimal,
        names,
        notations,
        numeric,
        measurements,
        misfits,
        findings=tuple(findings),
        gaps=gaps,
        label_column=label_column(
            sample, [c for c in texts if not pair or c != pair[0].source], names
        ),
        map_columns=find_map(names, in_degrees, excerpt.values),
    )
    if pair and not layout.map_columns:
        layout = _with_pair(layout, *pair)
    if layout.map_columns:
        return replace(layout, findings=(*layout.findings, Finding("map", layout.map_columns)))
    return layout


def _with_pair(layout: Layout, pair: PairColumn, are_degrees: bool) -> Layout:
    new = (layout.width, layout.width + 1)
    names = ("longitude", "latitude") if are_degrees else ("x", "y")
    return replace(
        layout,
        names=column_names([*layout.names, *names], layout.width + 2),
        notations=(*layout.notations, Notation(), Notation()),
        numeric=layout.numeric + new,
        measurements=layout.measurements + new,
        findings=(*layout.findings, Finding("pair", new)),
        map_columns=new if are_degrees else None,
        pair=pair,
    )


def _about_heading(
    heading: TableHead, header: Sequence[str], numeric: Sequence[int]
) -> Iterator[Finding]:
    if heading.doubled_tabs:
        yield Finding("doubled-tabs")
    if heading.header is None:
        return
    height = heading.groups + heading.size - heading.header
    if heading.groups or height > 2:
        yield Finding("tall-header")
    elif numbers := tuple(c for c in numeric if c < len(header) and header[c].isdecimal()):
        yield Finding("numbers-as-names", numbers)


def _about_notations(notations: Sequence[Notation], sample: RowSample) -> Iterator[Finding]:
    for style in ("flags", "multiples", "units"):
        columns = [c for c, notation in enumerate(notations) if notation.style == style]
        suffixes = {c: {split_suffix(text)[2] for text in sample.column(c)} for c in columns}
        if seen := tuple(c for c in columns if suffixes[c] - {"", notations[c].unit}):
            yield Finding(style, seen)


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
