"""What the command prints. Each part says the same thing to people and, as JSON, to programs."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from voronoi_gui.cli.arguments import OVERRULED_BY
from voronoi_gui.cli.methods import Outcome
from voronoi_gui.core.analysis.choose_k import Score
from voronoi_gui.files import Classes, Judgement, SaveReport, Sheet
from voronoi_gui.model.assignment import classified
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.model.reports.judgements import judgements
from voronoi_gui.model.reports.sources import blame, changes_saved, columns_to_blame, remarks
from voronoi_gui.model.reports.tables import class_rows
from voronoi_gui.model.reports.verdicts import proof_verdict, sample_note
from voronoi_gui.text.numbers import coordinate, figure, line_list, listed, percent
from voronoi_gui.text.working import Line, as_latex, as_markdown
from voronoi_gui.translation import tr, tr_plural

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
    classes: Classes | None
    working: Sequence[Line] | None


def parts(outcome: Outcome) -> list[Part]:
    snapshot = outcome.snapshot
    choice = [_choice_of_k(outcome.scores, snapshot.state.k)] if outcome.scores else []
    return [source(snapshot), *choice, class_table(snapshot), inertias(snapshot), _verdict(outcome)]


def saved(report: SaveReport) -> Part:
    return Part(changes_saved(report), {"guarded_cells": report.guarded})


def working(lines: Sequence[Line], latex: bool) -> Part:
    text = as_latex(lines) if latex else as_markdown(lines)
    return Part(text.splitlines(), {"working": text})


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """The lines of a table with right-aligned columns."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.rjust, row, widths)).rstrip() for row in rows]


def source(snapshot: Snapshot) -> Part:
    state, cloud = snapshot.state, snapshot.space.cloud
    sheet, table, names = state.sheet, state.sheet.table, state.column_names
    used = cloud.rows if state.given is None else classified(cloud, state.given)[0]
    left_out = sheet.rows_other_than(used)
    skipped, culprits = sheet.line_numbers(left_out), columns_to_blame(state, left_out)
    notes = judgements(snapshot)
    about = {"columns": listed(names), "sheet": table.options.sheet}
    lines = [
        tr_plural(
            "{n} point in {columns} of the sheet {sheet!r}",
            "{n} points in {columns} of the sheet {sheet!r}",
            len(used),
            **about,
        )
        if table.options.sheet is not None
        else tr_plural("{n} point in {columns}", "{n} points in {columns}", len(used), **about)
    ]
    if unused := [name for c, name in enumerate(sheet.names) if c not in state.columns]:
        lines.append(tr("Not used: {columns}", columns=listed(unused[:10], len(unused))))
    if len(skipped):
        lines.append(
            tr_plural(
                "Skipped {n} row (missing, unreadable or totals): {lines}",
                "Skipped {n} rows (missing, unreadable or totals): {lines}",
                len(skipped),
                lines=line_list(skipped),
            )
        )
    if culprits:
        lines.append(f"{blame(culprits)} [--fill]")
    lines += filter(None, [remarks(table, 20), *map(_note, notes)])
    logged = [sheet.names[c] for c in state.columns if state.scaling.shift(c) is not None]
    if logged:
        lines.append(tr("Logarithms of {columns}", columns=listed(logged)))
    fields: dict[str, object] = {
        "n": len(used),
        "skipped": len(skipped),
        "skipped_lines": skipped.tolist(),
        "skipped_for": culprits,
        "remark_lines": table.remark_lines.tolist(),
        "sheet": table.options.sheet,
        "columns": names,
        "standardized": bool(state.standardized),
        "logarithms": logged,
        "notes": [
            asdict(note) | {"columns": [sheet.names[c] for c in note.columns]} for note in notes
        ],
    }
    return Part(lines, fields)


def _note(judgement: Judgement) -> str:
    option = OVERRULED_BY.get(judgement.overrule)
    return f"{judgement.what} {judgement.why}" + (f" [{option}]" if option else "")


def class_table(snapshot: Snapshot) -> Part:
    classes, state = class_rows(snapshot), snapshot.state
    centres = [row.centre or row.centroid or [] for row in classes]
    rows = [[tr("class"), "n_j", "p_j", "J_j", *state.column_names]]
    for row, centre in zip(classes, centres, strict=True):
        sizes = [f"{row.count:,}", f"{row.share:.3f}", figure(row.inertia)]
        resolutions = (resolution / 200 for resolution in row.resolutions)
        rows.append([row.name, *sizes, *map(coordinate, centre, resolutions)])
    lines = aligned(rows)
    if state.sheet.n_rows <= _MEMBERS_LISTED:
        points = snapshot.space.cloud.rows
        labels = snapshot.as_assignment().labels_of(points)
        members = [map(state.row_name, points[labels == j].tolist()) for j in range(state.k)]
        gap = " " if state.label_column is None else ", "
        notes = [tr("rows"), *(gap.join(each) or tr("none") for each in members)]
        lines = [f"{line}  {note}" for line, note in zip(lines, notes, strict=True)]
    fields: dict[str, object] = {
        "k": state.k,
        "centres": centres,
        "sizes": [row.count for row in classes],
        "J_j": [row.inertia for row in classes],
    }
    return Part(lines, fields)


def inertias(snapshot: Snapshot) -> Part:
    inertia = snapshot.inertia
    assert inertia is not None
    between = tr("between classes")
    if inertia.explained is not None:
        between = tr("between classes, {share} of J", share=percent(inertia.explained))
    total = tr("total, standardised") if snapshot.state.standardized else tr("total")
    values = {
        "J": (inertia.total, total),
        "J_W": (inertia.within, tr("within classes")),
        "J_M": (inertia.between, between),
        "sse": (int(snapshot.counts.sum()) * inertia.within, tr("n times J_W")),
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
    if proof is not None:
        fields |= {"lower_bound": proof.lower_bound, "gap": proof.gap, "tolerance": proof.tolerance}
        line = proof_verdict(proof)
    elif outcome.method == "best":
        line = tr("The best partition that the search found; --method exact can prove it.")
    elif result.converged:
        line = tr_plural("Converged after {n} step.", "Converged after {n} steps.", result.steps)
    else:
        line = tr_plural(
            "Not converged after {n} step.", "Not converged after {n} steps.", result.steps
        )
    return Part([line], fields)


def _choice_of_k(scores: Sequence[Score], suggested: int) -> Part:
    rows = [["k", "J_W", "J_M/J", "Calinski-Harabasz", tr("silhouette"), ""]]
    for score in scores:
        share, indices = score.inertia.explained, (score.calinski_harabasz, score.silhouette)
        rows.append(
            [
                str(score.k),
                figure(score.inertia.within),
                "-" if share is None else percent(share),
                *("-" if index is None else figure(index) for index in indices),
                tr("suggested") if score.k == suggested else "",
            ]
        )
    lines = aligned(rows)
    if scores[0].sampled:
        lines.append(sample_note(scores[0].sampled))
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
