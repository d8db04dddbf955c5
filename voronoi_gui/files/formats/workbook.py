"""A sheet of a workbook as comma-separated text, which is then read like any other."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Progress
from voronoi_gui.files.options import MAX_FILE_BYTES, check_size

if TYPE_CHECKING:
    import polars as pl

SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
MAX_CELLS = 50_000_000

_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_DIMENSION = re.compile(rb'<dimension ref="[A-Z]+\d+:([A-Z]{1,3})(\d{1,9})"')
_ROWS_AT_ONCE = 20_000


def is_workbook(path: Path) -> bool:
    """Judged by content, since programs give text files the name .xls and the reverse."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) in _SIGNATURES


class Workbook:
    def __init__(self, path: Path) -> None:
        import fastexcel

        with _as_damage():
            if zipfile.is_zipfile(path):
                _check_extent(path)
            self._reader = fastexcel.read_excel(path.read_bytes())

    def names(self) -> Iterator[str]:
        """The sheets that hold something, with the hidden ones last."""
        hidden = []
        for name in self._reader.sheet_names:
            with _as_damage():
                sheet = self._reader.load_sheet(name, header_row=None, n_rows=1, dtypes="string")
            if sheet.width and sheet.visible == "visible":
                yield name
            elif sheet.width:
                hidden.append(name)
        yield from hidden

    def text(self, name: str, rows: int | None, progress: Progress) -> list[bytes]:
        if name not in self._reader.sheet_names:
            known = ", ".join(map(repr, self.names()))
            raise InputError(f"The workbook has no sheet {name!r}; it has {known}.")
        with _as_damage():
            progress.report()
            texts = self._reader.load_sheet(
                name, header_row=None, skip_rows=0, n_rows=rows, dtypes="string"
            ).to_polars()
            check_size(columns=texts.width)
            progress.report()
            numbers = self._reader.load_sheet(
                name, header_row=None, skip_rows=0, n_rows=rows, dtypes="float"
            ).to_polars()
        exact = texts.with_columns(map(_in_full, texts, numbers))
        return [
            part.write_csv(include_header=False, line_terminator="\r\n").encode()
            for part in exact.iter_slices(_ROWS_AT_ONCE)
        ]


def _in_full(texts: "pl.Series", numbers: "pl.Series") -> "pl.Series":
    """The cells as text. fastexcel's own text rounds numbers to nine decimals."""
    import polars as pl

    shown = texts.cast(pl.Float64, strict=False)
    is_rounded = ((shown != numbers) | (shown.abs() >= 1e21)).fill_null(False)
    exact = numbers.cast(pl.String).zip_with(is_rounded, texts.str.strip_suffix(" 00:00:00"))
    if texts.str.contains(r"^-?[\d. ]+,\d+$").any():  # among decimal commas, 1.234 is thousands
        padded = exact.str.replace(r"^(-?\d+\.\d{3})$", "${1}0")
        exact = padded.zip_with(numbers.is_not_null(), exact)
    return exact.alias(texts.name)


def _check_extent(path: Path) -> None:
    """The library makes room for every cell up to the last used one, and aborts if it cannot."""
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_FILE_BYTES:
            raise InputError(f"The workbook unpacks to over {MAX_FILE_BYTES >> 30} GB, the limit.")
        for member in archive.namelist():
            with archive.open(member) as file:
                found = _DIMENSION.search(file.read(4096))
            if found:
                width = sum((c - 64) * 26**power for power, c in enumerate(found[1][::-1]))
                if width * int(found[2]) > MAX_CELLS:
                    corner = (found[1] + found[2]).decode()
                    raise InputError(f"A sheet reaches {corner}; the limit is {MAX_CELLS:,} cells.")


@contextmanager
def _as_damage() -> Iterator[None]:
    import fastexcel

    try:
        yield
    except (fastexcel.FastExcelError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise InputError(
            "This is not a workbook that can be read: it is damaged, protected by a password, "
            "or another kind of archive."
        ) from None
