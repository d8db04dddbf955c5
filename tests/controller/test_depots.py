"""Weights, fixed centres and maps, in the window."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from tests.driver import Button
from tests.exact import SIX_POINTS
from voronoi_gui import core


def test_placing_depots_by_population_with_one_fixed(launch, tmp_path):
    user = launch()
    user.sample("Polish cities")
    user.click_cell(user.control("Classes"), 2, 3)
    user.type("54.35, 18.65\n")
    user.canvas.setFocus()
    port = user.snapshot.centres[2].copy()
    user.context_menu(*port, "Fix Centre 3")
    for keys in ("End", "]", "R", "B", "["):
        user.keys(keys)
        assert (user.state.fixed, user.snapshot.centres[2].tolist()) == ((2,), port.tolist())
    user.keys("O")
    assert "fixed centres" in user.messages()[0]
    user.menu("export_cells", tmp_path / "cells")
    features = json.loads((tmp_path / "cells.geojson").read_text())["features"]
    assert features[6]["geometry"]["coordinates"] == [18.65, 54.35]
    people = user.state.sheet.values(3).sum()
    assert sum(each["properties"]["weight"] for each in features[:4]) == people
    before = user.figures, user.labels, user.state.fixed
    user.menu("save_workspace", tmp_path / "a.voronoi")
    user.open(tmp_path / "a.voronoi")
    assert (user.figures, user.labels, user.state.fixed) == before


def test_a_map_can_be_taken_as_plain_numbers_and_back(launch):
    user = launch()
    user.sample("Polish cities")
    figures = user.figures
    assert not user.window.commands["standardize"].isEnabled()
    user.keys("Ctrl+7")
    user.push("Take as Plain Numbers")
    sheet = user.state.sheet
    degrees = np.column_stack([sheet.values(2), sheet.values(1)])
    flat = core.inertia(degrees, user.labels, weights=sheet.values(3))
    assert user.snapshot.inertia.total == pytest.approx(flat.total)
    user.control("Map").click()
    user.wait()
    assert user.figures == figures


def test_whole_weights_are_repeated_rows_through_edits(launch):
    weights, start = [3, 1, 2, 1, 1, 4], [[1, 1], [2, 2]]
    weighted = launch(SIX_POINTS, start, weights=weights)
    weighted.keys("K")
    weighted.click(4.5, 1)
    weighted.keys("End")
    repeated = np.repeat(weighted.points, [*weights, 2], axis=0)
    assert weighted.snapshot.inertia.within == pytest.approx(
        core.lloyd(repeated, start).inertia.within
    )
    assert weighted.control("Classes").model().index(0, 6).data() == "4"


def test_a_crash_loses_no_weight_fixed_centre_or_name(launch, qtbot, tmp_path):
    first = launch()
    first.open(Path(__file__).parents[1] / "cases/depots-v2.voronoi")
    first.canvas.setFocus()
    first.keys("]")
    drafts = tmp_path / "home/voronoi-gui/recovery"
    qtbot.waitUntil(lambda: any(drafts.glob("*.draft/*")))
    first.wait()
    shutil.copytree(next(drafts.glob("*.draft")), drafts / "0-crashed.draft")
    user = launch()
    user.dialogs.answers = [Button.Open]
    user.window.recovery.offer()
    user.wait()
    assert (user.figures, user.class_names_by_row()) == (first.figures, first.class_names_by_row())
    assert (user.state.k, user.state.fixed, user.state.weight_column) == (5, (2,), 3)


def test_other_panels_do_not_drop_a_fixed_centre_unasked(six):
    six.context_menu(1, 1, "Fix Centre 1")
    six.push("All Partitions panel")
    assert "Free the fixed ones" in six.text("Number of partitions")
    six.push("Choose k panel")
    assert "every centre free" in six.text("Samples")
    six.control("J_W").picked.emit(3)
    six.wait()
    assert (six.state.k, six.state.fixed, six.snapshot.centres[0].tolist()) == (3, (0,), [1, 1])
    best = core.find_best(SIX_POINTS, 3, fixed=[[1, 1]])
    assert six.snapshot.partition.objective == pytest.approx(best.objective)
