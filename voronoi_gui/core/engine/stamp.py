"""What compiled kernels are good for. This module does not import numba."""

import zlib
from functools import cache
from pathlib import Path


@cache
def core_digest() -> int:
    """Of all the core's source, since a kernel takes in code and constants from other files."""
    digest = 0
    for path in sorted(Path(__file__).parents[1].rglob("*.py")):
        digest = zlib.crc32(path.read_bytes(), digest)
    return digest
