"""What a user can tell the reader, what the reader may ask back, and its limits."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from voronoi_gui.core.checks import InputError
from voronoi_gui.translation import tr, tr_plural

MAX_ROWS = 50_000_000
MAX_COLUMNS = 2_000
MAX_FILE_BYTES = 4 << 30
MAX_LINE_BYTES = 1 << 20

BLANKS = " "
SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": BLANKS}
DECIMAL_MARKS = {"point": ".", "comma": ","}
CLASS_COLUMN = "voronoi_class"
DETAIL_COLUMNS = ("voronoi_distance", "voronoi_silhouette")
RESULT_COLUMNS = (*DETAIL_COLUMNS, CLASS_COLUMN)  # all that a save may add, in its order


class ColumnUnit(NamedTuple):
    """A column's `unit` and `style`, as in `Notation`."""

    column: int
    unit: str
    style: str


@dataclass(frozen=True)
class ReadOptions:
    """How to read a table. None means detect it. The separator " " means runs of blanks."""

    separator: str | None = None
    decimal: str | None = None
    header: bool | None = None
    encoding: str | None = None
    sheet: str | None = None
    units: tuple[ColumnUnit, ...] = ()

    def __post_init__(self) -> None:
        if self.separator not in (None, *SEPARATORS.values()):
            names = ", ".join(SEPARATORS)
            raise InputError(tr("The separator must be one of: {names}.", names=names))
        if self.decimal not in (None, *DECIMAL_MARKS.values()):
            raise InputError(tr("The decimal mark must be a point or a comma."))


DETECT = ReadOptions()


class AmbiguousFile(InputError):
    """The file can be read in two ways. `option` is the field of ReadOptions that settles it."""

    def __init__(self, message: str, option: str) -> None:
        super().__init__(message)
        self.option = option


def result_columns(names: Sequence[str]) -> tuple[int, ...]:
    """The places of those that an earlier save has added."""
    return tuple(sorted(names.index(name) for name in RESULT_COLUMNS if name in names))


def check_size(rows: int = 0, columns: int = 0, results: int = len(RESULT_COLUMNS)) -> None:
    """Columns of results come on top of the limit, so that what was saved can be opened."""
    if rows > MAX_ROWS:
        raise InputError(tr("The table has more than {n:,} rows, which is the limit.", n=MAX_ROWS))
    if columns > MAX_COLUMNS + results:
        raise InputError(
            tr_plural(
                "The table has {n} column; the limit is {limit:,}.",
                "The table has {n} columns; the limit is {limit:,}.",
                columns,
                limit=MAX_COLUMNS,
            )
        )
