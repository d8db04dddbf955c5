from fractions import Fraction

import numpy as np
import pytest

from tests import exact
from tests.exact import SIX_POINTS
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.stepping import Partition, steps_from
from voronoi_gui.text.working import (
    Blackboard,
    WorkedTable,
    as_markdown,
    briefly_with_decimal,
    exact_figures,
    point_distances,
    with_decimal,
)


def start(points, centres, standardized=False):
    cloud = Cloud.of(points).with_standardized(standardized)
    return Partition(cloud, np.array(centres, dtype=float))


def worked(points, centres, standardized=False):
    before = start(points, centres, standardized)
    board = Blackboard(before.cloud)
    return board.step(before, before.stepped(), 1) + board.voronoi(before.stepped())


def tables(lines):
    return [line for line in lines if isinstance(line, WorkedTable)]


def test_the_six_points_are_worked_in_fractions():
    text = as_markdown(worked(SIX_POINTS, [[1, 1], [2, 2]]))
    assert "J_W = Σ p_j J_j = 1/3 · 1/2 + 2/3 · 19/16 = 23/24 ≈ 0.958333" in text
    assert "J_W + J_M = 23/24 + 13/8 = 31/12 = J" in text
    assert "n · J_W = 23/4 = 5.75" in text
    assert "= (3, 5/2) = g" in text
    assert "J_W(before) ≥ D ≥ J_W(after)\n- 4/3 ≥ 37/30 ≥ 23/24" in text
    assert "Point 2 goes from class 2 to class 1." in text


def test_a_tie_and_an_empty_class_are_explained():
    lines = worked([[0], [2], [3], [5], [4]], [[1], [4], [4], [50]])
    text, row = as_markdown(lines), tables(lines)[0].rows[2]
    assert "Point 3 is equally near to centres 2 and 3, so it joins class 2" in text
    assert "Class 4 is empty" in text
    assert [entry.text for entry in row.entries] == ["3", "4", "1", "1", "2209", "2 (tie)"]
    assert row.marked == {2, 3}


def test_standardised_working_stays_exact():
    assert "‖x − g‖² = 2\n" in as_markdown(worked(SIX_POINTS, [[1, 1], [2, 2]], True))
    assert "‖x − g‖² = 1\n" in as_markdown(worked([[1, 5], [2, 5], [4, 5]], [[1, 5]], True))


def test_other_data_is_in_decimals_and_large_data_in_summary():
    points = np.random.default_rng(0).normal(size=(3000, 2))
    small, large = worked(points[:8], points[:2]), worked(points, points[:2])
    assert "≈" not in as_markdown(small)
    assert (len(tables(small)), len(tables(large))) == (1, 0)
    assert "points change class." in as_markdown(large)


@pytest.mark.parametrize("seed", range(30))
def test_every_number_agrees_with_the_lecture_in_fractions(seed):
    rng = np.random.default_rng(seed)
    n, k = rng.integers(4, 51), rng.integers(1, 5)
    rows = (rng.integers(-9, 10, (n, rng.integers(1, 4))) / rng.choice([1, 10, 1000])).tolist()
    first, points = start(rows, rows[:k]), exact.on_paper(rows)
    run, cloud = [first, *steps_from(first)], first.cloud
    written = tables(Blackboard(cloud).run(run))[1:]
    for partition, table, (centres, labels) in zip(
        run, written, exact.run(points, points[:k]), strict=True
    ):
        figures = exact_figures(cloud, np.array(labels), k)
        assert (figures.total, figures.within, figures.between) == exact.inertias(points, labels)
        for j, members in exact.classes_of(points, labels).items():
            assert figures.centroids[j].tolist() == exact.centroid(members)
            assert figures.class_inertias[j] == exact.inertias(members, [0] * len(members))[0]
        for i, row in enumerate(table.rows):
            squares = [exact.distance(points[i], centre) for centre in centres]
            nearest = [j for j in range(k) if squares[j] == min(squares)]
            found = point_distances(cloud, i, partition.centres)
            assert (list(found.squares), list(found.nearest)) == (squares, nearest)
            assert [Fraction(entry.text) for entry in row.entries[1:-1]] == squares
            assert row.marked == {j + 1 for j in nearest}


def test_what_is_not_exact_is_not_given_as_a_fraction():
    six, clicked = Cloud.of(SIX_POINTS), Cloud.of([[0.123456789, 1], [2, 3]])
    assert exact_figures(clicked, np.array([0, 1]), 2) is None
    assert point_distances(clicked, 1, np.array([[2.0, 1.0]])).squares == (4.0,)
    dragged, typed = point_distances(six, 0, np.array([[np.pi, 1], [1.5, 1]])).squares
    assert (type(dragged), type(typed), typed) == (float, Fraction, Fraction(1, 4))
    far = Cloud.of([[1e14], [1e14], [1e14 + 1]])
    assert type(point_distances(far, 0, np.array([[1e14 + 1 / 3]])).squares[0]) is float


def test_points_without_a_class_are_left_out():
    figures = exact_figures(Cloud.of(SIX_POINTS), np.array([0, 0, -1, -1, 2, -1]), 3)
    assert (figures.counts.tolist(), figures.sum_of_squares) == ([2, 0, 1], 1)


def test_fractions_stand_beside_decimals():
    values = Fraction(23, 24), Fraction(13, 8), Fraction(2), 0.5
    assert list(map(with_decimal, values)) == ["23/24 ≈ 0.958333", "13/8 = 1.625", "2", "0.5"]
    assert briefly_with_decimal(Fraction(123456789, 987654323)) == "0.125"


def test_a_run_opens_with_the_points_and_states_j_once():
    first = start(SIX_POINTS, [[1, 1], [2, 2]])
    board = Blackboard(first.cloud, name_of=lambda row: "ab3456"[row], class_names=["oak", ""])
    text = as_markdown(board.run([first, *steps_from(first)]))
    assert text.index("(5, 2)") < text.index("c_1 = (1, 1), c_2 = (2, 2)") < text.index("Step 1")
    assert text.count("J = (1/n)") == 1
    assert "Point b goes from class 2 to class oak." in text
    assert "Class 2 = {3, 4, 5, 6}: g_2 = (15/4, 3)" in text
    assert "a step would change nothing" in text
    assert "has not converged" in as_markdown(board.run([first]))


def test_a_run_starts_from_given_labels():
    first, labels = start(SIX_POINTS, [[8 / 3, 7 / 3], [10 / 3, 8 / 3]]), np.array([0, 1] * 3)
    board = Blackboard(first.cloud)
    text = as_markdown(board.run([first, *steps_from(first)], labels))
    assert text.index("Class 1 = {1, 3, 5}") < text.index("Step 1") < text.index("c_1 = (8/3, 7/3)")
    assert "22/9 ≥ 11/6 ≥ 23/24" in text
    labels[0] = -1
    text = as_markdown(board.step(labels, start(SIX_POINTS, [[3.5, 3], [10 / 3, 8 / 3]]), 1))
    assert "Point 1 joins class 2." in text
    assert "Theorem 2 does not apply" in text


def test_a_half_step_moves_the_centres_and_gives_no_class_away():
    first = start(SIX_POINTS, [[1, 1], [2, 2]])
    lines = Blackboard(first.cloud).half_step(first, first.next_centres, 1)
    assert "c_1 = (1, 1), c_2 = (17/5, 14/5)" in as_markdown(lines)
    assert not tables(lines)


def test_many_centres_are_cut_into_bands_or_left_out():
    some = start(SIX_POINTS, [[j, 0] for j in range(20)])
    (table,) = tables(Blackboard(some.cloud).start(some))
    bands = list(table.bands(50))
    assert len(bands) > 2
    assert [entry for band in bands for entry in band.header[1:]] == list(table.header[1:])
    assert [band.rows[5].entries[i].text for band in bands for i in band.rows[5].marked] == ["4"]
    many = start(SIX_POINTS, [[j, 0] for j in range(1000)])
    assert len(tables(Blackboard(many.cloud).start(many))[0].header) == 2 + 5


def test_whole_weights_give_what_repeated_points_give():
    cloud = Cloud.of(SIX_POINTS, weights=[3, 1, 1, 1, 1, 1])
    first = Partition(cloud, np.array([[1.0, 1], [4, 3]]))
    labels = [0, 0, 0, 0, 1, 1, 1, 1]
    within = exact.inertias(exact.on_paper([[1, 1]] * 2 + SIX_POINTS), labels)[1]
    board = Blackboard(cloud)
    assert exact_figures(cloud, np.array(labels[2:]), 2).within == within
    for lines in (board.run([first, first.stepped()]), board.classes(np.array(labels[2:]), 2)):
        assert f"1/2 · 3/8 + 1/2 · 19/16 = {within}" in as_markdown(lines)
    assert "J_1 = (3 · 1/8 + 1 · 9/8) · 1/4 = 3/8" in as_markdown(board.voronoi(first))
    assert f"(Σ w) · J_W = {8 * within}" in as_markdown(board.voronoi(first))


@pytest.mark.parametrize("standardized", [False, True])
def test_decimal_weights_are_exact_and_agree_with_the_core(standardized):
    weights = [0.5, 0, 1.25, 70, 2, 0.1]
    cloud = Cloud.of(SIX_POINTS, weights=weights).with_standardized(standardized)
    first = Partition(cloud, np.array([[1.0, 1], [4, 3]]))
    figures = exact_figures(cloud, cloud.labels(first.centres), 2)
    assert figures.within + figures.between == figures.total
    assert figures.masses.sum() == Fraction("73.85")
    assert float(figures.within) == pytest.approx(first.inertia.within, rel=1e-12)
    assert "." not in as_markdown(Blackboard(cloud).start(first.stepped()))


def test_a_fixed_centre_stays():
    first = Partition(Cloud.of(SIX_POINTS), np.array([[1.0, 1], [4, 3]]), np.array([True, False]))
    text = as_markdown(Blackboard(first.cloud).step(first, first.stepped(), 1))
    assert "c_1 = (1, 1), c_2 = (15/4, 3)" in text
    assert "never rises: 9/8 ≥ 9/8 ≥ 9/8" in text
    assert "= 23/24 + 1/6 = 9/8" in as_markdown(Blackboard(first.cloud).voronoi(first.stepped()))


def test_only_some_columns_may_be_standardised():
    text = as_markdown(worked(SIX_POINTS, [[1, 1], [2, 2]], (True, False)))
    assert "Column 1 is standardised" in text
    assert f"‖x − g‖² = {1 + Fraction(11, 12)} ≈" in text
