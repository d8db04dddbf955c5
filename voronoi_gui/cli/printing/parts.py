"""The parts of the output. Each says the same thing to people and, as JSON, to programs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from voronoi_gui.files import SaveReport
from voronoi_gui.model.reports.sources import changes_saved

if TYPE_CHECKING:
    from voronoi_gui.text.working import Line


@dataclass(frozen=True)
class Part:
    lines: Sequence[str]
    fields: dict[str, object]
    warnings: Sequence[str] = ()  # for standard error, so that --json does not hide them

    def behind(self, margin: str) -> Part:
        return replace(self, lines=[margin + line for line in self.lines])


def warning(*sentences: str) -> Part:
    return Part([], {}, sentences)


def saved(report: SaveReport, notes: Sequence[str]) -> Part:
    return Part([*changes_saved(report), *notes], {"guarded_cells": report.guarded})


def written_out(lines: Sequence[Line], latex: bool) -> Part:
    from voronoi_gui.text.working import as_latex, as_markdown

    text = as_latex(lines) if latex else as_markdown(lines)
    return Part(text.splitlines(), {"working": text})


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """The lines of a table with right-aligned columns."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.rjust, row, widths, strict=False)).rstrip() for row in rows]
