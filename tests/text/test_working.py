import numpy as np

from tests.exact import SIX_POINTS
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.stepping import Partition
from voronoi_gui.text.working import Blackboard, Formula, Heading, as_html, as_latex, as_markdown


def worked(points, centres, standardized=False):
    cloud = Cloud.of(points).with_standardized(standardized)
    before, board = Partition(cloud, np.array(centres, dtype=float)), Blackboard(cloud)
    return board.step(before, before.stepped(), 1) + board.voronoi(before.stepped())


def test_the_six_points_are_worked_in_fractions():
    text = as_markdown(worked(SIX_POINTS, [[1, 1], [2, 2]]))
    assert "J_W = Σ p_j J_j = 1/3 · 1/2 + 2/3 · 19/16 = 23/24 ≈ 0.958333" in text
    assert "J_W + J_M = 23/24 + 13/8 = 31/12 = J" in text
    assert "= (3, 5/2) = g" in text
    assert "4/3 ≥ 37/30 ≥ 23/24" in text
    assert "From class 2 to class 1: point 2." in text


def test_a_tie_and_an_empty_class_are_explained():
    text = as_markdown(worked([[0], [2], [3], [5], [4]], [[1], [4], [4], [50]]))
    assert "Point 3 is equally near to centres 2 and 3, so it joins class 2" in text
    assert "Empty." in text


def test_standardised_working_stays_exact():
    assert "‖x − g‖² = 2\n" in as_markdown(worked(SIX_POINTS, [[1, 1], [2, 2]], True))


def test_other_data_is_in_decimals_and_large_data_in_summary():
    points = np.random.default_rng(0).normal(size=(3000, 2))
    small, large = as_markdown(worked(points[:8], points[:2])), worked(points, points[:2])
    assert "≈" not in small
    assert "C_1" in small
    assert "C_1" not in as_markdown(large)


def test_latex_has_fractions_and_subscripts():
    latex = as_latex([Formula("C_1 = {1, 2}, J_W = 23/24 ≈ 1.5e-07")])
    assert r"$C_{1} = \{1, 2\}, J_{W} = \frac{23}{24} \approx 1.5 \times 10^{-7}$" in latex


def test_users_text_stays_text():
    lines = [Heading("Class 1: <b>a_b 5%")]
    assert "&lt;b&gt;a_b" in as_html(lines)
    assert r"\<b\>a\_b" in as_markdown(lines)
    assert r"\textless{}b\textgreater{}a\_b 5\%" in as_latex(lines)
