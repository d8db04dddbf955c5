"""The blackboard as Markdown, LaTeX or HTML."""

import html
import re
from collections.abc import Iterable

from voronoi_gui.text.working.lines import Formula, Heading, Line

_SUBSCRIPT = re.compile(r"_([A-Za-z0-9]+)")
_LATEX_TEXT = str.maketrans(
    {character: "\\" + character for character in "#$%&_{}"}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)
_LATEX_SYMBOLS = str.maketrans(
    {
        "Σ": r"\sum",
        "‖": r"\|",
        "²": "^2",
        "−": "-",
        "·": r"\cdot",
        "≥": r"\ge",
        "≈": r"\approx",
        "{": r"\{",
        "}": r"\}",
    }
)


def with_subscripts(formula: str) -> str:
    """HTML for our own notation. Never for a user's text, whose underscores are not subscripts."""
    return _SUBSCRIPT.sub(r"<sub>\1</sub>", html.escape(formula))


def as_html(lines: Iterable[Line]) -> str:
    def marked(line: Line) -> str:
        if isinstance(line, Formula):
            return f'<p class="formula">{with_subscripts(line.text)}</p>'
        tag = "h4" if isinstance(line, Heading) else "p"
        return f"<{tag}>{html.escape(line.text)}</{tag}>"

    return "\n".join(map(marked, lines))


def as_markdown(lines: Iterable[Line]) -> str:
    text, in_list = "", False
    for line in lines:
        if isinstance(line, Formula):
            text += ("" if in_list else "\n") + f"- {line.text}\n"
        else:
            words = re.sub(r"([\\`*_\[\]<>#|$~&])", r"\\\1", " ".join(line.text.split()))
            text += f"\n{'### ' if isinstance(line, Heading) else ''}{words}\n"
        in_list = isinstance(line, Formula)
    return text.lstrip()


def as_latex(lines: Iterable[Line]) -> str:
    """A fragment that needs no package. Formulas are set inline, so that long ones break."""

    def marked(line: Line) -> str:
        if isinstance(line, Formula):
            return rf"\noindent\quad ${_latex_formula(line.text)}$\par\smallskip"
        words = " ".join(line.text.split()).translate(_LATEX_TEXT)
        if isinstance(line, Heading):
            return rf"\medskip\noindent\textbf{{{words}}}\par\smallskip"
        return rf"\noindent {words}\par\smallskip"

    return "\n".join(map(marked, lines)) + "\n"


def _latex_formula(text: str) -> str:
    text = _SUBSCRIPT.sub(r"_{\1}", text.translate(_LATEX_SYMBOLS))
    text = re.sub(r"(\d+)/(\d+|n\b)", r"\\frac{\1}{\2}", text)
    return re.sub(r"(?<=\d)e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", text)
