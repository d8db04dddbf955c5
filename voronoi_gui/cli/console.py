"""Standard output and standard error, which may be redirected, full or gone."""

import io
import os
import sys

from voronoi_gui.core.checks import InputError
from voronoi_gui.translation import tr


def use_utf8() -> None:
    """Redirected, the streams would take a code page that has no Σ. A terminal keeps its own."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def write_out(text: str) -> None:
    try:
        print(text, end="", flush=True)
    except OSError as error:
        # Otherwise Python complains again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise
        raise InputError(
            tr("Cannot write to standard output: {reason}.", reason=error.strerror)
        ) from None


def printable(line: str) -> str:
    """Names come from files, and must neither break the line nor steer the terminal."""
    return "".join(mark if mark.isprintable() else repr(mark)[1:-1] for mark in line)
