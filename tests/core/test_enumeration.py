import itertools
import math
from decimal import Decimal

import numpy as np
import pytest

from tests import exact
from voronoi_gui.core import InputError, inertia
from voronoi_gui.core.analysis import enumeration
from voronoi_gui.core.analysis.enumeration import all_partitions, can_list, count_partitions
from voronoi_gui.core.cloud import as_cloud
from voronoi_gui.core.progress import Cancelled, Progress
from voronoi_gui.text.numbers import partition_count

SETS = {
    "six points": exact.SIX_POINTS,
    "grid": [[x, y] for x in range(3) for y in range(2)],
    "line": [[0], [1], [2], [3], [4], [6]],
    "tenths on a slope": [[x / 10, 3 * x / 10] for x in (0, 1, 2, 3, 4, 6)],
    "duplicates": [[0, 0], [0, 0], [1, 0], [2, 0], [2, 0], [1, 1]],
    "one place": [[7, 7]] * 5,
    "far away": [[1e9 + x, y - 1e9] for x, y in exact.SIX_POINTS],
    "outlier": [[0, 0], [1, 0], [2, 0], [3, 0], [1, 2], [1e9, 0]],
    "simplex": np.eye(5).tolist(),
}


def is_fixed_as_numbered(points, labels):
    classes = exact.classes_of(points, labels)
    centres = [exact.centroid(classes[j]) for j in range(len(classes))]
    return exact.voronoi(points, centres) == labels


def test_the_six_points():
    ranking = all_partitions(exact.SIX_POINTS, 2)
    assert len(ranking) == 31
    assert ranking.labels(0).tolist() == [0, 0, 1, 1, 1, 1]
    assert ranking.within[ranking.fixed] == pytest.approx([23 / 24, 35 / 24, 32 / 15, 20 / 9])


@pytest.mark.parametrize("k", [1, 2, 3, 5])
@pytest.mark.parametrize("name", SETS)
def test_agrees_with_fractions(name, k):
    points = exact.on_paper(SETS[name])
    ranking = all_partitions(SETS[name], k)
    seen = set()
    for rank in range(len(ranking)):
        labels = ranking.labels(rank).tolist()
        seen.add(tuple(labels.index(label) for label in labels))
        _, within, between = exact.inertias(points, labels)
        assert sorted(set(labels)) == list(range(k))
        assert ranking.within[rank] == pytest.approx(float(within), rel=1e-12)
        assert ranking.between[rank] == pytest.approx(float(between), rel=1e-12)
        numberings = ([order[j] for j in labels] for order in itertools.permutations(range(k)))
        if ranking.fixed[rank]:
            assert is_fixed_as_numbered(points, labels)
        else:
            assert not any(is_fixed_as_numbered(points, other) for other in numberings)
    assert len(seen) == count_partitions(len(points), k)
    assert (np.diff(ranking.within) >= 0).all()


def test_partitions_equal_on_paper_keep_dictionary_order():
    ranking = all_partitions([[0.1], [0.2], [0.3], [0.4]], 3)
    assert [ranking.labels(rank).tolist() for rank in range(3)] == [
        [0, 0, 1, 2],
        [0, 1, 1, 2],
        [0, 1, 2, 2],
    ]


def test_a_long_standardised_list():
    points = np.random.default_rng(0).normal(size=(11, 3)) * [1, 1000, 0]
    ranking = all_partitions(as_cloud(points, standardize=True), 3)
    for rank in (0, 5000, len(ranking) - 1):
        expected = inertia(points, ranking.labels(rank), standardize=True)
        assert ranking.within[rank] == pytest.approx(expected.within)
    assert np.allclose(ranking.within + ranking.between, 2)


def test_counts():
    assert [count_partitions(5, k) for k in range(7)] == [0, 1, 15, 25, 10, 1, 0]
    assert partition_count(6, 2) == "31"
    assert partition_count(1001, 1000) == "500,500"
    assert partition_count(50_000_000, 1) == "1"
    assert partition_count(3, 4) == "0"
    exponent = math.floor(49_999_999 * math.log10(2))
    assert partition_count(50_000_000, 2).endswith(f"× 10{raised(exponent)}")


@pytest.mark.parametrize(("n", "k"), [(42, 2), (30, 9), (75, 4), (300, 150), (1005, 1000)])
def test_large_counts_have_the_right_leading_digits(n, k):
    mantissa, exponent = f"{Decimal(count_partitions(n, k)):.1e}".split("e+")
    assert partition_count(n, k) == f"about {mantissa} × 10{raised(exponent)}"


def test_limits():
    assert can_list(23, 2)
    assert not can_list(50_000_000, 1000)
    assert not can_list(enumeration.MAX_POINTS + 1, 1)
    assert len(all_partitions(np.arange(40.0)[:, None], 39)) == 780
    with pytest.raises(InputError, match="5,000,000 partitions"):
        all_partitions(np.zeros((24, 2)), 2)
    with pytest.raises(InputError, match="k = 7 needs at least as many points"):
        all_partitions(exact.SIX_POINTS, 7)


def test_can_be_cancelled():
    progress = Progress(lambda fraction: progress.cancel())
    with pytest.raises(Cancelled):
        all_partitions(np.zeros((20, 2)), 2, progress)


def raised(exponent):
    return "".join("⁰¹²³⁴⁵⁶⁷⁸⁹"[int(digit)] for digit in str(exponent))
