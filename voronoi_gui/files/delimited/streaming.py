"""Text in pieces small enough to work on without holding up other threads."""

import itertools
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

import numpy as np

from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Progress
from voronoi_gui.files.delimited.records import QUOTE, Records
from voronoi_gui.files.options import MAX_FILE_BYTES, MAX_LINE_BYTES
from voronoi_gui.files.parallel import in_order
from voronoi_gui.translation import tr

BLOCK_BYTES = 2 << 20


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(
            tr("The file is larger than {size} GB, which is the limit.", size=MAX_FILE_BYTES >> 30)
        )


def read_blocks(path: Path, progress: Progress, limit: int | None) -> Iterator[bytes]:
    """The first blocks of a file, or all. They end with lines, which spares cutting them again."""
    if not path.is_file():  # a pipe, which can be read only once and in order
        with path.open("rb") as file:
            blocks = itertools.islice(iter(lambda: file.read(BLOCK_BYTES), b""), limit)
            for count, block in enumerate(blocks):
                check_file_size(count * BLOCK_BYTES)
                yield block
        return

    def read(start: int) -> bytes:
        with path.open("rb") as file:
            first, stop = _next_line(file, start), _next_line(file, start + BLOCK_BYTES)
            file.seek(first)
            return file.read(stop - first)

    yield from filter(
        None, in_order(read, range(0, path.stat().st_size, BLOCK_BYTES)[:limit], progress)
    )


def _next_line(file: BinaryIO, place: int) -> int:
    return file.seek(place) + len(file.readline(BLOCK_BYTES // 8)) if place else 0


def blocks_of(data: bytes) -> list[bytes]:
    return [data[start : start + BLOCK_BYTES] for start in range(0, len(data), BLOCK_BYTES)]


def whole_records(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """The same text, cut between records."""
    held = b""
    for block in blocks:
        cut = _last_cut(held) if len(held) >= BLOCK_BYTES // 2 else 0
        if cut:
            yield held[:cut]
        elif len(held) > MAX_LINE_BYTES:
            raise InputError(
                tr("This is not a table: a line is over {size} MB long.", size=MAX_LINE_BYTES >> 20)
            )
        held = held[cut:] + block
    if held:
        yield held


def _last_cut(data: bytes) -> int:
    cut = data.rfind(b"\n") + 1 or data.rfind(b"\r", 0, -1) + 1
    if QUOTE in data and np.count_nonzero(np.frombuffer(data, np.uint8, cut) == QUOTE) % 2:
        # A quoted cell may be open there, so step well back to a record that is surely whole.
        ends = Records(data).ends
        return int(ends[ends <= len(data) * 3 // 4].max(initial=0))
    return cut
