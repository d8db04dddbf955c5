"""Certificates: ours are accepted, and the checker accepts no false one."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from tests.core.test_proof import FRACTIONAL, SETS, grid, normal
from tests.exact import SIX_POINTS
from voronoi_gui import check_certificate as checker
from voronoi_gui.core import InputError, prove
from voronoi_gui.core.analysis.enumeration import all_partitions
from voronoi_gui.core.cloud import as_cloud
from voronoi_gui.core.proof import methods
from voronoi_gui.core.proof.certificate import certificate_of
from voronoi_gui.model.reports.verdicts import certificate_verdict

CASE = Path(__file__).parents[1] / "cases" / "certificate-v1.json"


def certified(points, k, **options):
    cloud = as_cloud(points, **options)
    proof = prove(cloud, k)
    return proof, json.loads(certificate_of(cloud, proof).text)


def signed(fields, **changes):
    changed = fields | changes
    return changed | {"sha256": checker.checksum(changed)}


@pytest.mark.parametrize(
    ("points", "k", "options"),
    [
        (SIX_POINTS, 2, {}),
        (SIX_POINTS, 6, {}),
        (normal(9, 40), 3, {}),
        (normal(300, 7), 1, {}),
        (grid(2, 2).repeat(20, axis=0), 4, {}),
        (normal(40, 1), 4, {}),
        (normal(40, 2), 2, {}),
        (normal(40, 3), 3, {}),
        (normal(400, 2), 3, {}),
        (normal(30, 2).repeat(3, axis=0), 4, {}),
        (normal(30, 3) * [1, 1e9, 0], 4, {"standardize": True}),
        (normal(40, 2), 4, {"weights": np.arange(40) % 5 * 1e200 / 3}),
        (np.vstack([normal(30, 2), [1e20, 0]]), 4, {}),
    ],
)
def test_a_proof_is_certified_in_full(points, k, options):
    proof, fields = certified(points, k, **options)
    assert checker.check(fields).startswith("no partition")
    assert proof.result.objective * (1 - 1e-7) <= fields["lower_bound"] <= proof.lower_bound


@pytest.mark.parametrize("most_enumerated", [0, 10_000])
@pytest.mark.parametrize("name", ["plane", "space", "grid", "far away", "huge", "tiny"])
def test_no_bound_above_the_optimum_is_accepted(name, most_enumerated, monkeypatch):
    monkeypatch.setattr(methods, "_MOST_ENUMERATED", most_enumerated)
    points = SETS[name]
    fields = certified(points, 3)[1]
    checker.check(fields)
    poor = prove(points, 1).result.objective
    above = float(all_partitions(points, 3).within[0]) * (1 + 1e-12)
    with pytest.raises(checker.Refused, match="the bound"):
        checker.check(signed(fields, labels=[0] * len(points), within=poor, lower_bound=above))


def test_a_proof_that_branched_says_what_its_certificate_lacks(monkeypatch):
    monkeypatch.setattr(methods, "_MOST_ENUMERATED", 0)
    proof, fields = certified(FRACTIONAL["two pentagons"], 5)
    checker.check(fields)
    assert proof.proved
    assert "rests on branching" in certificate_verdict("a", proof, fields["lower_bound"])


@pytest.mark.parametrize(
    ("points", "reason"), [(normal(18, 5), "more than 4 columns"), (normal(50_001, 1), "50,000")]
)
def test_no_certificate(points, reason):
    with pytest.raises(InputError, match=reason):
        certified(points, 3)


def test_a_copy_of_the_checker_reads_version_1_with_nothing_installed(tmp_path):
    copy = shutil.copy(checker.__file__, tmp_path)
    run = subprocess.run([sys.executable, "-I", "-S", copy, CASE], capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")
    assert run.stdout.startswith("Valid: no partition of these 24 points into 3 classes")


def test_damage_is_refused_in_one_line(tmp_path, capsys):
    rng, content, path = np.random.default_rng(0), CASE.read_bytes(), tmp_path / "c.json"
    assert checker.main([str(path)]) == 1
    for at in rng.integers(len(content) - 2, size=150):
        for damaged in (content[:at], content[:at] + rng.bytes(1) + content[at + 1 :]):
            path.write_bytes(damaged)
            capsys.readouterr()
            if checker.main([str(path)]):
                assert capsys.readouterr().err.count("\n") == 1
            else:
                assert json.loads(damaged) == json.loads(content)


@pytest.mark.parametrize("name", ["k", "within", "scale", "points", "labels", "weights", "prices"])
def test_a_fresh_checksum_does_not_save_a_forgery(name):
    fields = json.loads(CASE.read_text())
    odd = [None, True, "3", {}, [], [[]], -1, 4, 10**400, float("nan"), float("inf")]
    for value in [*odd, *([item] * 24 for item in odd if name != "weights" or item != 4)]:
        with pytest.raises(checker.Refused):
            checker.check(signed(fields, **{name: value}))
