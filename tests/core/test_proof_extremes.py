"""Proofs on points of extreme sizes, against every partition in exact fractions."""

import itertools
import math
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from tests import exact
from voronoi_gui.core import InputError, prove
from voronoi_gui.core.proof import methods, prover

FAULTS = Path(__file__).parents[1] / "cases" / "faults"


def case(name):
    return np.loadtxt(FAULTS / f"{name}.csv", delimiter=",", skiprows=1)


def normal(n, p):
    return np.random.default_rng(n + p).normal(size=(n, p))


SETS = {
    "far outlier": case("far-outlier"),
    "far outlier, slow": case("far-outlier-slow"),
    "fill value in one column": np.vstack([normal(5, 3), [[0, 1e20, 0], [3, 1e20, 1]]]),
    "outliers of all sizes": np.vstack([normal(5, 2), [[1e12, 0], [-1e140, 1e70]]]),
    "outlier on a line": np.vstack([normal(6, 1), [[-9.97e36]]]),
    "two distant groups": np.vstack([normal(4, 2), normal(3, 2) + 1e10]),
}


@pytest.fixture(params=["enumeration", "bounds"])
def either_route(request, monkeypatch):
    if request.param == "bounds":
        monkeypatch.setattr(methods, "_MOST_ENUMERATED", 0)


def exact_within(points, labels, standardize):
    columns = [[[Fraction(x)] for x in column] for column in points.T.tolist()]
    parts = [exact.inertias(column, labels) for column in columns]
    return sum(within / (total if standardize else 1) for total, within, _ in parts if total)


def check_against_fractions(points, k, standardize=False):
    every = itertools.product(range(k), repeat=len(points))
    distinct = (labels for labels in every if list(dict.fromkeys(labels)) == list(range(k)))
    best = min(exact_within(points, labels, standardize) for labels in distinct)
    updates = []
    proof = prove(points, k, standardize=standardize, on_update=updates.append)
    assert proof.proved
    assert all(update.lower_bound <= best * (1 + 1e-14) for update in [*updates, proof])
    assert exact_within(points, proof.result.labels.tolist(), standardize) <= best * (1 + 1e-7)
    assert proof.result.inertia.within == pytest.approx(float(best), rel=1e-7, abs=0)


@pytest.mark.usefixtures("either_route")
@pytest.mark.parametrize("k", [2, 3, 4])
@pytest.mark.parametrize("name", SETS)
def test_far_points(name, k):
    check_against_fractions(SETS[name], k)


@pytest.mark.usefixtures("either_route")
@pytest.mark.parametrize("k", [2, 3])
@pytest.mark.parametrize("factors", [(1, 1), (1e-130, 1e148), (1e12, 1), (1e45, 1e-140)])
def test_a_tiny_column_counts_when_standardised(factors, k):
    check_against_fractions(case("tiny-column") * factors, k, standardize=True)


@pytest.mark.parametrize(("n", "p", "k"), [(60, 2, 4), (20, 6, 3), (5000, 1, 5)])
def test_a_fill_value_takes_one_class_and_leaves_the_proof_of_the_rest(n, p, k):
    points = normal(n, p)
    alone = prove(points, k).result.inertia.within
    proof = prove(np.vstack([points, np.full(p, 1e20)]), k + 1)
    assert proof.lower_bound <= alone * n / (n + 1) == pytest.approx(proof.result.inertia.within)
    assert proof.proved


def test_many_copies_of_the_largest_values_overflow_nothing():
    points = np.repeat(normal(16, 2), 3000, axis=0)
    proof, within = prove(points * 2.0**496, 3), prove(points, 3).result.inertia.within
    assert proof.proved
    assert proof.result.inertia.within == pytest.approx(within * 2.0**992)


@pytest.mark.usefixtures("either_route")
def test_a_j_w_too_small_for_a_float_proves_nothing():
    with pytest.raises(InputError, match="precision"):
        prove([[1e-170], [2e-170], [9e-170], [1.0]], 2)


@pytest.mark.parametrize("bound", [math.nan, math.inf, 6 * 23 / 24 * (1 + 1e-9)])
def test_an_impossible_bound_is_an_error(bound, monkeypatch):
    monkeypatch.setattr(prover, "spectral_bound", lambda *_: bound)
    with pytest.raises(InputError, match="precision"):
        prove(exact.SIX_POINTS, 2)


def test_a_proof_says_when_it_has_checked_every_partition():
    assert [prove(exact.SIX_POINTS, k).partitions_checked for k in (1, 2, 3, 6)] == [1, 31, 90, 1]
    assert prove(normal(10, 2), 3).partitions_checked == 9330
    assert prove(normal(20, 2), 2).partitions_checked is None
    assert prove(exact.SIX_POINTS, 2, time_limit=0).partitions_checked is None
