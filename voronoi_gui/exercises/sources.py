"""Handouts as Markdown and as LaTeX, for a lecturer to edit."""

from collections.abc import Sequence

from voronoi_gui.exercises.drawing import tikz_colours
from voronoi_gui.exercises.handouts import TABLE_WIDTH, Handout
from voronoi_gui.text.working import as_markdown
from voronoi_gui.text.working.latex import latex_body, latex_text
from voronoi_gui.translation import current_language, tr

_PREAMBLE = r"""\documentclass[a4paper]{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern}
\usepackage[margin=2cm]{geometry}
\usepackage{tikz}
\setlength{\emergencystretch}{2em}
\pagestyle{empty}"""
# Unlike a language given as an option, this needs no package beyond babel itself.
_LANGUAGE = r"""\usepackage{{babel}}
\babelprovide[import={0},main]{{{0}}}"""


def markdown_document(handouts: Sequence[Handout], figures: Sequence[str]) -> str:
    """`figures` has the relative path of each handout's picture."""
    caption = tr("The points")
    return "\n".join(
        f"## {handout.title}\n\n{handout.corner}\n\n{as_markdown(handout.above)}\n"
        f"![{caption}]({figure})\n\n{as_markdown(handout.below)}"
        for handout, figure in zip(handouts, figures, strict=True)
    )


def latex_document(handouts: Sequence[Handout], centimetres: float, row_height: float) -> str:
    """`centimetres` is the side of a figure, and `row_height` stretches the rows of tables."""
    pages = (
        rf"\noindent{{\Large\bfseries {latex_text(handout.title)}}}"
        rf"\hfill {latex_text(handout.corner)}\par\smallskip\hrule\bigskip"
        f"\n{latex_body(handout.above, TABLE_WIDTH)}\\begin{{center}}\n"
        f"{handout.drawing.as_tikz(centimetres)}\n\\end{{center}}\n"
        f"{latex_body(handout.below, TABLE_WIDTH)}\\clearpage"
        for handout in handouts
    )
    stretch = rf"\renewcommand{{\arraystretch}}{{{row_height:g}}}"
    language = [] if current_language() == "en" else [_LANGUAGE.format(current_language())]
    opening = [_PREAMBLE, *language, tikz_colours(), stretch, r"\begin{document}"]
    return "\n".join([*opening, *pages, r"\end{document}", ""])
