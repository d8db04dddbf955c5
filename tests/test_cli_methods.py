"""Ward's hierarchy and certificates, in the command."""

from pathlib import Path

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage

from tests.command import run, table
from voronoi_gui import check_certificate

__all__ = ["run"]


@pytest.mark.parametrize("standardized", [False, True])
def test_ward_saves_scipys_cut(run, standardized):
    points = np.random.default_rng(1).normal(size=(80, 3)) * [1, 3, 0.5]
    scale = "--standardize" if standardized else "--no-standardize"
    found = run(f"t.csv -k 5 --method ward {scale} -o out.csv --json", t=table(points))
    expected = fcluster(linkage(points / points.std(axis=0) ** standardized, "ward"), 5, "maxclust")
    saved = np.loadtxt("out.csv", delimiter=",", skiprows=1)[:, -1]
    assert len(set(zip(saved, expected, strict=True))) == len(set(saved)) == 5
    assert (found["method"], found["merges"], found["converged"]) == ("ward", 75, None)


def test_ward_takes_whole_weights_as_repeated_rows(run):
    points, weights = np.random.default_rng(2).normal(size=(30, 2)), np.arange(30) % 4 + 1
    files = {
        "w": table(np.column_stack([points, weights])),
        "r": table(points.repeat(weights, 0), "a,b"),
    }
    weighted = run("w.csv -k 4 --method ward --weights c --json", **files)
    assert weighted["J_W"] == pytest.approx(run("r.csv -k 4 --method ward --json")["J_W"])


def test_ward_writes_out_each_merge(run):
    text = run("six.csv -k 2 --method ward --working")
    assert "Merge 4 leaves 2 classes" in text
    assert "Merge 5" not in text


def test_a_certificate_is_saved_and_valid(run, capsys):
    assert "certifies the best" in run("six.csv -k 2 --method exact --certificate c.json")
    assert check_certificate.main(["c.json"]) == 0
    assert capsys.readouterr().out.startswith("Valid")


def test_a_proof_with_no_certificate_is_still_reported(run):
    wide = table(
        np.random.default_rng(3).normal(size=(40, 5)) + 9 * (np.arange(40) % 2)[:, None],
        "a,b,c,d,e",
    )
    found = run("t.csv -k 2 --method exact --certificate c.json --json", t=wide)
    assert (found["proved_optimal"], found["certificate"]) == (True, None)
    assert "no certificate" in found["warnings"][0]
    assert not Path("c.json").exists()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("-k 2 --method ward --centres six.csv", "--centres does not go with --method ward"),
        ("-k 2 --method ward --fixed six.csv", "--fixed does not go with --method ward"),
        ("-k 2..4 --method ward", "A range of k"),
        ("-k 2 --certificate c.json", "--certificate goes with --method exact"),
        ("-k 2 --method exact --certificate c.json --save-model c.json", "name the same file"),
    ],
)
def test_options_that_do_not_go_together_are_named(run, line, cause):
    assert cause in run(f"six.csv {line}")
