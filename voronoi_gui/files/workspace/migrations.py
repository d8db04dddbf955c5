"""Bringing the `table` and `edits` entries of an older manifest up to the present format.

To change an entry, raise `archive.VERSION` and add a step here. The model migrates `scene`.
"""

from collections.abc import Callable
from typing import Any

from voronoi_gui.files.workspace.archive import VERSION, Archive, typed

Entry = dict[str, Any]

# By entry and version, the step to the next version. Versions 1 and 2 differ only in `scene`.
STEPS: dict[tuple[str, int], Callable[[Entry], Entry]] = {}


def migrated(archive: Archive, name: str) -> Entry:
    entry: Entry = typed(archive.manifest[name], dict)
    for version in range(archive.version, VERSION):
        if step := STEPS.get((name, version)):
            entry = step(entry)
    return entry
