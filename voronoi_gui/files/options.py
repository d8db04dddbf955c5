"""What a user can tell the reader, what the reader may ask back, and its limits."""

from dataclasses import dataclass

from voronoi_gui.core.checks import InputError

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
            raise InputError(f"The separator must be one of: {', '.join(SEPARATORS)}.")
        if self.decimal not in (None, *DECIMAL_MARKS.values()):
            raise InputError("The decimal mark must be a point or a comma.")


DETECT = ReadOptions()


class AmbiguousFile(InputError):
    """The file can be read in two ways. `option` is the field of ReadOptions that settles it."""

    def __init__(self, message: str, option: str) -> None:
        super().__init__(message)
        self.option = option


def check_size(rows: int = 0, columns: int = 0) -> None:
    if rows > MAX_ROWS:
        raise InputError(f"The table has more than {MAX_ROWS:,} rows, which is the limit.")
    if columns > MAX_COLUMNS:
        raise InputError(f"The table has {columns:,} columns; the limit is {MAX_COLUMNS:,}.")
