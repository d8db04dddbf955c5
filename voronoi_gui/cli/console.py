"""Standard output and standard error, which may be redirected, full or gone."""

import io
import sys
import unicodedata

from voronoi_gui.files.disk import standard_text


def use_utf8() -> None:
    """Redirected, the streams would take a code page that has no Σ. A terminal keeps its own."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def write_out(text: str) -> None:
    with standard_text() as stream:
        stream.write(text)


def printable(line: str) -> str:
    """Names come from files, and must neither break the line nor steer the terminal."""
    return "".join(mark if _is_harmless(mark) else repr(mark)[1:-1] for mark in line)


def _is_harmless(mark: str) -> bool:
    return mark.isprintable() or unicodedata.category(mark) == "Zs"  # as between thousands
