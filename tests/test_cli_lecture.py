import csv
import json

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import confusion_matrix
from sklearn.neighbors import NearestCentroid

from voronoi_gui import core
from voronoi_gui.bundle import bundled
from voronoi_gui.cli import main

PENGUINS = bundled("resources/samples/penguins.csv")
SIX = "x,y,kind\n1,1,a\n2,2,a\n3,3,b\n3,4,b\n4,3,b\n5,2,b\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "six.csv").write_text(SIX)
    return lambda *words: (main([str(word) for word in words]), *capsys.readouterr())


@pytest.mark.parametrize(
    ("rule", "peer"), [("centroid", NearestCentroid), ("linear", LinearDiscriminantAnalysis)]
)
def test_discriminating_the_penguins_agrees_with_scikit_learn(run, tmp_path, rule, peer):
    rows = [
        row for row in list(csv.reader(PENGUINS.read_text().splitlines()))[1:] if row[2] != "NA"
    ]
    points, species = np.array([row[2:6] for row in rows], dtype=float), [row[0] for row in rows]
    predicted = peer().fit(points, species).predict(points)
    _, out, _ = run(
        PENGUINS,
        "--classes",
        "species",
        "--rule",
        rule,
        "--predict",
        PENGUINS,
        "--no-standardize",
        "--json",
        "-o",
        "out.csv",
    )
    found = json.loads(out)
    assert (found["n"], found["skipped"], found["k"]) == (342, 2, 3)
    assert found["J_W"] == pytest.approx(core.inertia(points, species).within)
    assert found["errors"] == (predicted != species).sum()
    assert found["confusion"] == confusion_matrix(species, predicted).tolist()
    assert [name for name in found["predictions"] if name] == predicted.tolist()
    saved = [line.rpartition(",")[2] or None for line in (tmp_path / "out.csv").read_text().split()]
    assert saved[1:] == found["predictions"]


def test_rows_without_a_class_are_skipped_and_a_class_without_points_is_dropped(run, tmp_path):
    (tmp_path / "gaps.csv").write_text(SIX + "9,9,\nNA,1,c\n")
    found = json.loads(run("gaps.csv", "--classes", "kind", "--json")[1])
    assert (found["skipped_lines"], found["classes"], found["converged"]) == (
        [8, 9],
        ["a", "b"],
        True,
    )
    assert found["J_W"] == pytest.approx(23 / 24)


def test_the_working_of_every_step_and_of_given_classes(run, tmp_path):
    (tmp_path / "start.csv").write_text("1,1\n2,2\n")
    out = run("six.csv", "--centres", "start.csv", "--working")[1]
    assert out.index("= 4/3") < out.index("Step 1") < out.index("= 23/24") < out.index("Step 2")
    assert r"\frac{23}{24}" in run("six.csv", "--classes", "kind", "--latex")[1]


def test_a_proof_gives_the_centres_exactly(run):
    found = json.loads(run("six.csv", "-k", 2, "--method", "exact", "--json")[1])
    assert found["centres"] == [[1.5, 1.5], [3.75, 3]]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--classes kind -k 2", "-k does not go"),
        ("-k 2 --rule linear", "go with --classes"),
        ("--classes colour", "no column 'colour'"),
        ("--classes x --columns x,y", "both"),
        ("--classes kind --predict absent.csv", "--predict:"),
    ],
)
def test_bad_options_are_refused_in_one_line(run, words, cause):
    status, out, err = run("six.csv", *words.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


@pytest.mark.parametrize(("option", "margin"), [("--working", "    "), ("--latex", "% ")])
def test_the_report_is_not_read_as_the_working_s_markup(run, tmp_path, option, margin):
    (tmp_path / "odd.csv").write_text("<b>_%,y\n1,1\n2,2\n5,5\n")
    lines = run("odd.csv", "-k", "2", option)[1].splitlines()
    named = [line for line in lines if "<b>_%" in line or "n_j" in line]
    assert len(named) == 2
    assert all(line.startswith(margin) for line in named)
