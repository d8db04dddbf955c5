import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from voronoi_gui.core.analysis.comparison import adjusted_rand_index, cross_table, differing


@pytest.mark.parametrize("shape", [(1, 1), (1, 3), (2, 2), (5, 3)])
def test_the_index_agrees_with_scikit_learn(shape):
    first, second = np.random.default_rng(0).integers(0, shape, (200, 2)).T
    index = adjusted_rand_index(cross_table(first, second, shape))
    assert index == pytest.approx(adjusted_rand_score(first, second))


def test_differing_points_ignore_how_classes_are_numbered():
    first, second = np.array([0, 0, 1, 1, 2, 2, 2]), np.array([1, 1, 2, 0, 0, 0, 0])
    table = cross_table(first, second, (3, 3))
    assert np.flatnonzero(differing(first, second, table)).tolist() == [3]
