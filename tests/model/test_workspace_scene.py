import copy
import random
from pathlib import Path

import numpy as np
import pytest

from voronoi_gui.core.checks import InputError
from voronoi_gui.files import Workspace, read_workspace, write_workspace
from voronoi_gui.model.evaluation import evaluate
from voronoi_gui.model.workspace import from_workspace, to_workspace

VERSION_1 = Path(__file__).parents[1] / "cases/lecture-v1.voronoi"


def check_the_lecture(state, settings, view):
    """Never change this: it is what a released version stored."""
    sheet = state.sheet
    assert sheet.names == ("id", "długość", "y", "z", "kind")
    assert [sheet.text(sheet.row_at(0), column) for column in range(5)] == [
        "00501",
        "1,0",
        "1",
        "0",
        "a",
    ]
    assert (sheet.n_rows, state.columns, state.standardized) == (8, (1, 2, 3), True)
    assert (state.run.position, state.run.last) == (1, 1)
    assert [pin.name for pin in state.pins] == ["P", "Q"]
    assert (state.reference.names, state.rule, state.queries.shape) == (
        ("a", "b"),
        "linear",
        (1, 3),
    )
    snapshot = evaluate(state)
    assert (snapshot.n, snapshot.skipped, snapshot.counts.tolist()) == (7, 1, [3, 4])
    assert snapshot.inertia.total == pytest.approx(3)
    assert state.plane.shares.sum() < 1
    assert (view.box, view.panel, settings.seed) == ((-3, -2, 3, 2), "compare", 7)
    assert state.clustering.assignment.names == ("1", "2")


def test_a_version_1_workspace_opens_whole_and_survives_another_save(tmp_path):
    state, settings, view = from_workspace(read_workspace(VERSION_1))
    check_the_lecture(state, settings, view)
    write_workspace(tmp_path / "again.voronoi", to_workspace(state, settings, view))
    check_the_lecture(*from_workspace(read_workspace(tmp_path / "again.voronoi")))


def places(node):
    keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    for key in keys:
        yield node, key
        yield from places(node[key])


@pytest.mark.parametrize("migrated", [False, True])
def test_a_mangled_scene_gives_a_result_or_a_clear_message(tmp_path, migrated):
    write_workspace(
        tmp_path / "a.voronoi", to_workspace(*from_workspace(read_workspace(VERSION_1)))
    )
    whole = read_workspace(tmp_path / "a.voronoi" if migrated else VERSION_1)
    chance, refused = random.Random(0), 0
    values = [
        None,
        -1,
        0,
        2,
        10**30,
        1.5,
        float("nan"),
        "",
        "a0",
        "a3",
        "linear",
        [],
        [0],
        {},
        True,
    ]
    arrays = [
        np.zeros(()),
        np.zeros(0),
        np.full((2, 3), np.nan),
        np.array([9]),
        np.zeros((1, 2, 2)),
    ]
    for _ in range(1500):
        scene, stored = copy.deepcopy(whole.scene), dict(whole.arrays)
        node, key = chance.choice(list(places(scene)))
        if chance.random() < 0.2:
            stored[chance.choice(sorted(stored))] = chance.choice(arrays)
        elif chance.random() < 0.2:
            del node[key]
        else:
            node[key] = chance.choice(values)
        try:
            state = from_workspace(Workspace(whole.sheet, scene, stored, whole.version))[0]
            assert evaluate(state).n <= 8
        except InputError:
            refused += 1
    assert 500 < refused < 1500
