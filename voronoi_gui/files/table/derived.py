"""The two columns that come from a column of points, such as `POINT (21 52)`."""

from collections.abc import Sequence

import numpy as np

from voronoi_gui.core.arrays import Floats
from voronoi_gui.files.delimited.degrees import read_pair
from voronoi_gui.files.delimited.notation import Notation
from voronoi_gui.files.delimited.pages import Page
from voronoi_gui.files.delimited.parsers import read_numbers, read_pairs
from voronoi_gui.files.detect.layout import Layout


def source_of(layout: Layout, column: int) -> int:
    """The file's column that a column is read from."""
    return layout.pair.source if layout.pair and column >= layout.width else column


def text_from(layout: Layout, column: int, cell: str) -> str:
    """A column's text, given the cell that it is read from."""
    if layout.pair is None or column < layout.width:
        return cell
    return Notation().write(read_pair(cell, layout.pair.longitude_first)[column - layout.width])


def read_columns(
    layout: Layout, pages: Sequence[Page], columns: Sequence[int], into: Floats, n_cells: int
) -> None:
    """Fill in each row's number in each of some columns, derived or not, or NaN."""
    own = [place for place, column in enumerate(columns) if column < layout.width]
    if layout.pair is None or len(own) == len(columns):
        read_numbers(pages, columns, layout.notations, into, n_cells)
        return
    if own:
        numbers = np.empty((len(into), len(own)))
        read_numbers(pages, [columns[place] for place in own], layout.notations, numbers, n_cells)
        into[:, own] = numbers
    source, order = layout.pair.source, layout.pair.longitude_first
    points = np.concatenate([read_pairs(page, source, order, n_cells) for page in pages])
    for place, column in enumerate(columns):
        if column >= layout.width:
            into[:, place] = points[:, column - layout.width]
