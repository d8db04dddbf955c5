"""The bytes of a file, a pipe or standard input, unpacked if gzip has packed them."""

import gzip
import io
import itertools
import zlib
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Progress
from voronoi_gui.files.delimited import streaming
from voronoi_gui.files.disk import FilePath, is_standard_stream, standard_input
from voronoi_gui.files.options import MAX_FILE_BYTES, check_size
from voronoi_gui.translation import tr

GZIP = b"\x1f\x8b"
START_BYTES = 1 << 18  # room for the comments above an ARFF header

_BOMB_RATIO = 100  # real tables pack five to twenty times
_BYTES_TO_JUDGE = 64 << 20


class Content:
    """A file is read when its bytes are wanted; a pipe, which can be read only once, at once."""

    def __init__(self, path: FilePath, progress: Progress) -> None:
        self._path, self._progress = Path(path), progress
        self._piped: bytes | None = None
        if is_standard_stream(path):
            self._piped = _drained(standard_input(), progress)
        elif not self._path.is_file():
            with self._path.open("rb") as pipe:
                self._piped = _drained(pipe, progress)
        self.size = self._path.stat().st_size if self._piped is None else len(self._piped)
        streaming.check_file_size(self.size)
        with self._open() as file:
            self.start = file.read(START_BYTES)
        self.is_packed = self.start.startswith(GZIP)
        if self.is_packed:
            self.start = next(self._unpacked(START_BYTES), b"")

    def blocks(self, limit: int | None = None) -> deque[bytes]:
        """The first blocks, or all."""
        if self.is_packed:
            return deque(itertools.islice(self._unpacked(streaming.BLOCK_BYTES), limit))
        if self._piped is None:
            return deque(streaming.read_blocks(self._path, self._progress, limit))
        return deque(streaming.blocks_of(self._piped)[:limit])

    def whole(self) -> bytes:
        if self.is_packed:
            return b"".join(self.blocks())
        with self._open() as file:
            return file.read()

    def _open(self) -> BinaryIO:
        return self._path.open("rb") if self._piped is None else io.BytesIO(self._piped)

    def _unpacked(self, block_bytes: int) -> Iterator[bytes]:
        size = lines = 0
        try:
            with self._open() as packed, gzip.open(packed) as file:
                while block := file.read(block_bytes):
                    self._progress.report(packed.tell() / self.size)
                    size, lines = size + len(block), lines + block.count(b"\n")
                    # A bomb is known by its rate, long before it has filled the memory.
                    is_bomb = size > max(_BYTES_TO_JUDGE, _BOMB_RATIO * packed.tell())
                    check_unpacked_size(size * self.size // packed.tell() if is_bomb else size)
                    check_size(rows=lines // 2)  # every other line may be blank
                    yield block
        except gzip.BadGzipFile, zlib.error, EOFError:
            raise InputError(tr("The compressed file is damaged or cut short.")) from None


def check_unpacked_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise unpacks_too_large()


def unpacks_too_large() -> InputError:
    limit = MAX_FILE_BYTES >> 30
    return InputError(tr("The file unpacks to over {size} GB, the limit.", size=limit))


def _drained(pipe: BinaryIO, progress: Progress) -> bytes:
    held = io.BytesIO()
    while block := pipe.read(streaming.BLOCK_BYTES):
        progress.report()
        held.write(block)
        streaming.check_file_size(held.tell())
    return held.getvalue()
