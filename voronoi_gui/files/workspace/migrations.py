"""Bringing the `table` and `edits` entries of an older manifest up to the present format.

To change an entry, raise `archive.VERSION` and add a step here. The model migrates `scene`.
"""

from collections.abc import Callable
from typing import Any

from voronoi_gui.files.workspace.archive import VERSION, Archive, typed

Entry = dict[str, Any]

_NO_GAPS = {"common": [], "own": [], "exempt": [], "fill": False}


def _table_to_2(entry: Entry) -> Entry:
    """Nothing is judged anew, so the table keeps its columns, rows and numbers."""
    notations = [notation | {"style": ""} for notation in entry["notations"]]
    nothing = dict.fromkeys(("label_column", "map_columns", "pair"))
    return entry | nothing | {"notations": notations, "findings": [], "gaps": _NO_GAPS}


def _edits_to_2(entry: Entry) -> Entry:
    return entry | {"gaps": _NO_GAPS}


# By entry and version, the step to the next version.
STEPS: dict[tuple[str, int], Callable[[Entry], Entry]] = {
    ("table", 1): _table_to_2,
    ("edits", 1): _edits_to_2,
}


def migrated(archive: Archive, name: str) -> Entry:
    entry: Entry = typed(archive.manifest[name], dict)
    for version in range(archive.version, VERSION):
        if step := STEPS.get((name, version)):
            entry = step(entry)
    return entry
