"""The blackboard as Qt's rich text, or as Markdown."""

import html
import re
from collections.abc import Iterable

from voronoi_gui.text.working.lines import (
    Entry,
    Formula,
    Line,
    SectionTitle,
    WorkedRow,
    WorkedTable,
)

_SUBSCRIPT = re.compile(r"_([A-Za-z0-9]+)")
_SHORT_POINT = re.compile(r"\b[cg]_\d+ = \([^()]{1,20}\)")
_ANCHOR = "row:"
_PANEL_WIDTH, _MARKDOWN_WIDTH = 50, 100  # in characters
# Translucent colours suit both themes.
_TABLE = (
    '<table cellspacing="0" border="1" style="border-collapse: collapse; border-style: solid; '
    'border-color: rgba(128, 128, 128, 45%); margin-top: 4px; margin-bottom: 4px">'
)
_CELL = "white-space: nowrap; padding: {}px 7px"
_MARKED = "; background-color: rgba(230, 159, 0, 25%)"
_LINK = "text-decoration: none; color: palette(text)"


def with_subscripts(formula: str) -> str:
    """HTML for our own notation. Never for a user's text, whose underscores are not subscripts."""
    return _SUBSCRIPT.sub(r"<sub>\1</sub>", html.escape(formula))


def as_html(
    lines: Iterable[Line], width: int = _PANEL_WIDTH, padding: int = 1, anchors: bool = True
) -> str:
    """Tables are cut at about `width` characters, and have `padding` pixels above and below cells.

    A point's row is an anchor, `row:ID`.
    """

    def marked(line: Line) -> str:
        if isinstance(line, WorkedTable):
            return "\n".join(_html_table(band, padding, anchors) for band in line.bands(width))
        if isinstance(line, SectionTitle):
            return f"<h4>{html.escape(line.text)}</h4>"
        opening = '<p class="formula">' if isinstance(line, Formula) else "<p>"
        return f"{opening}{_html_entry(line)}</p>"

    return "\n".join(map(marked, lines))


def row_of_anchor(anchor: str) -> int | None:
    """The row of the cloud that an anchor of `as_html` stands for."""
    return int(anchor.removeprefix(_ANCHOR)) if anchor.startswith(_ANCHOR) else None


def as_markdown(lines: Iterable[Line]) -> str:
    text, in_list = "", False
    for line in lines:
        if isinstance(line, Formula):
            text += ("" if in_list else "\n") + f"- {_markdown_entry(line)}\n"
        elif isinstance(line, WorkedTable):
            text += "".join(f"\n{_markdown_table(band)}" for band in line.bands(_MARKDOWN_WIDTH))
        elif isinstance(line, SectionTitle):
            text += f"\n### {_markdown_text(line.text)}\n"
        else:
            text += f"\n{_markdown_entry(line)}\n"
        in_list = isinstance(line, Formula)
    return text.lstrip()


def _html_entry(entry: Entry) -> str:
    if isinstance(entry, Formula):
        return f"{html.escape(entry.label)} {with_subscripts(_unbroken(entry.text))}".lstrip()
    return with_subscripts(entry.text) if entry.symbols else html.escape(entry.text)


def _unbroken(formula: str) -> str:
    """A line should not end in the middle of a short point, such as c_2 = (17/5, 14/5)."""
    return _SHORT_POINT.sub(lambda point: point[0].replace(" ", "\N{NO-BREAK SPACE}"), formula)


def _html_table(table: WorkedTable, padding: int, anchors: bool) -> str:
    def cell(row: WorkedRow, place: int) -> str:
        content = _html_entry(row.entries[place])
        if anchors and row.row is not None:
            content = f'<a href="{_ANCHOR}{row.row}" style="{_LINK}">{content}</a>'
        style = _CELL.format(padding)
        if place in row.marked:  # Qt would shade the letters a second time
            content = f'<b style="background-color: transparent">{content}</b>'
            style += _MARKED
        return f'<td align="center" style="{style}">{content}</td>'

    rows = (WorkedRow(table.header), *table.rows)
    cells = ("".join(cell(row, place) for place in range(len(table.header))) for row in rows)
    return f"{_TABLE}{''.join(f'<tr>{each}</tr>' for each in cells)}</table>"


def _markdown_text(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>#|$~&])", r"\\\1", " ".join(text.split()))


def _markdown_entry(entry: Entry) -> str:
    if isinstance(entry, Formula):
        return f"{_markdown_text(entry.label)} {entry.text}".lstrip()
    return entry.text if entry.symbols else _markdown_text(entry.text)


def _markdown_table(table: WorkedTable) -> str:
    rows = [
        [
            f"**{_markdown_entry(entry)}**" if place in row.marked else _markdown_entry(entry)
            for place, entry in enumerate(row.entries)
        ]
        for row in (WorkedRow(table.header), *table.rows)
    ]
    widths = [max(3, *map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, [f":{'-' * (width - 2)}:" for width in widths])
    return "".join(
        f"| {' | '.join(map(str.center, row, widths, strict=False))} |\n" for row in rows
    )
