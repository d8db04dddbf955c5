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


def check_the_depots(state, _, view):
    """Never change this, nor the next: they are what a released version stored."""
    assert (state.columns, state.weight_column, state.label_column) == ((1, 2), 3, 0)
    assert (state.fixed, state.identities.own_names[2], state.run.position) == ((2,), "port", 6)
    assert ([pin.name for pin in state.pins], view.panel) == (["P"], "profiles")
    snapshot = evaluate(state)
    assert (state.row_name(1), snapshot.counts.tolist()) == ("Kraków", [21, 32, 10, 19])
    assert snapshot.centres[2] == pytest.approx([-30.536309, 308.443548])
    assert snapshot.inertia.within == pytest.approx(9977.609994)


def check_the_customers(state, *_):
    """Bo's score is a missing code and Di has no age; both are filled. Income is a logarithm."""
    snapshot = evaluate(state)
    filled = [[45, np.log(56000), 6], [39, np.log(88000), 9]]
    assert snapshot.space.cloud.points[[1, 3]] == pytest.approx(np.array(filled))
    assert snapshot.counts.tolist() == [1, 4, 3]
    inertia = snapshot.inertia
    assert (inertia.total, inertia.within) == pytest.approx((5.0308346, 0.8187387))


@pytest.mark.parametrize(
    ("name", "check"),
    [
        ("lecture-v1", check_the_lecture),
        ("depots-v2", check_the_depots),
        ("customers-v2", check_the_customers),
    ],
)
def test_a_released_workspace_opens_whole_and_survives_another_save(tmp_path, name, check):
    opened = from_workspace(read_workspace(VERSION_1.with_stem(name)))
    check(*opened)
    write_workspace(tmp_path / "again.voronoi", to_workspace(*opened))
    check(*from_workspace(read_workspace(tmp_path / "again.voronoi")))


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
