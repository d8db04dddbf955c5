import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.plane import ColumnPlane, PrincipalPlane

POINTS = np.random.default_rng(0).normal(size=(100, 4)) @ np.triu(np.arange(1, 17).reshape(4, 4))


def test_the_principal_plane_agrees_with_scikit_learn():
    plane, peer = PrincipalPlane.of(Cloud.of(POINTS).with_standardized(True)), PCA(2)
    assert np.abs(plane.project(POINTS)) == pytest.approx(np.abs(peer.fit_transform(scale(POINTS))))
    assert plane.shares == pytest.approx(peer.explained_variance_ratio_)


@pytest.mark.parametrize("plane", [ColumnPlane((3, 1)), PrincipalPlane.of(Cloud.of(POINTS))])
def test_a_move_stays_within_the_plane(plane):
    target = np.array([[5.0, -2]])
    moved = plane.moved(POINTS[0], target)
    assert plane.project(moved) == pytest.approx(target)
    seen = np.linalg.norm(target - plane.project(POINTS[:1]))
    assert np.linalg.norm(moved - POINTS[0]) == pytest.approx(seen)
