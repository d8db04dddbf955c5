"""Between a file's encoding and the UTF-8 that a table holds. Undecodable bytes survive."""

import codecs
from collections.abc import Iterable, Iterator, Sequence

from voronoi_gui.core.checks import InputError
from voronoi_gui.files.options import AmbiguousFile
from voronoi_gui.translation import tr

KEEP_BYTES = "surrogateescape"

# A table has too few words to tell more encodings apart: Größe would pass for Chinese.
_CANDIDATES = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_CANDIDATES += ["cp1250", "cp1251", "cp1252"]
_SAMPLE_BYTES = 1 << 14
_CONTROLS = bytes([*range(1, 9), *range(14, 32)])  # one in a few short lines would pass for binary


def encoding_of(blocks: Sequence[bytes], given: str | None) -> str:
    """The name of a codec that leaves a byte-order mark in the text, so that saving keeps it."""
    name = given or _detected(blocks)
    try:
        "x".encode(name).decode(name, KEEP_BYTES)
        name = codecs.lookup(name).name
    except LookupError, ValueError:
        raise InputError(tr("{name!r} is not a known text encoding.", name=name)) from None
    if name in ("utf-16", "utf-32"):
        return name + ("-be" if blocks[0].startswith((b"\xfe", b"\0")) else "-le")
    return "utf-8" if name == "utf-8-sig" else name


def _detected(blocks: Sequence[bytes]) -> str:
    import chardet

    name = chardet.detect(
        _telling_part(blocks),
        max_bytes=_SAMPLE_BYTES,
        include_encodings=_CANDIDATES,
        no_match_encoding="utf-8",
    )
    if name["encoding"] is None:
        raise InputError(tr("This is not a table: the file holds binary data, not text."))
    return name["encoding"]


def _telling_part(blocks: Sequence[bytes]) -> bytes:
    """The lines with accents. Among lines of figures, chardet misjudges half of all tables."""
    if b"\0" in blocks[0][:64]:  # wide characters, which cannot be cut into lines yet
        return blocks[0]
    accented = next((block for block in blocks if not block.isascii()), b"")
    lines = b"\n".join(line for line in accented.splitlines() if not line.isascii())
    return lines if b"\0" in lines else lines.translate(None, _CONTROLS)


def as_utf8(blocks: Iterable[bytes], encoding: str) -> Iterator[bytes]:
    if encoding == "utf-8":
        yield from blocks
        return
    decoder = codecs.getincrementaldecoder(encoding)(KEEP_BYTES)
    try:
        for block in blocks:
            yield decoder.decode(block).encode(errors=KEEP_BYTES)
        yield decoder.decode(b"", final=True).encode(errors=KEEP_BYTES)
    except UnicodeError:
        raise AmbiguousFile(
            tr("The file is not valid {encoding} text.", encoding=encoding), "encoding"
        ) from None


def from_utf8(data: bytes, encoding: str) -> bytes:
    if encoding == "utf-8":
        return data
    try:
        return data.decode(errors=KEEP_BYTES).encode(encoding, KEEP_BYTES)
    except UnicodeEncodeError as error:
        character = error.object[error.start]
        raise InputError(
            tr(
                "The file's encoding, {encoding}, cannot hold {character!r}.",
                encoding=encoding,
                character=character,
            )
        ) from None


def utf8(text: str) -> bytes:
    """Text from the user, in which half a surrogate pair becomes a question mark. A NUL is
    dropped, since it would make the saved file pass for binary."""
    return text.encode(errors="replace").replace(b"\0", b"")
