import json
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from tests import exact
from voronoi_gui import core

CASES = json.loads((Path(__file__).parents[1] / "cases/steps.json").read_text())


def floats(rows):
    return np.array([[float(Fraction(value)) for value in row] for row in rows])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_worked_cases(case):
    states = case["states"]
    start = floats(states[0]["centres"])
    for steps, state in enumerate(states):
        result = core.lloyd(case["points"], start, max_steps=steps)
        assert result.labels.tolist() == state["labels"]
        assert result.centres == pytest.approx(floats(state["centres"]), rel=1e-15, abs=1e-15)
        assert result.inertia.within == pytest.approx(float(Fraction(state["J_W"])), rel=1e-13)
        assert result.inertia.between == pytest.approx(float(Fraction(state["J_M"])), rel=1e-13)
        assert (result.steps, result.converged) == (steps, steps == len(states) - 1)
    assert core.lloyd(case["points"], start).steps == len(states) - 1


@pytest.mark.parametrize(
    ("unit", "origin"), [("1", "0"), ("0.1", "0"), ("0.01", "19.5"), ("0.1", "1700000000")]
)
def test_whole_runs_agree_with_exact_fractions(unit, origin):
    random = np.random.default_rng(2)
    for _ in range(400):
        n, p, k = random.integers(1, 14), random.integers(1, 4), random.integers(1, 6)
        whole = random.integers(-6, 7, (n, p)).tolist()
        points = [[Fraction(origin) + value * Fraction(unit) for value in row] for row in whole]
        start = [points[i] for i in random.integers(0, n, k)]
        for steps, (_, labels) in enumerate(exact.run(points, start)):
            assert core.lloyd(floats(points), floats(start), steps).labels.tolist() == labels
        assert core.lloyd(floats(points), floats(start)).steps == steps


@pytest.mark.parametrize("seed", range(20))
def test_theorem_2_a_step_never_raises_within_inertia(seed):
    random = np.random.default_rng(seed)
    points = random.standard_t(3, (200, 1 + seed % 4))
    result = core.lloyd(points, points[:6], 0)
    while not result.converged:
        following = core.lloyd(points, result.centres, 1)
        assert following.inertia.within <= result.inertia.within * (1 + 1e-14)
        result = following


def test_standardising_keeps_the_users_units_and_ignores_a_constant_column():
    random = np.random.default_rng(0)
    points = random.normal(size=(300, 3)) * [1, 1000, 0] + [5, 0, 0.1]
    z = (points[:, :2] - points[:, :2].mean(axis=0)) / points[:, :2].std(axis=0)
    result = core.lloyd(points, points[:4], standardize=True)
    assert result.labels.tolist() == core.lloyd(z, z[:4]).labels.tolist()
    assert result.inertia.total == pytest.approx(2)
    assert result.centres[0] == pytest.approx(points[result.labels == 0].mean(axis=0))


def test_a_run_ends_on_data_that_is_all_rounding():
    random = np.random.default_rng(0)
    for _ in range(200):
        points = 1e16 + 2.0 * random.integers(0, 12, (30, 2))
        assert core.lloyd(points, points[:4]).converged


def test_inputs_are_left_alone_and_results_are_read_only():
    points, centres = np.array(exact.SIX_POINTS, dtype=float), np.array([[1.0, 1], [2, 2]])
    result = core.lloyd(points, centres, 0)
    centres[0] = 9
    assert points.tolist() == exact.SIX_POINTS
    assert result.centres.tolist() == [[1, 1], [2, 2]]
    assert not result.centres.flags.writeable
    assert not result.labels.flags.writeable


@pytest.mark.parametrize(
    ("points", "centres", "message"),
    [
        ([[1, np.nan]], [[0, 0]], "missing or infinite"),
        ([[1, 1e200]], [[0, 0]], "limit"),
        ([[0, 1e-200]], [[0, 0]], "too small"),
        ([[[1, 2]]], [[0]], "shape"),
        ([["a", "b"]], [[0, 0]], "real numbers"),
        ([[1, 2], [3]], [[0, 0]], "real numbers"),
        ([[1, 2]], [[0, 0, 0]], "columns"),
        ([[1, 2]], np.empty((0, 2)), "k must"),
        (np.empty((0, 2)), [[0, 0]], "no points"),
    ],
)
def test_bad_input_is_named(points, centres, message):
    with pytest.raises(ValueError, match=message):
        core.lloyd(points, centres)
