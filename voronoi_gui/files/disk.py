"""Reading and replacing files, with the system's failures put into words."""

import os
import secrets
import shutil
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from voronoi_gui.core.checks import InputError

FilePath = str | os.PathLike[str]


def stamp_of(path: FilePath) -> Hashable:
    """A value that changes when the file does; None if there is no such file."""
    try:
        status = Path(path).stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


@contextmanager
def explained(verb: str, path: FilePath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot {verb} {os.fspath(path)!r}: {error.strerror or error}.") from None
    except MemoryError:
        raise InputError(f"Cannot {verb} {os.fspath(path)!r}: not enough memory.") from None


def check_writable(path: FilePath) -> None:
    """Refuse a target that `atomic_write` would refuse, before any long work."""
    target = Path(os.path.realpath(path))
    with explained("write", path):
        if target.exists() and not target.is_file():
            raise OSError("it is not an ordinary file")
        # The mode is checked as well because the system lets an administrator write anything.
        if target.exists() and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
            raise OSError("the file is read-only")
        if not target.parent.is_dir():
            raise OSError("there is no such folder")


@contextmanager
def atomic_write(path: FilePath) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is whole, and never before."""
    check_writable(path)
    target = Path(os.path.realpath(path))
    temporary = target.with_name(f".{target.name[:40]}.{secrets.token_hex(4)}.tmp")
    with explained("write", path):
        try:
            with temporary.open("xb") as file:
                if target.exists():
                    with suppress(OSError):  # some file systems have no permissions to set
                        shutil.copymode(target, temporary)
                yield file
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(target)
        finally:
            with suppress(OSError):
                temporary.unlink()
    _sync_folder(target.parent)


def _sync_folder(folder: Path) -> None:
    """Make the renaming survive a power cut, on systems that can open a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
