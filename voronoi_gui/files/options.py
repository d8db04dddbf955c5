"""What a user can tell the reader, what the reader may ask back, and its limits."""

from dataclasses import dataclass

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


@dataclass(frozen=True)
class ReadOptions:
    """How to read a table. None means detect it. The separator " " means runs of blanks."""

    separator: str | None = None
    decimal: str | None = None
    header: bool | None = None
    encoding: str | None = None
    sheet: str | None = None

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


def check_size(rows: int = 0, columns: int = 0, may_have_classes: bool = True) -> None:
    """The class column comes on top of the limit, so that what was saved can be opened."""
    if rows > MAX_ROWS:
        raise InputError(tr("The table has more than {n:,} rows, which is the limit.", n=MAX_ROWS))
    if columns > MAX_COLUMNS + may_have_classes:
        raise InputError(
            tr_plural(
                "The table has {n} column; the limit is {limit:,}.",
                "The table has {n} columns; the limit is {limit:,}.",
                columns,
                limit=MAX_COLUMNS,
            )
        )
