"""Workspaces, which hold a whole scene, and drafts, which keep one safe from a crash."""

import secrets
import threading
import weakref
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voronoi_gui.core.progress import Progress
from voronoi_gui.files.delimited.pages import paged
from voronoi_gui.files.delimited.records import Records
from voronoi_gui.files.delimited.streaming import whole_records
from voronoi_gui.files.disk import CANNOT_WRITE, FilePath, explained
from voronoi_gui.files.options import check_size
from voronoi_gui.files.table.edits import CellBatch, CellEdits, RowSet, keys_of
from voronoi_gui.files.table.sheet import Sheet
from voronoi_gui.files.table.table import Table
from voronoi_gui.files.workspace.archive import (
    VERSION,
    Archive,
    read_archive,
    require,
    typed,
    write_archive,
)
from voronoi_gui.files.workspace.layout_entry import (
    gaps_entry,
    layout_entry,
    read_gaps,
    read_layout,
)
from voronoi_gui.files.workspace.migrations import migrated

_SCENE = "scene/"


@dataclass(frozen=True, eq=False)
class Workspace:
    """`scene` is any JSON object, and `arrays` are arrays of numbers that go with it."""

    sheet: Sheet
    scene: dict[str, Any] = field(default_factory=dict)
    arrays: Mapping[str, NDArray[Any]] = field(default_factory=dict)
    version: int = VERSION  # of the format that `scene` is in


def write_workspace(path: FilePath, workspace: Workspace, progress: Progress | None = None) -> None:
    table = workspace.sheet.table
    manifest, arrays = _state(workspace)
    write_archive(path, manifest | _description(table), arrays, _texts(table, progress))


def read_workspace(path: FilePath, progress: Progress | None = None) -> Workspace:
    with read_archive(path) as archive:
        return _read_state(archive, _read_table(archive, progress or Progress()))


class Draft:
    """A workspace in a folder of its own, with the table apart so that an edit is quick to save."""

    def __init__(self, folder: FilePath) -> None:
        self._folder = Path(folder)
        self._state = self._folder / "draft.zip"
        self._names: weakref.WeakKeyDictionary[Table, str] = weakref.WeakKeyDictionary()
        self._lock = threading.Lock()

    def write(self, workspace: Workspace, progress: Progress | None = None) -> None:
        """At every moment the folder holds the new draft or the one before, whole."""
        table = workspace.sheet.table
        with self._lock, explained(CANNOT_WRITE, self._folder):
            self._folder.mkdir(parents=True, exist_ok=True)
            name = self._names.setdefault(table, f"table-{secrets.token_hex(8)}.zip")
            if not (self._folder / name).exists():
                write_archive(self._folder / name, _description(table), {}, _texts(table, progress))
            manifest, arrays = _state(workspace)
            write_archive(self._state, manifest | {"table_file": name}, arrays, {})
            for old in self._folder.glob("table-*.zip"):
                if old.name != name:
                    old.unlink()

    def read(self, progress: Progress | None = None) -> Workspace:
        with self._lock, read_archive(self._state) as state:
            name = Path(state.manifest["table_file"]).name
            with read_archive(self._folder / name) as archive:
                table = _read_table(archive, progress or Progress())
            self._names[table] = name
            return _read_state(state, table)


def _description(table: Table) -> dict[str, object]:
    return {"table": layout_entry(table.layout) | {"rows": table.n_rows}}


def _texts(table: Table, progress: Progress | None) -> dict[str, Iterator[bytes]]:
    def rows() -> Iterator[bytes]:
        for done, page in enumerate(table.pages):
            (progress or Progress()).report(done / len(table.pages))
            yield page.data

    return {"head.txt": iter([table.head]), "rows.txt": rows()}


def _state(workspace: Workspace) -> tuple[dict[str, object], dict[str, NDArray[Any]]]:
    sheet = workspace.sheet
    cells = sheet.edits.merged()
    typed_cells = np.flatnonzero(cells.texts.astype(bool)).tolist()  # an empty text is just NaN
    edits = {
        "added": sheet.n_added,
        "gaps": gaps_entry(sheet.gaps),
        "texts": [[at, cells.texts[at]] for at in typed_cells],
    }
    arrays = {
        "edits/removed": sheet.removed.sorted(),
        "edits/rows": cells.rows,
        "edits/columns": cells.columns.astype(np.int32),
        "edits/numbers": cells.numbers,
        **{_SCENE + name: array for name, array in workspace.arrays.items()},
    }
    return {"edits": edits, "scene": workspace.scene}, arrays


def _read_table(archive: Archive, progress: Progress) -> Table:
    entry = migrated(archive, "table")
    layout = read_layout(entry)
    heading = layout.heading
    head = Records(b"".join(archive.blocks("head.txt", progress)))
    require(heading.size == len(head))
    require(heading.header is None or 0 <= typed(heading.header, int) < len(head))
    pieces = list(whole_records(archive.blocks("rows.txt", progress)))
    pages = paged(pieces, heading.separator, len(head.line_ends) + 1, progress)
    table = Table(layout, head.data, pages)
    require(table.n_rows == entry["rows"])
    require(all(page.widest <= layout.width for page in pages))
    return table


def _read_state(archive: Archive, table: Table) -> Workspace:
    scene = typed(archive.manifest["scene"], dict)
    arrays = {
        name.removeprefix(_SCENE): archive.array(name)
        for name in typed(archive.manifest["arrays"], dict)
        if name.startswith(_SCENE)
    }
    return Workspace(_read_sheet(archive, table), scene, arrays, archive.version)


def _read_sheet(archive: Archive, table: Table) -> Sheet:
    def indices(name: str, stop: int) -> NDArray[np.int32]:
        array = archive.array(name)
        require(
            array.ndim == 1 and array.dtype == np.int32 and ((array >= 0) & (array < stop)).all()
        )
        return array

    entry = migrated(archive, "edits")
    require(typed(entry["added"], int) >= 0)
    n_ids = table.n_rows + entry["added"]
    removed = RowSet().plus(indices("edits/removed", n_ids))
    check_size(n_ids - len(removed))
    rows, columns = indices("edits/rows", n_ids), indices("edits/columns", len(table.names))
    numbers = archive.array("edits/numbers")
    require(numbers.dtype == np.float64 and numbers.shape == rows.shape == columns.shape)
    texts = np.full(len(rows), None)
    for place, text in entry["texts"]:
        texts[typed(place, int)] = typed(text, str)
    edits = CellEdits().plus(CellBatch(keys_of(rows, columns), numbers, texts))
    return Sheet(table, entry["added"], removed, edits, read_gaps(entry["gaps"], len(table.names)))
