"""Telling formats apart by their first bytes, since files are often given the wrong ending."""

import re
from collections.abc import Collection
from enum import Enum, auto

from voronoi_gui.core.checks import InputError
from voronoi_gui.translation import tr, translatable


class Format(Enum):
    TEXT = auto()
    WORKBOOK = auto()
    PARQUET = auto()
    ARFF = auto()
    JSON = auto()


_BOM = rb"(?:\xef\xbb\xbf)?"
_READ = {
    Format.WORKBOOK: rb"PK\x03\x04|\xd0\xcf\x11\xe0",
    Format.PARQUET: rb"PAR1[\x00-\x08\x0e-\x1f]",  # a column may be called PAR1
    Format.ARFF: _BOM + rb"(?:\s|%[^\r\n]*+)*+(?i:@relation)\s",
    Format.JSON: _BOM + rb'[\s\x1e]*+(?:\[\s*+[\[{\]]|\{\s*+")',
}

_ZIP = translatable("This is a zip archive. Unpack it, and open the table inside.")
_ARCHIVE = translatable("This is an archive ({name}). Unpack it, and open the table inside.")
_DATA = translatable("This is a data file ({name}) that cannot be opened. Export it as CSV.")
_DOCUMENT = translatable("This is a document ({name}), not a table. Copy its table and paste it.")
_PICTURE = translatable("This is a picture ({name}), not a table.")
_WORKSPACE = translatable("This is a workspace, not a table. Open it as a .voronoi file.")

_REFUSED = (
    (_DATA, "SPSS", rb"\$FL[23]@\(#\)|.{200,600}?SPSSPORT"),
    (_DATA, "Stata", rb"<stata_dta>|[\x69-\x73][\x01\x02]\x01\x00"),
    (_DATA, "SAS", rb"\x00{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}LIB"),
    (_DATA, "MATLAB", rb"MATLAB \d\.\d MAT-file"),
    (_DATA, "R", rb"RD[ABX][23]\n|X\n\x00\x00\x00[\x02\x03]"),
    (_DATA, "NumPy", rb"\x93NUMPY"),
    (_DATA, "Python pickle", rb"\x80[\x04\x05]\x95|\x80[\x02\x03][c\]}(]"),
    (_DATA, "HDF5", rb"\x89HDF\r\n"),
    (_DATA, "NetCDF", rb"CDF[\x01\x02\x05]"),
    (_DATA, "SQLite", rb"SQLite format 3\x00"),
    (_DATA, "DuckDB", rb".{8}DUCK.\x00"),
    (_DATA, "Microsoft Access", rb"\x00\x01\x00\x00Standard (?:Jet|ACE) DB"),
    (_DATA, "Arrow, Feather", rb"ARROW1\x00|FEA1\x00"),
    (_DATA, "Avro", rb"Obj\x01"),
    (_DATA, "ORC", rb"ORC[\x00-\x08\x11]"),
    (_DATA, "shapefile", rb"\x00\x00\x27\x0a\x00"),
    (_DATA, "dBASE", rb"[\x03\x30\x83].[\x01-\x0c][\x01-\x1f].{3}\x00.{4}\x00\x00"),
    (_DOCUMENT, "PDF", rb"%PDF-\d"),
    (_DOCUMENT, "RTF", rb"\{\\rtf"),
    (_DOCUMENT, "HTML", _BOM + rb"\s*+(?i:<!doctype html|<html[\s>]|<table[\s>])"),
    (_PICTURE, "SVG", rb"(?:<\?xml.{0,400}?)?<svg\s"),
    (_DATA, "XML", _BOM + rb"<\?xml\s"),
    (_PICTURE, "PNG", rb"\x89PNG"),
    (_PICTURE, "JPEG", rb"\xff\xd8\xff"),
    (_PICTURE, "GIF", rb"GIF8[79]a"),
    (_PICTURE, "TIFF", rb"II\*\x00|MM\x00\*"),
    (_PICTURE, "WebP", rb"RIFF.{4}WEBP"),
    (_PICTURE, "BMP", rb"BM.{4}\x00{4}"),
    (_ARCHIVE, "gzip", rb"\x1f\x8b"),  # inside another
    (_ARCHIVE, "bzip2", rb"BZh[1-9]1AY&SY"),
    (_ARCHIVE, "xz", rb"\xfd7zXZ"),
    (_ARCHIVE, "Zstandard", rb"\x28\xb5\x2f\xfd"),
    (_ARCHIVE, "7-Zip", rb"7z\xbc\xaf"),
    (_ARCHIVE, "RAR", rb"Rar!\x1a"),
    (_ARCHIVE, "tar", rb".{257}ustar(?:\x00|  \x00)"),
)
_REFUSED_ZIPS = (
    (_DOCUMENT, "Word", r"word/document\.xml"),
    (_DOCUMENT, "PowerPoint", r"ppt/presentation\.xml"),
    (_DATA, "Apple Numbers", r"Index/Document\.iwa"),
    (_WORKSPACE, "", r"manifest\.json"),
    (_DATA, "NumPy", r".*\.npy"),
)


def format_of(start: bytes) -> Format:
    return next((kind for kind, pattern in _READ.items() if re.match(pattern, start)), Format.TEXT)


def check_is_not_foreign(start: bytes) -> None:
    """Refuse, by name, a well-known format that is not read."""
    for message, name, pattern in _REFUSED:
        if re.match(pattern, start, re.DOTALL):
            raise InputError(tr(message, name=name))


def check_zip_is_workbook(members: Collection[str]) -> None:
    if "content.xml" in members or any(member.lower().startswith("xl/") for member in members):
        return
    for message, name, pattern in _REFUSED_ZIPS:
        if any(re.fullmatch(pattern, member) for member in members):
            raise InputError(tr(message, name=name))
    raise InputError(tr(_ZIP))
