"""Apache Parquet, through polars in a process of its own.

Some damaged files make polars abort, which here would take the window and its unsaved work along.
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Progress
from voronoi_gui.files.delimited.streaming import BLOCK_BYTES
from voronoi_gui.files.formats.content import check_unpacked_size, unpacks_too_large
from voronoi_gui.files.formats.conversion import EMPTY_ROW, FILLER, Conversion
from voronoi_gui.files.options import MAX_FILE_BYTES, check_size
from voronoi_gui.translation import tr

_DECODER = Path(__file__).with_name("parquet_decoder.py")
_TOO_LARGE = 9


def converted(data: bytes, rows: int | None, progress: Progress) -> Conversion:
    """All the rows, or the first ones."""
    output = _decoded(data, rows)
    names, nominal, height = json.loads(next(output))
    check_size(height, len(names))
    check_unpacked_size(height * len(names))  # a cell takes a byte at least
    return Conversion(names, _watched(output, height, progress), frozenset(nominal))


def _watched(blocks: Iterator[bytes], height: int, progress: Progress) -> Iterator[bytes]:
    size = lines = 0
    for block in blocks:
        size, lines = size + len(block), lines + block.count(b"\n")
        check_unpacked_size(size)
        progress.report(min(lines / height, 1))
        yield block


def _decoded(data: bytes, rows: int | None) -> Iterator[bytes]:
    """The decoder's first line, then its blocks. It is ended as soon as they are not wanted."""
    settings = {"rows": rows, "most_bytes": MAX_FILE_BYTES, "too_large": _TOO_LARGE}
    arguments = json.dumps(settings | {"empty_row": EMPTY_ROW, "filler": FILLER})
    command = [sys.executable, "-P", str(_DECODER), arguments]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as decoder:
        assert decoder.stdin is not None
        assert decoder.stdout is not None
        try:
            with suppress(BrokenPipeError), decoder.stdin:
                decoder.stdin.write(data)
            if description := decoder.stdout.readline():
                yield description
            while block := decoder.stdout.read(BLOCK_BYTES):
                yield block
            status = decoder.wait()
        finally:
            decoder.kill()
    if status == _TOO_LARGE:
        raise unpacks_too_large()
    if status:
        raise InputError(
            tr("This Parquet file cannot be read: it is damaged, cut short or encrypted.")
        )
