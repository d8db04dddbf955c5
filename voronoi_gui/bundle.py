"""Files that ship with the program."""

from pathlib import Path

_PACKAGE = Path(__file__).parent


def bundled(name: str) -> Path:
    """A wheel holds them inside the package; a checkout holds them beside it."""
    return (_PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent) / name
