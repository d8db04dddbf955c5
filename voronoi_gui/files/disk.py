"""Reading and replacing files, with the system's failures put into words."""

import errno
import os
import secrets
import shutil
import sys
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TextIO

from voronoi_gui.core.checks import InputError
from voronoi_gui.translation import tr, translatable

FilePath = str | os.PathLike[str]

CANNOT_READ = translatable("Cannot read {path!r}: {reason}.")
CANNOT_WRITE = translatable("Cannot write {path!r}: {reason}.")
# Python gives the system's reasons in English.
_REASONS = {
    errno.ENOENT: translatable("No such file or directory"),
    errno.EACCES: translatable("Permission denied"),
    errno.EPERM: translatable("Operation not permitted"),
    errno.EISDIR: translatable("Is a directory"),
    errno.ENOTDIR: translatable("Not a directory"),
    errno.EEXIST: translatable("File exists"),
    errno.ENOSPC: translatable("No space left on device"),
    errno.EROFS: translatable("Read-only file system"),
    errno.ENAMETOOLONG: translatable("File name too long"),
}


def reason_for(error: OSError) -> str:
    known = _REASONS.get(error.errno or 0)
    return tr(known) if known else error.strerror or str(error)


def is_standard_stream(path: FilePath) -> bool:
    """The name - means standard input or output. A file of that name is ./-."""
    return os.fspath(path) == "-"


def standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise InputError(tr("There is no standard input."))
    return sys.stdin.buffer


@contextmanager
def standard_output() -> Iterator[BinaryIO]:
    with standard_text() as stream:
        stream.flush()
        yield stream.buffer


@contextmanager
def standard_text() -> Iterator[TextIO]:
    """Standard output. A reader that has had enough, such as head, raises BrokenPipeError."""
    if sys.stdout is None:
        raise InputError(tr("There is no standard output."))
    try:
        yield sys.stdout
        sys.stdout.flush()
    except OSError as error:
        # Otherwise Python complains again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise
        raise InputError(
            tr("Cannot write to standard output: {reason}.", reason=reason_for(error))
        ) from None


def stamp_of(path: FilePath) -> Hashable:
    """A value that changes when the file does; None if there is no such file."""
    try:
        status = Path(path).stat()
    except OSError, ValueError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


@contextmanager
def explained(message: str, path: FilePath) -> Iterator[None]:
    try:
        yield
    except (OSError, MemoryError) as error:
        reason = reason_for(error) if isinstance(error, OSError) else tr("not enough memory")
        raise InputError(tr(message, path=os.fspath(path), reason=reason)) from None


def check_writable(path: FilePath) -> None:
    """Refuse a target that `atomic_write` would refuse, before any long work."""
    target = Path(os.path.realpath(path))
    with explained(CANNOT_WRITE, path):
        if target.exists() and not target.is_file():
            raise OSError(tr("it is not an ordinary file"))
        # The mode is checked as well because the system lets an administrator write anything.
        if target.exists() and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
            raise OSError(tr("the file is read-only"))
        if not target.parent.is_dir():
            raise OSError(tr("there is no such folder"))


@contextmanager
def atomic_write(path: FilePath, expected_stamp: Hashable = None) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is whole, and never before.

    Given a stamp, it takes the place only of a file that still has that stamp.
    """
    check_writable(path)
    target = Path(os.path.realpath(path))
    temporary = target.with_name(f".{target.name[:40]}.{secrets.token_hex(4)}.tmp")
    with explained(CANNOT_WRITE, path):
        try:
            with temporary.open("xb") as file:
                if target.exists():
                    _copy_access(target, temporary)
                yield file
                file.flush()
                os.fsync(file.fileno())
            if expected_stamp is not None and stamp_of(target) != expected_stamp:
                raise InputError(
                    tr(
                        "{name!r} was changed by another program after it was read, so it was "
                        "left alone. Save under another name.",
                        name=Path(path).name,
                    )
                )
            temporary.replace(target)
        finally:
            with suppress(OSError):
                temporary.unlink()
    _sync_folder(target.parent)


def _copy_access(source: Path, copy: Path) -> None:
    """The group, owner and mode, each as far as the system allows."""
    if sys.platform != "win32":
        status = source.stat()
        for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
            with suppress(OSError):
                os.chown(copy, owner, group)
    with suppress(OSError):
        shutil.copymode(source, copy)


def _sync_folder(folder: Path) -> None:
    """Make the renaming survive a power cut, on systems that can open a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
