"""A snapshot in words."""

import numpy as np

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.plane import PrincipalPlane
from voronoi_gui.model.assignment import NO_CLASS
from voronoi_gui.model.evaluation import RuleSnapshot, Snapshot, VoronoiSnapshot
from voronoi_gui.model.evaluation.outlines import BULK, trimmed_classes
from voronoi_gui.model.preparation.units import Units
from voronoi_gui.model.reports.tables import ClassRow
from voronoi_gui.model.state import Given, Learnt, State
from voronoi_gui.text.discrimination import rule_title
from voronoi_gui.text.numbers import figure, listed, percent, position
from voronoi_gui.translation import tr, tr_plural


def status(snapshot: Snapshot) -> str:
    """What has just happened, or what to do next."""
    if not snapshot.n:
        return tr("Click the canvas to add points, or open a file.")
    if not snapshot.state.k:
        return tr("There are no centres yet. Raise k, or add one with the centre tool.")
    sentences = [_progress(snapshot)]
    if empty := [snapshot.class_names[label] for label in np.flatnonzero(~snapshot.filled)]:
        names = listed(empty[:5], len(empty))
        sentences.append(
            tr_plural(
                "Class {names} is empty.", "Classes {names} are empty.", len(empty), names=names
            )
        )
    if snapshot.unclassified:
        sentences.append(
            tr_plural(
                "Left out, with no class: {n} point.",
                "Left out, with no class: {n} points.",
                snapshot.unclassified,
            )
        )
    return " ".join(sentences)


def kind(snapshot: Snapshot) -> tuple[str, str]:
    """Which kind of partition is on screen, and why it is drawn as it is."""
    state, p = snapshot.state, len(snapshot.state.columns)
    why_hulls = tr_plural(
        "Hulls, not cells: distances use {n} column, so flat cells would mislead.",
        "Hulls, not cells: distances use {n} columns, so flat cells would mislead.",
        p,
    )
    if trimmed_classes(snapshot.counts, p).any():
        why_hulls = tr_plural(
            "Outlines hold the central {share:.0%} of each class. Distances use {n} column.",
            "Outlines hold the central {share:.0%} of each class. Distances use {n} columns.",
            p,
            share=BULK,
        )
    match state.kind:
        case Learnt(rule):
            hint = tr("Crosses mark errors. Click to classify a new point.")
            return tr("Discrimination: {rule}", rule=rule_title(rule)), why_hulls if p > 2 else hint
        case Given(classes):
            title = tr("Cut of Ward's hierarchy") if state.cut else tr("Classes by hand")
            if classes.column is not None and not len(classes.edited_rows):
                title = tr("Classes from {column}", column=state.sheet.names[classes.column])
            return title, tr("Hulls, not cells: these classes do not come from centres.")
    if not state.k:
        return tr("No partition"), ""
    if state.map is not None:
        through = tr("Distances are in km, straight through the globe.")
        return tr("Voronoi partition"), through if state.map.dimensions > 2 else tr(
            "Distances are in km."
        )
    return tr("Voronoi partition"), why_hulls if p > 2 else ""


def axis_titles(state: State) -> list[str]:
    if state.map is not None:
        return [state.sheet.names[column] for column in state.shown_columns]
    if isinstance(state.plane, PrincipalPlane):
        return [
            tr("Principal axis {number} ({share} of J)", number=number, share=percent(share))
            for number, share in enumerate(state.plane.shares, 1)
        ]
    titles = [
        state.sheet.names[column]
        if state.scaling.shift(column) is None
        else tr("{name} (logarithmic scale)", name=state.sheet.names[column])
        for column in state.shown_columns
    ]
    return [*titles, ""][:2]


def point_tip(snapshot: Snapshot, row: int) -> str:
    state, label = snapshot.state, snapshot.class_of(row)
    sheet, title = state.sheet, state.row_name(row)
    if state.label_column is None:
        title = tr("Row {number:,}", number=sheet.position_of(row) + 1)
    if label != NO_CLASS:
        title = tr("{row} · class {name}", row=title, name=snapshot.class_names[label])
    return "\n".join([title, *_values(state, row)])


def bare_tip(state: State, row: int) -> str:
    """It gives no class away."""
    return "\n".join([state.row_name(row), *_values(state, row)])


def _values(state: State, row: int) -> list[str]:
    sheet = state.sheet
    columns = dict.fromkeys([*state.columns[:8], *state.source.read_columns[len(state.columns) :]])
    return [f"{sheet.names[column]} = {sheet.shown_text(row, column)}" for column in columns]


def centre_tip(snapshot: Snapshot, index: int) -> str:
    row = ClassRow.of(snapshot, index)
    return tr_plural(
        "Centre {name} at {place}\n{n} point, inertia {inertia}",
        "Centre {name} at {place}\n{n} points, inertia {inertia}",
        row.count,
        name=row.name,
        place=position((row.centre or [])[:8], row.resolutions),
        inertia=figure(row.inertia),
    )


def place(units: Units, point: Floats, resolutions: Floats, axes: slice = slice(8)) -> str:
    """A point's first few coordinates, in the user's units."""
    return position(units.to_user(point)[axes], units.resolutions_at(point, resolutions))


def query_verdict(snapshot: RuleSnapshot, point: Floats) -> str:
    return tr(
        "The new point {place} is in class {name}.",
        place=place(snapshot.state.units, point[0], snapshot.space.resolutions),
        name=snapshot.class_names[snapshot.discrimination.rule.predict(point)[0]],
    )


def _progress(snapshot: Snapshot) -> str:
    if isinstance(snapshot, RuleSnapshot):
        found = snapshot.discrimination
        return tr_plural(
            "The rule gets {errors:,} of {n} point wrong.",
            "The rule gets {errors:,} of {n} points wrong.",
            len(found.predicted),
            errors=found.errors,
        )
    if not isinstance(snapshot, VoronoiSnapshot):
        return tr("Step puts a centre at the centroid of each class.")
    run = snapshot.run
    if run.halfway:
        return tr(
            "Step {number}: the centres have moved. Which points will change class?",
            number=run.position,
        )
    if not snapshot.can_step and run.position:
        return tr_plural(
            "Converged after {n} step: no point changes class.",
            "Converged after {n} steps: no point changes class.",
            run.position,
        )
    if not snapshot.can_step:
        return tr("Converged: every centre is on its centroid, so a step would change nothing.")
    if run.position:
        return tr_plural(
            "Step {number}: {n} point changed class.",
            "Step {number}: {n} points changed class.",
            run.stage.changed,
            number=run.position,
        )
    if run.supplants:
        return tr("The edit has restarted the run. Press Step (Space) to go on from here.")
    return tr("Press Step (Space) to move each centre to its centroid.")
