import numpy as np
import pytest

from tests.exact import SIX_POINTS
from voronoi_gui import core
from voronoi_gui.model.assignment import NO_CLASS, Assignment
from voronoi_gui.model.document import Document
from voronoi_gui.model.edits import centre_edits, class_edits, point_edits
from voronoi_gui.model.evaluation import evaluate
from voronoi_gui.model.identities import Identities
from voronoi_gui.model.scripting import data_state

START = data_state(SIX_POINTS, [[1, 1], [2, 2]])


def test_one_authors_edits_are_one_entry_and_a_new_edit_ends_redo():
    document, drag = Document(START), object()
    for x in (3.0, 4.0):
        document.apply("Move", centre_edits.move_centre(document.state, 0, np.array([x, 1])), drag)
    document.undo()
    assert (document.state, document.undo_label, document.redo_label) == (START, None, "Move")
    document.apply("Remove", centre_edits.remove_centre(START, 0))
    assert document.redo_label is None


def test_undoing_back_to_what_was_saved_is_not_modified():
    document = Document(START)
    document.apply("Add", point_edits.add_points(START, np.array([[0.0, 0]])))
    assert document.modified
    document.undo()
    assert not document.modified


def test_reusing_the_space_across_edits_and_undo_changes_no_figure():
    random = np.random.default_rng(0)
    points = random.normal(size=(60, 3))
    states, space = [data_state(points, points[:3])], None
    for _ in range(150):
        state = states[random.integers(max(0, len(states) - 3), len(states))]
        row, point = (
            state.sheet.rows_at([random.integers(state.sheet.n_rows)]),
            random.normal(size=(1, 3)),
        )
        edits = (
            point_edits.remove_rows(state, row),
            point_edits.move_point(state, row[0], np.zeros(3), point[0]),
            point_edits.add_points(state, point),
        )
        states.append(edits[random.integers(3)])
        snapshot = evaluate(states[-1], space)
        space, expected = snapshot.space, states[-1].sheet.points((0, 1, 2))[1]
        assert snapshot.inertia.within == pytest.approx(
            core.lloyd(expected, points[:3], 0).inertia.within
        )
        assert space.flat.points.tolist() == expected[:, :2].tolist()


def test_points_without_a_class_are_left_out():
    classes = Assignment.of(np.arange(6), np.array([0, 0, 1, 1, 1, 1]), Identities.numbered(2))
    snapshot = evaluate(
        class_edits.show_classes(START, classes.with_class(np.array([5]), NO_CLASS))
    )
    assert snapshot.unclassified == 1
    assert snapshot.inertia == core.inertia(SIX_POINTS[:5], [0, 0, 1, 1, 1])


def test_a_pin_on_changed_data_comes_back_as_its_classes():
    state = class_edits.pin(evaluate(START))
    moved = point_edits.move_point(state, 0, np.ones(2), np.array([9.0, 9]))
    restored = evaluate(class_edits.restore_pin(moved, state.pins[0]))
    assert restored.counts.tolist() == [1, 5]
