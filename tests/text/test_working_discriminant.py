import re

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from tests.exact import SIX_POINTS
from voronoi_gui.core.analysis.discrimination import RULES, learn
from voronoi_gui.core.cloud import Cloud
from voronoi_gui.text.working import DiscriminantFunction, as_latex, as_markdown


def written(points, labels, name, point, standardized=False):
    cloud, labels = Cloud.of(points).with_standardized(standardized), np.array(labels)
    rule = learn(cloud.points, labels, labels.max() + 1, name, cloud.scale)
    function = DiscriminantFunction(cloud, rule, labels, ["oak", "elm"])
    return function.lines(["girth", "age"]) + function.scores(np.array(point, dtype=float))


def scores(lines):
    text = as_markdown(lines).partition("New point")[2]
    return np.array(re.findall(r"δ.* (\S+)$", text, re.MULTILINE), dtype=float)


def test_the_nearest_centroid_rule_is_exact():
    text = as_markdown(written(SIX_POINTS, [0, 0, 1, 1, 1, 1], "centroid", [2.625, 2.25]))
    assert "Class oak: δ_1(x) = 3/2 · x_1 + 3/2 · x_2 − 9/4\n" in text
    assert "Classes oak and elm: 24 · x_1 + 16 · x_2 = 99\n" in text
    assert "δ_2(x) = 81/16 = 5.0625" in text
    assert "Classes oak and elm have equal scores.\n\nThe point is given class oak." in text


def test_the_linear_rule_is_exact_but_for_its_logarithm():
    lines = written(SIX_POINTS, [0, 0, 1, 1, 1, 1], "linear", [2, 3])
    assert "δ_1(x) = 288/47 · x_1 + 342/47 · x_2 − 945/94 + ln(1/3)" in as_markdown(lines)
    assert r"g_{j}^{\top} S^{-1} x" in as_latex(lines)


@pytest.mark.parametrize("typed", [True, False])
@pytest.mark.parametrize("offset", [0, 1.7e9])
@pytest.mark.parametrize("name", RULES)
def test_scores_differ_as_the_rule_s_own_do(name, offset, typed):
    rng = np.random.default_rng(1)
    points = rng.integers(0, 20, (14, 2)) + (0 if typed else rng.random((14, 2)))
    labels, point = np.arange(14) % 3, np.array([4.0, 9.0])
    if name == "linear":
        expected = LinearDiscriminantAnalysis(solver="lsqr").fit(points, labels)
        expected = expected.decision_function([point])[0]
    else:
        centroids = np.array([points[labels == j].mean(axis=0) for j in range(3)])
        expected = -(((point - centroids) / points.std(axis=0)) ** 2).sum(axis=1) / 2
    found = scores(written(points + offset, labels, name, point + offset, standardized=True))
    assert found - found[0] == pytest.approx(expected - expected[0], abs=1e-3)


def test_a_singular_covariance_and_equal_centroids_are_written_out():
    line = written([[1, 1], [2, 2], [5, 5], [7, 7]], [0, 0, 1, 1], "linear", [6, 6])
    assert scores(line).argmax() == 1
    same = written([[0, 0], [2, 2], [0, 2], [2, 0]], [0, 0, 1, 1], "centroid", [1, 0])
    assert "No border separates classes oak and elm." in as_markdown(same)
