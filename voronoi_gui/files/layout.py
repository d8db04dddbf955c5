"""Everything that the reader decides about a table. A workspace stores it, and decides nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

from voronoi_gui.core.checks import InputError
from voronoi_gui.files import columns, misfits
from voronoi_gui.files.heading import Heading
from voronoi_gui.files.notation import Notation
from voronoi_gui.files.pages import Page
from voronoi_gui.files.sampling import sample_of


@dataclass(frozen=True)
class Layout:
    heading: Heading
    decimal: str
    names: tuple[str, ...]
    notations: tuple[Notation, ...]
    numeric: tuple[int, ...]
    measurements: tuple[int, ...]
    misfits: tuple[int, ...] = ()  # rows that are never points
    encoding: str = "utf-8"
    has_bom: bool = False


def find_layout(
    heading: Heading, header: Sequence[str], pages: Sequence[Page], decimal: str | None, ask: bool
) -> Layout:
    width = max([len(header), *(page.widest for page in pages)])
    sample = sample_of(pages, width)
    numeric = columns.numeric_columns(sample, header, width)
    if ask and not width:
        raise InputError("There is no table: the text is empty or holds only comments.")
    if ask and (not numeric or (not sample.rows and width < 2)):
        raise InputError("This is not a table of numbers: no column holds mostly numbers.")
    slipped = misfits.slipped_rows(pages, sample, header, numeric) if ask else set()
    sample = sample.without(slipped)
    decimal, notations = columns.find_notations(
        sample, numeric, width, heading.separator, decimal, ask
    )
    totals = misfits.totals_rows(sample, numeric, notations)
    return Layout(
        heading,
        decimal,
        columns.column_names(header, width),
        notations,
        numeric,
        columns.measurement_columns(sample.without(totals), numeric, header, notations),
        tuple(sorted(slipped | totals)),
    )
