"""The blackboard as LaTeX that compiles whatever text it holds."""

import re
import unicodedata
from collections.abc import Iterable

from voronoi_gui.text.working.lines import (
    Entry,
    Formula,
    Line,
    SectionTitle,
    WorkedRow,
    WorkedTable,
)
from voronoi_gui.translation import tr

_WIDTH = 72  # of a table, in characters
_ROWS = 30  # a tabular cannot break across pages

_GREEK = dict(
    zip(
        "αβγδεζηθικλμνξπρςστυφχψωΓΔΘΛΞΠΣΥΦΨΩ",
        re.findall(
            r"\\\w+",
            r"\alpha\beta\gamma\delta\varepsilon\zeta\eta\theta\iota\kappa\lambda\mu\nu\xi\pi\rho"
            r"\varsigma\sigma\tau\upsilon\varphi\chi\psi\omega"
            r"\Gamma\Delta\Theta\Lambda\Xi\Pi\Sigma\Upsilon\Phi\Psi\Omega",
        ),
        strict=True,
    )
) | dict(zip("οΑΒΕΖΗΙΚΜΝΟΡΤΧ", "oABEZHIKMNOPTX", strict=True))
_SIGNS = {"‖": r"\|", "−": "-", "·": r"\cdot", "≥": r"\ge", "≤": r"\le", "≈": r"\approx"}
_TEXT = (
    {character: "\\" + character for character in "#$%&_{}"}
    | {character: f"{{{character}}}" for character in "[]*"}  # or `\\` takes them for options
    | {character: rf"\ensuremath{{{name}}}" for character, name in (_GREEK | _SIGNS).items()}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        '"': r"\texttt{\char34}",
    }
)
_MATHS = _SIGNS | {
    "Σ": r"\sum",
    "δ": r"\delta",
    "²": "^2",
    "ᵀ": r"^{\top}",
    "⁻¹": "^{-1}",
    "½": r"\frac{1}{2}",
    "…": r"\dots",
    "ln": r"\ln",
    "{": r"\{",
    "}": r"\}",
}
# What pdfLaTeX can print with the T1 font encoding.
_T1 = re.compile(r"(?![ĦħĸĿŀŉŦŧ])[ -~¡-žȘ-ț–—‘’‚“”„…€‰]")
_ANY_LETTER = r"\providecommand{\anyletter}[2]{\ifdefined\Umathchar#1\else[U+#2]\fi}"
_TOKEN = re.compile(
    r"_(?P<subscript>[A-Za-z0-9]+)|(?P<above>\d+)/(?P<below>\d+|n\b)|(?<=\d)e(?P<power>[-+]\d+)"
    r"|(?P<decimal>(?<=\d),(?=\d))|(?P<pause>[,;]) (?=\w_\w+ =|\w =)"
    r"|⁻¹|ln\b|(?P<word>[A-Za-zÀ-ž]{2,})|."
)


def as_latex(lines: Iterable[Line]) -> str:
    """A fragment. If it needs anything, a comment at its top says what."""
    body = latex_body(lines)
    opening = []
    if not body.isascii():
        opening.append("% " + tr("Needs {package}", package=r"\usepackage[T1]{fontenc}"))
    if r"\anyletter" in body:
        advice = tr(
            "pdfLaTeX prints some letters as codes. Use XeLaTeX or LuaLaTeX instead, "
            "with fontspec in place of fontenc, and a font that has them."
        )
        opening += [f"% {advice}", _ANY_LETTER]
    return "\n".join([*opening, body])


def latex_body(lines: Iterable[Line], width: int = _WIDTH) -> str:
    """Formulas are set inline, so that long ones break."""

    def marked(line: Line) -> str:
        if isinstance(line, WorkedTable):
            return "\n".join(
                _tabular(band.header, band.rows[first : first + _ROWS])
                for band in line.bands(width)
                for first in range(0, len(band.rows), _ROWS)
            )
        if isinstance(line, SectionTitle):
            title = rf"\textbf{{{latex_text(line.text)}}}"
            return rf"\medbreak\noindent{title}\par\nobreak\smallskip"
        if isinstance(line, Formula):
            return rf"{{\raggedright\hangindent3em\quad {_entry(line)}\par}}\smallskip"
        return rf"\noindent {_entry(line)}\par\smallskip"

    return "".join(f"{marked(line)}\n" for line in lines)


def latex_text(text: str) -> str:
    """Anybody's words, as they are."""
    words = unicodedata.normalize("NFC", re.sub(r"\s+", " ", text))
    return re.sub(r"([-,'])(?=\1)", r"\1{}", "".join(map(_letter, words)))  # no ligatures


def _letter(character: str) -> str:
    if character in _TEXT or _T1.match(character):
        return _TEXT.get(character, character)
    return rf"\anyletter{{{character if character.isprintable() else ''}}}{{{ord(character):04X}}}"


def _entry(entry: Entry, stacked: bool = True) -> str:
    if isinstance(entry, Formula):
        return f"{latex_text(entry.label)} {_maths(entry.text, stacked)}".lstrip()
    parts = re.split(r"\b([A-Za-z]_[A-Za-z0-9]+)", entry.text) if entry.symbols else [entry.text]
    return "".join(_maths(part) if i % 2 else latex_text(part) for i, part in enumerate(parts))


def _maths(text: str, stacked: bool = True) -> str:
    def token(found: re.Match[str]) -> str:
        if found["subscript"]:
            return f"_{{{found['subscript']}}}"
        if found["above"]:
            return rf"\frac{{{found['above']}}}{{{found['below']}}}" if stacked else found[0]
        if found["power"]:
            return rf" \times 10^{{{int(found['power'])}}}"
        if found["decimal"]:
            return "{,}"  # a bare comma is followed by a space
        if found["pause"]:
            return rf"${found['pause']} \ $"  # where a list of equations may break
        if found[0] in ",;" and len(text) > _WIDTH and text.count(found[0]) > 4 * text.count("("):
            return rf"{found[0]}\allowbreak"  # within a long vector
        if found["word"]:
            return rf"\mbox{{{found['word']}}}"
        return _MATHS.get(found[0], found[0])

    return f"${_TOKEN.sub(token, text)}$"


def _tabular(header: tuple[Entry, ...], rows: tuple[WorkedRow, ...]) -> str:
    def written(row: WorkedRow) -> str:
        entries = (_entry(entry, stacked=False) for entry in row.entries)
        cells = (
            rf"{{\boldmath\bfseries\underline{{\smash{{{entry}}}}}}}" if i in row.marked else entry
            for i, entry in enumerate(entries)
        )
        return " & ".join(cells) + r" \\"

    # A table to be filled in is ruled.
    blank = any(not entry.text for row in rows for entry in row.entries)
    columns = "|c" * len(header) + "|" if blank else "c|" + "c" * (len(header) - 1)
    rule = r" \hline" if blank else ""
    return "\n".join(
        [
            rf"\noindent\quad\begin{{tabular}}{{{columns}}}{rule}",
            written(WorkedRow(header)) + r" \hline",
            *(written(row) + rule for row in rows),
            r"\end{tabular}\par\smallskip",
        ]
    )
