"""The calculation written out as on a blackboard."""

from voronoi_gui.text.working.lines import Formula, Heading, Line, Prose
from voronoi_gui.text.working.markup import as_html, as_latex, as_markdown, with_subscripts
from voronoi_gui.text.working.writer import Blackboard

__all__ = [
    "Blackboard",
    "Formula",
    "Heading",
    "Line",
    "Prose",
    "as_html",
    "as_latex",
    "as_markdown",
    "with_subscripts",
]
