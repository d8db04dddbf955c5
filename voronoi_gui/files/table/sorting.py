"""The rows of a sheet in another order. The sheet itself keeps the file's."""

from dataclasses import dataclass

import numpy as np

from voronoi_gui.core.arrays import Bools, Floats, Ints
from voronoi_gui.core.progress import Progress
from voronoi_gui.files.table.sheet import Sheet


@dataclass(frozen=True, eq=False)
class RowOrder:
    """A place for each row of a sheet. Rows that are added later follow, in the file's order."""

    sheet: Sheet
    rows: Ints  # by place
    places: Ints  # by row id

    @classmethod
    def of(cls, sheet: Sheet, ids: Ints) -> RowOrder:
        """From all the row ids, removed ones too."""
        rows = ids[_live(sheet)[ids]].astype(np.int32)
        places = np.full(sheet.n_ids, -1, dtype=np.int32)
        places[rows] = np.arange(len(rows), dtype=np.int32)
        return cls(sheet, rows, places)

    @classmethod
    def of_file(cls, sheet: Sheet) -> RowOrder:
        """The order in which every row counts as added later."""
        return cls(sheet, np.empty(0, dtype=np.int32), np.empty(0, dtype=np.int32))

    def serves(self, sheet: Sheet) -> bool:
        """Whether the sheet has the rows that were sorted, whatever their cells now hold."""
        has_same_rows = sheet.table is self.sheet.table and sheet.removed is self.sheet.removed
        return not len(self.places) or (has_same_rows and sheet.n_ids >= len(self.places))

    def rows_at(self, sheet: Sheet, places: Ints) -> Ints:
        if not len(self.rows):
            return sheet.rows_at(places)
        later = places >= len(self.rows)
        rows = np.empty(len(places), dtype=np.int32)
        rows[~later], rows[later] = self.rows[places[~later]], sheet.rows_at(places[later])
        return rows

    def ascending_rows_at(self, sheet: Sheet, places: Ints) -> Ints:
        """As `rows_at`, for places that ascend."""
        is_all = len(places) == sheet.n_rows
        return sheet.rows_at(places) if is_all else np.sort(self.rows_at(sheet, places))

    def places_of(self, sheet: Sheet, rows: Ints) -> Ints:
        later = rows >= len(self.places)
        places = rows.astype(np.int32)
        places[~later] = self.places[rows[~later]]
        for run in sheet.removed.runs:
            places[later] -= run.searchsorted(rows[later].astype(np.int32)).astype(np.int32)
        return places


def sorted_by_column(sheet: Sheet, column: int, descending: bool, progress: Progress) -> RowOrder:
    """Numbers by value and texts by the alphabet. Gaps come last, and ties in the file's order."""
    if column in sheet.numeric_columns:
        return sorted_by_values(sheet, sheet.values(column, progress), descending)
    from voronoi_gui.files.table.text_order import ids_by_text  # polars is slow to import

    return RowOrder.of(sheet, ids_by_text(sheet, column, descending, progress))


def sorted_by_values(sheet: Sheet, values: Floats, descending: bool) -> RowOrder:
    """From a number for each row id, or NaN."""
    return RowOrder.of(sheet, np.argsort(-values if descending else values, kind="stable"))


def _live(sheet: Sheet) -> Bools:
    live = np.ones(sheet.n_ids, dtype=np.bool_)
    live[sheet.removed.sorted()] = False
    return live
