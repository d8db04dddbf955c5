import threading

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.exact import SIX_POINTS
from voronoi_gui import core
from voronoi_gui.controller import session
from voronoi_gui.core.seeding import METHODS, starting_centres
from voronoi_gui.model.typed_numbers import typed_point

NOISE = np.random.default_rng(0).uniform(size=(400, 2))


def test_stepping_the_six_points(six):
    assert six.figures == ["2.58333", "1.33333", "1.25"]
    assert six.text("Off-centre term") == "2.16667"
    six.keys("Space")
    assert six.figures == ["2.58333", "0.958333", "1.625"]
    assert six.text("Status") == "Step 1: 1 point changed class."
    assert six.text("Change within classes") == "▼ 0.375"
    six.push("Step")
    assert six.text("Status").startswith("Converged after 2 steps")
    assert (six.text("Share between classes"), six.text("Off-centre term")) == ("62.9 %", "0")
    assert not six.window.commands["step"].isEnabled()
    six.push("Back")
    assert six.text("Step number") == "1 of 2"
    six.push("Reset")
    assert six.figures[1] == "1.33333"


@pytest.mark.parametrize("in_background", [False, True])
def test_five_quick_presses_are_five_steps(launch, monkeypatch, in_background):
    user = launch(NOISE, NOISE[:8])
    if in_background:
        monkeypatch.setattr(session, "BEARABLE_SECONDS", 0)
    user.keys(*["Space"] * 5, wait=False)
    user.wait()
    assert user.snapshot.centres.tolist() == core.lloyd(NOISE, NOISE[:8], 5).centres.tolist()


def test_undo_and_redo_do_not_wait_for_a_slow_snapshot(six, monkeypatch):
    six.keys("Space", "Space")
    monkeypatch.setattr(session, "BEARABLE_SECONDS", 0)
    undo, redo = six.window.commands["undo"], six.window.commands["redo"]
    undo.trigger()
    undo.trigger()
    assert (undo.isEnabled(), redo.isEnabled()) == (False, True)
    redo.trigger()
    redo.trigger()
    assert (undo.isEnabled(), redo.isEnabled()) == (True, False)
    six.wait()
    assert six.text("Step number") == "2 of 2"


def test_a_stopped_edit_is_not_made(six, monkeypatch):
    monkeypatch.setattr(session, "BEARABLE_SECONDS", 0)
    before, stopped = six.state, threading.Event()

    def change(now, _task):
        stopped.wait(60)
        return now.state.with_centres(now.centres + 1)

    six.window.session.compute("Shift", change)
    six.keys("Esc", wait=False)
    stopped.set()
    six.wait()
    assert six.state is before


def test_run_to_the_end_and_the_slider(launch):
    user, result = launch(NOISE, NOISE[:8]), core.lloyd(NOISE, NOISE[:8])
    user.keys("End")
    assert user.text("Step number") == f"{result.steps} of {result.steps}"
    assert user.labels == result.labels.tolist()
    QTest.keyClick(user.control("Position in the run"), Qt.Key.Key_Left)
    assert user.snapshot.run.position == result.steps - 1
    user.keys("Ctrl+Z", "Ctrl+Z")
    assert user.text("Step number") == "0 of 0"


def test_play_runs_to_the_end_and_stops(six, qtbot):
    six.choose("Speed", "10×")
    six.push("Play")
    qtbot.waitUntil(lambda: not six.snapshot.can_step)
    assert not six.window.commands["play"].isChecked()


@pytest.mark.parametrize("meddle", ["Ctrl+Z", "Ctrl+N", "]"])
def test_an_edit_during_play_pauses_it(launch, meddle):
    user = launch(NOISE, NOISE[:8])
    user.keys("P", meddle)
    assert not user.window.commands["play"].isChecked()


def test_changing_k_keeps_the_centres_that_remain_and_space_still_steps(six):
    k = six.control("Number of classes")
    k.setFocus()
    QTest.keyClick(k, Qt.Key.Key_Up)
    assert six.snapshot.centres[:2].tolist() == [[1, 1], [2, 2]]
    assert len(six.snapshot.centres) == 3
    six.keys("Space")
    assert six.snapshot.run.position == 1
    six.keys("Ctrl+Z", "Ctrl+Z")
    assert k.value() == 2


@pytest.mark.parametrize("method", METHODS)
def test_the_visible_seed_reproduces_the_start(launch, method):
    user = launch(NOISE, NOISE[:4])
    user.choose(
        "Starting centres", user.control("Starting centres").itemText(METHODS.index(method))
    )
    first = user.snapshot.centres.tolist()
    user.keys("R")
    assert (user.control("Seed").value(), user.snapshot.centres.tolist() != first) == (1, True)
    user.control("Seed").setValue(0)
    user.keys("R")
    assert user.snapshot.centres.tolist() == first


def test_a_centre_can_be_typed(six):
    six.click_cell(six.control("Classes"), 1, 3)
    six.type("15/4, 3\n")
    assert six.snapshot.centres.tolist() == [[1, 1], [3.75, 3]]
    six.type("north\n")
    assert "needs 2 numbers" in six.messages()[0]


@pytest.mark.parametrize("text", ["1.5, 2", "(1,5; 2)", "1.5 2", "3/2,2", "1,5, 2", " [1.5,2] "])
def test_ways_of_typing_a_centre(text):
    assert typed_point(text, 2).tolist() == [1.5, 2]


def test_an_empty_class_is_named_and_can_be_moved(launch):
    user = launch(SIX_POINTS, [[1, 1], [3, 3], [9, 9]])
    assert user.text("Status").endswith("Class 3 is empty.")
    user.push("Move Empty Centres")
    assert user.snapshot.centres[2].tolist() == [5, 2]


@pytest.mark.parametrize(
    ("points", "centres", "figures", "status"),
    [
        ([], None, ["–", "–", "–"], "Click the canvas"),
        ([], [[1, 1]], ["–", "–", "–"], "Click the canvas"),
        (SIX_POINTS, None, ["2.58333", "–", "–"], "no centres"),
        ([[2, 3]], [[0, 0]], ["0", "0", "0"], "Press Step"),
        ([[2, 3]] * 4, [[2, 3], [2, 3]], ["0", "0", "0"], "Class 2 is empty"),
        ([[0, 0], [2, 0]], [[0, 0], [2, 0], [5, 5], [6, 6]], ["1", "0", "1"], "3 and 4 are empty"),
        ([[0], [2], [10]], [[0], [9]], ["18.6667", "0.666667", "18"], "Press Step"),
    ],
)
def test_edge_cases_show_something_sensible(launch, points, centres, figures, status):
    user = launch(points, centres)
    assert user.figures == figures
    assert status in user.text("Status")
    assert user.picture().std() > 0


def test_a_number_counts_as_soon_as_it_is_typed(launch):
    user = launch(NOISE, NOISE[:2])

    def type_without_enter(box, text):
        box.setFocus()
        box.selectAll()
        user.type(text)

    type_without_enter(user.window.inertia_panel.k, "4")
    user.push("Find Best")
    assert user.state.k == 4
    for seed in (7, 42):
        type_without_enter(user.window.classes_panel.seed, str(seed))
        user.push("Place Centres")
        wanted = starting_centres(user.snapshot.space.cloud, 4, METHODS[0], seed)
        assert user.snapshot.centres.tolist() == wanted.tolist()


def test_a_search_that_waits_for_a_slow_edit_is_not_lost(six, monkeypatch):
    monkeypatch.setattr(session, "BEARABLE_SECONDS", 0)
    six.keys("]", "B", wait=False)
    six.wait()
    assert (six.state.k, six.window.session.document.undo_label) == (3, "Find Best")
