"""A snapshot in words."""

import numpy as np

from voronoi_gui.core.arrays import Floats
from voronoi_gui.core.plane import PrincipalPlane
from voronoi_gui.model.assignment import NO_CLASS
from voronoi_gui.model.snapshot import Snapshot
from voronoi_gui.model.state import State
from voronoi_gui.text.discrimination import rule_title
from voronoi_gui.text.numbers import counted, figure, listed, percent, position


def status(snapshot: Snapshot) -> str:
    """What has just happened, or what to do next."""
    if not snapshot.n:
        return "Click the canvas to add points, or open a file."
    if not snapshot.state.k:
        return "There are no centres yet. Raise k, or add one with the centre tool."
    sentences = [_progress(snapshot)]
    empty = (np.flatnonzero(~snapshot.filled) + 1).tolist()
    if len(empty) == 1:
        sentences.append(f"Class {empty[0]} is empty.")
    elif empty:
        sentences.append(f"Classes {listed(empty[:5], len(empty))} are empty.")
    if snapshot.unclassified:
        sentences.append(f"Left out, with no class: {counted(snapshot.unclassified, 'point')}.")
    return " ".join(sentences)


def kind(snapshot: Snapshot) -> tuple[str, str]:
    """Which kind of partition is on screen, and why it is drawn as it is."""
    state, p = snapshot.state, len(snapshot.state.columns)
    why_hulls = f"Hulls, not cells: distances use {p} columns, so flat cells would mislead."
    if state.rule:
        drawn = why_hulls if p > 2 else "Crosses mark errors. Click to classify a new point."
        return f"Discrimination: {rule_title(state.rule).lower()}", drawn
    if state.manual is not None:
        column = state.manual.column
        by_hand = column is None or len(state.manual.edited_rows)
        title = "by hand" if column is None or by_hand else f"from {state.sheet.names[column]}"
        return f"Classes {title}", "Hulls, not cells: these classes do not come from centres."
    if not state.k:
        return "No partition", ""
    return "Voronoi partition", why_hulls if p > 2 else ""


def axis_titles(state: State) -> list[str]:
    if isinstance(state.plane, PrincipalPlane):
        shares = enumerate(state.plane.shares, 1)
        return [f"Principal axis {axis} ({percent(share)} of J)" for axis, share in shares]
    return [*(state.column_names[axis] for axis in state.plane.axes), ""][:2]


def point_tip(snapshot: Snapshot, row: int) -> str:
    sheet, columns = snapshot.state.sheet, snapshot.state.columns
    label = snapshot.class_of(row)
    title = f"Row {sheet.position_of(row) + 1:,}"
    if label != NO_CLASS:
        title += f" · class {snapshot.class_names[label]}"
    values = [f"{sheet.names[column]} = {sheet.text(row, column)}" for column in columns[:8]]
    return "\n".join([title, *values])


def centre_tip(snapshot: Snapshot, index: int) -> str:
    place = position(snapshot.centres[index, :8], snapshot.space.resolutions)
    size, inertia = counted(snapshot.counts[index], "point"), figure(snapshot.class_inertias[index])
    return f"Centre {index + 1} at {place}\n{size}, inertia {inertia}"


def query_verdict(snapshot: Snapshot, point: Floats) -> str:
    if snapshot.discrimination is None:
        return ""
    name = snapshot.class_names[snapshot.discrimination.rule.predict(point)[0]]
    return f"The new point {position(point[0, :8], snapshot.space.resolutions)} is in class {name}."


def _progress(snapshot: Snapshot) -> str:
    run, found = snapshot.run, snapshot.discrimination
    if found is not None:
        return f"The rule gets {found.errors:,} of {counted(len(found.predicted), 'point')} wrong."
    if snapshot.partition is None:
        return "Step puts a centre at the centroid of each class."
    if snapshot.converged and run.position:
        return f"Converged after {counted(run.position, 'step')}: no point changes class."
    if snapshot.converged:
        return "Converged: every centre is on its centroid, so a step would change nothing."
    if run.position:
        return f"Step {run.position}: {counted(run.stage.changed, 'point')} changed class."
    return "Press Step (Space) to move each centre to its centroid."
