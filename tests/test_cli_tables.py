"""Real tables give the right answer with no options, and each judgement can be overruled."""

import json
from pathlib import Path

import numpy as np
import pytest

from voronoi_gui.cli import main

TABLES = Path(__file__).parent / "cases/tables"
EXPECTED = json.loads((TABLES / "expected.json").read_text())


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def command(name, options="-k 1 --json", text=None):
        if text is not None:
            Path(name).write_text(text)
        status = main([name if text else str(TABLES / name), *options.split()])
        out, err = capsys.readouterr()
        return json.loads(out) if "--json" in options and not status else out + err

    return command


@pytest.mark.parametrize("name", EXPECTED)
def test_the_default_is_right(run, name):
    found, expected = run(name), dict(EXPECTED[name])
    assert found["centres"][0] == pytest.approx(expected.pop("means"))
    assert {field: found[field] for field in expected} == expected


def test_standardising_is_said_and_can_be_overruled(run):
    assert "[--no-standardize]" in run("swamped.csv", "-k 2")
    assert not run("swamped.csv", "-k 1 --json --no-standardize")["standardized"]
    Path("c.csv").write_text("10,50000\n20,60000\n")
    assert not run("swamped.csv", "--centres c.csv --json")["standardized"]


@pytest.mark.parametrize(("factor", "standardized"), [(5.9, False), (6.1, True)])
def test_the_widest_column_is_held_against_the_lower_median(run, factor, standardized):
    rows = [f"{v * 0.5},{v},{v * 2},{v * factor},7.5" for v in (1.5, 4.25, 2.75, 9.5)]
    found = run("t.csv", "-k 1 --json --columns 1,2,3,4,5", "\n".join(["a,b,c,d,e", *rows]))
    assert found["standardized"] == standardized


def test_codes_are_overruled_named_and_filled(run):
    assert run("missing-code.csv", "-k 1 --json --missing none")["n"] == 60
    assert run("missing-code.csv", "-k 1 --json --fill")["n"] == 60
    found = run("t.csv", "-k 1 --json --missing -1", "a,b\n1.5,2\n-1,3\n2.5,1\n3.5,4\n")
    assert (found["skipped_lines"], found["skipped_for"]) == ([3], {"a": 1})


def test_logarithms(run):
    table = "a,b,c\n1,0,-1\n10,9,2\n100,99,4\n"
    found = run("t.csv", "-k 1 --json --no-standardize --log a,b", table)
    assert found["centres"][0] == pytest.approx([10, 9, 5 / 3])
    assert found["J"] == pytest.approx(2 * np.log([1, 10, 100]).var() + np.var([-1, 2, 4]))
    assert "negative" in run("t.csv", "-k 1 --log c", table)


def test_a_run_from_labels(run):
    table = "x,y,start\n1,1,a\n2,2,b\n3,3,b\n3,4,b\n4,3,b\n5,2,b\n"
    found = run("t.csv", "--labels start --json", table)
    assert (found["steps"], found["J_W"]) == (2, pytest.approx(23 / 24))
    assert run("t.csv", "--labels start --steps 1 --json", table)["centres"] == [[1, 1], [3.4, 2.8]]
    assert run("t.csv", "-k 2 --random-labels --json", table)["converged"]
