"""The table as it was read, its classes, their inertias, and how the method ended."""

from dataclasses import asdict

from voronoi_gui.cli.methods import Outcome
from voronoi_gui.cli.printing.parts import Part, aligned
from voronoi_gui.model.describing.provenance import Provenance
from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.model.reports.reaches import class_reaches
from voronoi_gui.model.reports.tables import class_rows
from voronoi_gui.model.reports.verdicts import proof_verdict
from voronoi_gui.text.numbers import amount, coordinate, figure, percent, whole
from voronoi_gui.translation import localised, tr, tr_plural

_MEMBERS_LISTED = 30  # up to this many points, each class shows its rows
_OVERRULED_BY = {
    "columns": "--columns",
    "header": "--header, --no-header",
    "missing": "--missing none",
    "gaps": "--fill",
    "fill": "--fill, --columns",
    "standardize": "--no-standardize",
    "flat": "--flat",
    "separator": "--separator",
    "decimal": "--decimal",
}


def source(snapshot: Snapshot) -> Part:
    state, found = snapshot.state, Provenance.of(snapshot)
    table = state.sheet.table
    lines = [
        f"{note} [{_OVERRULED_BY[setting]}]" if setting in _OVERRULED_BY else note
        for note, setting in found.notes
    ]
    fields: dict[str, object] = {
        "n": found.n,
        "skipped": len(found.skipped_lines),
        "skipped_lines": found.skipped_lines.tolist(),
        "skipped_for": found.skipped_for,
        "remark_lines": table.remark_lines.tolist(),
        "sheet": table.options.sheet,
        "columns": state.column_names,
        "standardized": bool(state.standardized),
        "map": state.map is not None,
        "weights": None if state.weight_column is None else table.names[state.weight_column],
        "logarithms": found.logarithms,
        "notes": [
            asdict(note) | {"columns": [table.names[c] for c in note.columns]}
            for note in found.judgements
        ],
    }
    return Part(lines, fields)


def class_table(snapshot: Snapshot) -> Part:
    classes, state = class_rows(snapshot), snapshot.state
    weighted, reaches = snapshot.space.cloud.weighted, class_reaches(snapshot)
    centres = [row.centre or row.centroid or [] for row in classes]
    rows = [[tr("class"), "n_j", *[tr("weight")] * weighted, "p_j", "J_j", *state.column_names]]
    rows[0] += [tr("mean km"), tr("max km")] * bool(reaches)
    for label, (row, centre) in enumerate(zip(classes, centres, strict=True)):
        sizes = [whole(row.count), *[amount(row.mass)] * weighted]
        sizes += [localised(f"{row.share:.3f}"), figure(row.inertia)]
        resolutions = (resolution / 200 for resolution in row.resolutions)
        rows.append([row.name, *sizes, *map(coordinate, centre, resolutions, strict=False)])
        rows[-1] += ["–" if km is None else amount(km) for km in reaches[label]] if reaches else []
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
    if weighted:
        fields["total_weights"] = [row.mass for row in classes]
    if reaches:
        fields["mean_km"] = [reach.mean for reach in reaches]
        fields["greatest_km"] = [reach.greatest for reach in reaches]
    return Part(lines, fields)


def inertias(snapshot: Snapshot) -> Part:
    inertia = snapshot.inertia
    assert inertia is not None
    assert snapshot.classes is not None
    between = tr("between classes")
    if inertia.explained is not None:
        between = tr("between classes, {share} of J", share=percent(inertia.explained))
    total = tr("total, standardised") if snapshot.state.standardized else tr("total")
    if snapshot.state.units.caption:
        total = tr("total, in {unit}", unit=snapshot.state.units.caption)
    summed = tr("total weight times J_W") if snapshot.space.cloud.weighted else tr("n times J_W")
    values = {
        "J": (inertia.total, total),
        "J_W": (inertia.within, tr("within classes")),
        "J_M": (inertia.between, between),
        "sse": (float(snapshot.classes.masses.sum()) * inertia.within, summed),
    }
    figures = aligned([[figure(value)] for value, _ in values.values()])
    lines = [
        f"{name:3}  {text}  {values[name][1]}" for name, text in zip(values, figures, strict=True)
    ]
    return Part(lines, {name: value for name, (value, _) in values.items()})


def ending(outcome: Outcome) -> Part:
    result, proof = outcome.result, outcome.proof
    if result is None:
        return _cut(outcome)
    fields: dict[str, object] = {
        "method": outcome.method,
        "steps": result.steps,
        "converged": result.converged,
        "proved_optimal": proof is not None and bool(proof.proved),
    }
    if proof is not None:
        fields |= {"lower_bound": proof.lower_bound, "gap": proof.gap, "tolerance": proof.tolerance}
        line = proof_verdict(proof)
    elif outcome.method == "best" and outcome.snapshot.state.fixed:
        line = tr("The best found.")
    elif outcome.method == "best":
        line = tr("The best partition that the search found; --method exact can prove it.")
    elif result.converged:
        line = tr_plural("Converged after {n} step.", "Converged after {n} steps.", result.steps)
    else:
        line = tr_plural(
            "Not converged after {n} step.", "Not converged after {n} steps.", result.steps
        )
    if not (fixed := len(outcome.snapshot.state.fixed)):
        return Part([line], fields)
    lowered = tr_plural(
        "With {n} fixed centre, what is lowered is J_W plus its off-centre term: {sum}.",
        "With {n} fixed centres, what is lowered is J_W plus their off-centre term: {sum}.",
        fixed,
        sum=figure(result.objective),
    )
    return Part([lowered, line], fields | {"fixed": fixed, "objective": result.objective})


def _cut(outcome: Outcome) -> Part:
    merges = outcome.snapshot.space.cloud.n - outcome.snapshot.state.k
    line = tr_plural(
        "Ward's hierarchy after {n} merge. Steps may lower J_W further.",
        "Ward's hierarchy after {n} merges. Steps may lower J_W further.",
        merges,
    )
    fields = {"method": outcome.method, "steps": 0, "converged": None, "proved_optimal": False}
    return Part([line], fields | {"merges": merges})
