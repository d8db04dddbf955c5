"""What the command prints. Each part says the same thing to people and, as JSON, to programs."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from voronoi_gui.cli.inputs import Data
from voronoi_gui.cli.methods import Outcome
from voronoi_gui.core.analysis.choose_k import Score
from voronoi_gui.core.arrays import Floats, Ints
from voronoi_gui.core.stepping import Partition
from voronoi_gui.core.summaries import Inertia, Summaries
from voronoi_gui.files import Classes, Sheet
from voronoi_gui.text.numbers import (
    coordinate,
    counted,
    figure,
    line_list,
    listed,
    percent,
    small_percent,
)
from voronoi_gui.text.working import Line, as_latex, as_markdown

_MEMBERS_LISTED = 30  # up to this many points, each class shows its rows


@dataclass(frozen=True)
class Part:
    lines: Sequence[str]
    fields: dict[str, object]

    def behind(self, margin: str) -> "Part":
        return Part([margin + line for line in self.lines], self.fields)


@dataclass(frozen=True, eq=False)
class Answer:
    """What to print, and the table and classes that -o saves."""

    parts: Sequence[Part]
    sheet: Sheet
    classes: Classes


def parts(data: Data, outcome: Outcome) -> list[Part]:
    result = outcome.result
    choice = [_choice_of_k(outcome.scores, len(result.centres))] if outcome.scores else []
    classes = Partition(data.cloud, result.centres).classes
    return [
        source(data),
        *choice,
        class_table(data, classes, result.centres, result.labels),
        inertias(data, result.inertia),
        _verdict(outcome),
    ]


def working(lines: Sequence[Line], latex: bool) -> Part:
    text = as_latex(lines) if latex else as_markdown(lines)
    return Part(text.splitlines(), {"working": text})


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """The lines of a table with right-aligned columns."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.rjust, row, widths)).rstrip() for row in rows]


def source(data: Data) -> Part:
    sheet, table = data.sheet, data.sheet.table
    unused = [name for c, name in enumerate(sheet.names) if c not in data.columns]
    where = f" of the sheet {table.options.sheet!r}" if table.is_workbook else ""
    lines = [f"{counted(data.cloud.n, 'point')} in {listed(data.names)}{where}"]
    if unused:
        lines.append(f"Not used: {listed(unused[:10], len(unused))}")
    if len(data.skipped_lines):
        count = counted(len(data.skipped_lines), "row")
        lines.append(
            f"Skipped {count} (missing, unreadable or totals): {line_list(data.skipped_lines)}"
        )
    if len(table.remark_lines):
        lines.append(f"Read as titles, units or comments: {line_list(table.remark_lines)}")
    fields: dict[str, object] = {
        "n": data.cloud.n,
        "skipped": len(data.skipped_lines),
        "skipped_lines": data.skipped_lines.tolist(),
        "remark_lines": table.remark_lines.tolist(),
        "sheet": table.options.sheet,
        "columns": data.names,
        "standardized": data.cloud.standardized,
    }
    return Part(lines, fields)


def class_table(data: Data, classes: Summaries, centres: Floats, labels: Ints) -> Part:
    cloud = data.cloud
    names = data.reference.names if data.reference else None
    own = classes.class_inertias(cloud.scale)
    resolutions = np.sqrt(cloud.whole.variances[0]) * 1e-5
    rows = [["class", "n_j", "p_j", "J_j", *data.names]]
    for j, centre in enumerate(centres):
        sizes = [f"{classes.counts[j]:,}", f"{classes.shares[j]:.3f}", figure(own[j])]
        rows.append(
            [names[j] if names else str(j + 1), *sizes, *map(coordinate, centre, resolutions)]
        )
    lines = aligned(rows)
    if data.sheet.n_rows <= _MEMBERS_LISTED:
        members = [cloud.rows[labels == j] + 1 for j in range(len(centres))]
        notes = ["rows", *(" ".join(map(str, each)) or "none" for each in members)]
        lines = [f"{line}  {note}" for line, note in zip(lines, notes, strict=True)]
    fields: dict[str, object] = {
        "k": len(centres),
        "centres": centres.tolist(),
        "sizes": classes.counts.tolist(),
        "J_j": own.tolist(),
    }
    return Part(lines, fields)


def inertias(data: Data, inertia: Inertia) -> Part:
    share = "" if inertia.explained is None else f", {percent(inertia.explained)} of J"
    values = {
        "J": (inertia.total, "total, standardised" if data.cloud.standardized else "total"),
        "J_W": (inertia.within, "within classes"),
        "J_M": (inertia.between, "between classes" + share),
        "sse": (data.cloud.n * inertia.within, "n times J_W"),
    }
    figures = aligned([[figure(value)] for value, _ in values.values()])
    lines = [
        f"{name:3}  {text}  {values[name][1]}" for name, text in zip(values, figures, strict=True)
    ]
    return Part(lines, {name: value for name, (value, _) in values.items()})


def _verdict(outcome: Outcome) -> Part:
    result, proof = outcome.result, outcome.proof
    fields: dict[str, object] = {
        "method": outcome.method,
        "steps": result.steps,
        "converged": result.converged,
        "proved_optimal": proof is not None and bool(proof.proved),
    }
    steps = counted(result.steps, "step")
    if proof is not None:
        fields |= {"lower_bound": proof.lower_bound, "gap": proof.gap, "tolerance": proof.tolerance}
        line = (
            f"Proved best possible, to a relative tolerance of {proof.tolerance:g}."
            if proof.proved
            else f"Within {small_percent(proof.gap)} of the best possible: "
            f"no partition has J_W below {figure(proof.lower_bound)}."
        )
    elif outcome.method == "best":
        line = "The best partition that the search found; --method exact can prove it."
    else:
        line = f"Converged after {steps}." if result.converged else f"Not converged after {steps}."
    return Part([line], fields)


def _choice_of_k(scores: Sequence[Score], suggested: int) -> Part:
    rows = [["k", "J_W", "J_M/J", "Calinski-Harabasz", "silhouette", ""]]
    for score in scores:
        share, indices = score.inertia.explained, (score.calinski_harabasz, score.silhouette)
        rows.append(
            [
                str(score.k),
                figure(score.inertia.within),
                "-" if share is None else percent(share),
                *("-" if index is None else figure(index) for index in indices),
                "suggested" if score.k == suggested else "",
            ]
        )
    lines = aligned(rows)
    if scores[0].sampled:
        lines.append(f"The silhouette uses a sample of {scores[0].sampled:,} points.")
    entries = [
        {
            "k": score.k,
            "J_W": score.inertia.within,
            "explained": score.inertia.explained,
            "calinski_harabasz": score.calinski_harabasz,
            "silhouette": score.silhouette,
        }
        for score in scores
    ]
    fields = {"suggested_k": suggested, "scores": entries, "silhouette_sample": scores[0].sampled}
    return Part(lines, dict(fields))
