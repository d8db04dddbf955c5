"""Tables and workspaces on disk. No Qt; polars is imported only for large tables."""

from voronoi_gui.files.delimited.notation import parse_number
from voronoi_gui.files.detect.gaps import Gaps
from voronoi_gui.files.disk import atomic_write, stamp_of
from voronoi_gui.files.options import (
    CLASS_COLUMN,
    DECIMAL_MARKS,
    DETAIL_COLUMNS,
    SEPARATORS,
    AmbiguousFile,
    ReadOptions,
)
from voronoi_gui.files.reading import parse_table, preview_table, read_table, sheet_names
from voronoi_gui.files.save.class_column import Classes
from voronoi_gui.files.save.sheet_text import SaveReport
from voronoi_gui.files.save.table_file import (
    check_table_target,
    write_rows,
    write_table,
)
from voronoi_gui.files.table.categories import class_name
from voronoi_gui.files.table.column_lookup import (
    find_column,
    named_column,
    some_names,
)
from voronoi_gui.files.table.judgements import Judgement
from voronoi_gui.files.table.sheet import Sheet
from voronoi_gui.files.table.table import Table
from voronoi_gui.files.workspace.workspace import Draft, Workspace, read_workspace, write_workspace

__all__ = [
    "CLASS_COLUMN",
    "DECIMAL_MARKS",
    "DETAIL_COLUMNS",
    "SEPARATORS",
    "AmbiguousFile",
    "Classes",
    "Draft",
    "Gaps",
    "Judgement",
    "ReadOptions",
    "SaveReport",
    "Sheet",
    "Table",
    "Workspace",
    "atomic_write",
    "check_table_target",
    "class_name",
    "find_column",
    "named_column",
    "parse_number",
    "parse_table",
    "preview_table",
    "read_table",
    "read_workspace",
    "sheet_names",
    "some_names",
    "stamp_of",
    "write_rows",
    "write_table",
    "write_workspace",
]
