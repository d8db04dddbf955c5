from fractions import Fraction

import numpy as np
import pytest

from tests.exact import SIX_POINTS
from voronoi_gui.core import ward
from voronoi_gui.core.cloud import as_cloud
from voronoi_gui.core.progress import Progress
from voronoi_gui.text.merges import WorkedMerges
from voronoi_gui.text.working import Formula, WorkedTable
from voronoi_gui.text.working.notation import BoardNotation


def worked(cloud):
    return WorkedMerges(BoardNotation(cloud, lambda row: str(row + 1), ()), ward(cloud))


def costs(lines):
    formulas = [line.text for line in lines if isinstance(line, Formula)]
    return [Fraction(text.split(" = ")[3].split()[0]) for text in formulas if text[0] == "Δ"]


def test_the_six_points():
    merges = worked(as_cloud(SIX_POINTS))
    written = costs(merges.down_to(1, Progress()))
    assert list(map(str, written)) == ["1/12", "5/36", "1/6", "41/72", "13/8"]
    table = next(line for line in merges.last(2) if isinstance(line, WorkedTable))
    assert [entry.text for entry in table.header] == ["Δ", "{3, 4, 5}", "{6}"]
    marked = [row.entries[place].text for row in table.rows for place in row.marked]
    assert marked == ["41/72"]


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("n", [12, 70])
def test_written_costs_are_the_heights(standardize, n):
    rng = np.random.default_rng(n)
    cloud = as_cloud(rng.integers(9, size=(n, 3)) * 0.5, standardize, rng.integers(1, 4, n))
    written = list(map(float, costs(worked(cloud).down_to(1, Progress()))))
    assert written == pytest.approx(ward(cloud).costs[-20:], rel=1e-5)
