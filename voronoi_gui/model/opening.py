"""The first snapshot of new data."""

from dataclasses import replace

from voronoi_gui.core.checks import InputError, as_points, check_k
from voronoi_gui.core.progress import Progress
from voronoi_gui.files import Sheet, Table
from voronoi_gui.files.formats.textbook import BookPoints
from voronoi_gui.files.reading import table_of_points
from voronoi_gui.model.document import Settings
from voronoi_gui.model.edits.centre_edits import place_centres
from voronoi_gui.model.edits.column_edits import mapped, scaled_by_default
from voronoi_gui.model.evaluation import Snapshot, evaluate
from voronoi_gui.model.evaluation.space import Space
from voronoi_gui.model.identities import Identities
from voronoi_gui.model.preparation.scaling import Scaling
from voronoi_gui.model.saved_classes import with_saved_classes
from voronoi_gui.model.scripting import data_state
from voronoi_gui.model.state import State
from voronoi_gui.translation import tr


def blank_state() -> State:
    return data_state(())


def first_snapshot(state: State, progress: Progress | None = None, drawn: bool = True) -> Snapshot:
    """With the scale decided, if that was left open."""
    space = Space.of(state, None, progress, drawn)
    if space.cloud.n:
        state = scaled_by_default(state, space.cloud.whole.deviations[0])
    return evaluate(state, space, progress, drawn)


def open_table(table: Table, progress: Progress) -> Snapshot:
    """With its saved classes, or else ready to step from three k-means++ centres."""
    sheet = Sheet(table)
    usable = sheet.measurement_columns or tuple(
        column for column in sheet.numeric_columns if column not in sheet.result_columns
    )
    if not usable and not sheet.map_columns:
        raise InputError(tr("The table has no column of numbers."))
    state = State.fresh(sheet, tuple(sorted(sheet.map_columns or usable[:2])))
    state = mapped(replace(state, scaling=Scaling(automatic=True)), progress)
    if sheet.class_column is not None:
        try:
            saved = with_saved_classes(state, sheet.class_column, progress)
        except InputError:  # too many to show; with no classes of ours, a save keeps them
            saved = state
        if saved is not None:
            return first_snapshot(saved, progress)
    snapshot = first_snapshot(state, progress)
    if not snapshot.n:
        return snapshot
    return evaluate(place_centres(snapshot, Settings(), progress), snapshot.space)


def open_exercise(book: BookPoints, progress: Progress) -> Snapshot:
    """A book's points with all their coordinates as they are, at its starting centres if any."""
    sheet, centres = Sheet(table_of_points(book)), book.centres
    snapshot = evaluate(State.fresh(sheet, tuple(sheet.numeric_columns)), None, progress)
    if not centres:
        return evaluate(place_centres(snapshot, Settings(), progress), snapshot.space)
    check_k(len(centres))
    start = snapshot.state.with_centres(as_points(centres, "centres"), Identities())
    return evaluate(start, snapshot.space)
