"""The container of workspaces and drafts: an uncompressed ZIP of JSON, text and raw arrays."""

import json
import math
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Progress
from voronoi_gui.files.delimited.streaming import BLOCK_BYTES
from voronoi_gui.files.disk import CANNOT_READ, FilePath, atomic_write, explained
from voronoi_gui.translation import tr

FORMAT = "voronoi-workspace"
VERSION = 2

_MANIFEST = "manifest.json"
_MAX_MANIFEST_BYTES = 1 << 28
_TYPES = {np.dtype(code).newbyteorder("<").str for code in "?bBhHiIqQfd"}


class Damaged(Exception):
    """The archive is not as the format says."""


def require(condition: object) -> None:
    if not condition:
        raise Damaged


def typed[Value](value: object, kind: type[Value]) -> Value:
    if type(value) is not kind:
        raise Damaged
    assert isinstance(value, kind)
    return value


def write_archive(
    path: FilePath,
    manifest: Mapping[str, object],
    arrays: Mapping[str, NDArray[Any]],
    texts: Mapping[str, Iterable[bytes]],
) -> None:
    stored = {name: np.asarray(a, a.dtype.newbyteorder("<"), "C") for name, a in arrays.items()}
    if any(array.dtype.str not in _TYPES for array in stored.values()):
        raise TypeError("A workspace holds only arrays of numbers.")
    shapes = {name: {"type": a.dtype.str, "shape": a.shape} for name, a in stored.items()}
    contents = {"format": FORMAT, "version": VERSION, **manifest, "arrays": shapes}
    members = {_MANIFEST: [json.dumps(contents).encode()], **texts}
    members |= {name: [array.tobytes()] for name, array in stored.items()}
    with atomic_write(path) as file, zipfile.ZipFile(file, "w") as archive:
        for name, pieces in members.items():
            with archive.open(name, "w", force_zip64=True) as member:
                for piece in pieces:
                    member.write(piece)


class Archive:
    def __init__(self, file: zipfile.ZipFile, size: int) -> None:
        self._file = file
        # Members are stored as they are, so what they unpack to is bounded by the file's size.
        require(all(member.compress_type == zipfile.ZIP_STORED for member in file.infolist()))
        require(sum(member.file_size for member in file.infolist()) <= size)
        require(file.getinfo(_MANIFEST).file_size <= _MAX_MANIFEST_BYTES)
        self.manifest: dict[str, Any] = typed(json.loads(file.read(_MANIFEST)), dict)
        require(self.manifest["format"] == FORMAT)
        version = typed(self.manifest["version"], int)
        if version > VERSION:
            raise InputError(
                tr(
                    "This workspace has format version {version}, and this program reads up to "
                    "{known}. Update voronoi-gui to open it.",
                    version=version,
                    known=VERSION,
                )
            )
        require(version >= 1)
        self.version = version

    def array(self, name: str) -> NDArray[Any]:
        entry = self.manifest["arrays"][name]
        shape = [typed(length, int) for length in entry["shape"]]
        require(entry["type"] in _TYPES and min(shape, default=0) >= 0)
        array = np.frombuffer(self._file.read(name), dtype=entry["type"])
        require(len(array) == math.prod(shape))
        return array.reshape(shape)

    def blocks(self, name: str, progress: Progress) -> Iterator[bytes]:
        with self._file.open(name) as member:
            while block := member.read(BLOCK_BYTES):
                progress.report()
                yield block


@contextmanager
def read_archive(path: FilePath) -> Iterator[Archive]:
    """Whatever is missing or of the wrong kind, while the caller reads it, is told as damage."""
    wrong_content = (Damaged, LookupError, TypeError, ValueError, OverflowError, RuntimeError)
    with explained(CANNOT_READ, path), Path(path).open("rb") as file:
        try:
            with zipfile.ZipFile(file) as archive:
                yield Archive(archive, Path(path).stat().st_size)
        except InputError:
            raise
        except (*wrong_content, zipfile.BadZipFile, EOFError):
            raise InputError(
                tr("{name!r} is damaged, or is not a workspace.", name=Path(path).name)
            ) from None
