"""The calculation written out as on a blackboard."""

from voronoi_gui.text.working.discriminant import DiscriminantFunction
from voronoi_gui.text.working.distances import PointDistances, point_distances
from voronoi_gui.text.working.figures import Figures, exact_figures
from voronoi_gui.text.working.latex import as_latex
from voronoi_gui.text.working.lines import (
    Formula,
    Line,
    Prose,
    SectionTitle,
    WorkedRow,
    WorkedTable,
)
from voronoi_gui.text.working.markup import as_html, as_markdown, row_of_anchor, with_subscripts
from voronoi_gui.text.working.notation import (
    before_decimal,
    briefly_with_decimal,
    sum_of_squares_symbol,
    with_decimal,
)
from voronoi_gui.text.working.writer import Blackboard

__all__ = [
    "Blackboard",
    "DiscriminantFunction",
    "Figures",
    "Formula",
    "Line",
    "PointDistances",
    "Prose",
    "SectionTitle",
    "WorkedRow",
    "WorkedTable",
    "as_html",
    "as_latex",
    "as_markdown",
    "before_decimal",
    "briefly_with_decimal",
    "exact_figures",
    "point_distances",
    "row_of_anchor",
    "sum_of_squares_symbol",
    "with_decimal",
    "with_subscripts",
]
