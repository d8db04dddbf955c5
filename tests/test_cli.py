import contextlib
import io
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from tests.command import SIX, run
from voronoi_gui.cli import methods
from voronoi_gui.files import write_rows
from voronoi_gui.text.numbers import lower_bound, upper_percent

__all__ = ["run"]


def test_the_six_points(run):
    found = run("six.csv -k 2 --json")
    assert [found[name] for name in ("J", "J_W", "J_M", "sse")] == pytest.approx(
        [31 / 12, 23 / 24, 13 / 8, 23 / 4]
    )
    expected = {"n": 6, "skipped": 0, "columns": ["x", "y"], "k": 2, "sizes": [2, 4]}
    expected |= {"centres": [[1.5, 1.5], [3.75, 3]], "converged": True, "proved_optimal": False}
    assert found.items() >= expected.items()


def test_lloyd_is_stuck_at_q_and_the_other_methods_are_not(run):
    q = {"q": "4.5,2.5\n2.25,2.5"}
    stuck = run("six.csv --centres q.csv --json", **q)
    assert (stuck["J_W"], stuck["steps"], stuck["converged"]) == (pytest.approx(35 / 24), 0, True)
    for method in ("best", "exact"):
        found = run(f"six.csv --centres q.csv --method {method} --json", **q)
        assert found["J_W"] == pytest.approx(23 / 24)
        assert found["proved_optimal"] == (method == "exact")


def test_steps_stop_early(run):
    found = run("six.csv --centres c.csv --steps 0 --json", c="x,y\n1,1\n2,2")
    assert (found["centres"], found["sizes"], found["converged"]) == (
        [[1, 1], [2, 2]],
        [1, 5],
        False,
    )


def test_a_seed_reproduces(run):
    starts = [run(f"six.csv -k 3 --method lloyd --steps 0 --seed {seed}") for seed in (1, 1, 2)]
    assert starts[0] == starts[1] != starts[2]


def test_exported_centres_are_matched_by_name(run):
    write_rows("c.csv", ["class", "y", "n", "x"], [[1, 1.234, 2, 1.0], [2, 3.0, 4, 4.0]])
    assert run("six.csv --centres c.csv --steps 0 --json")["centres"] == [[1, 1.234], [4, 3]]


def test_columns_by_name_or_position_and_standardised(run):
    table = 'id,"size, mm",Body Mass,z\n1,1,10,5\n2,3,30,6\n'
    found = run("t.csv -k 1 --columns 4,body_mass,size,_mm --standardize --json", t=table)
    assert (found["columns"], found["J"]) == (["z", "Body Mass", "size, mm"], pytest.approx(3))


def test_a_range_of_k(run):
    corners = np.repeat([[0, 0], [20, 0], [0, 20]], 8, axis=0)
    points = corners + np.random.default_rng(0).normal(size=corners.shape)
    table = "".join(f"{x},{y}\n" for x, y in points)
    found = run("t.csv -k 1..5 --json", t=table)
    assert [score["k"] for score in found["scores"]] == [1, 2, 3, 4, 5]
    assert (found["suggested_k"], found["sizes"]) == (3, [8, 8, 8])
    assert "suggested" in run("t.csv -k 1..5", t=table)


def test_skipped_lines_are_listed_and_saved(run):
    out = run("t.csv -k 2 -o out.csv", t="Title\ns;x;y\na;1,50;1\nb;;2\nc;9;9\nTotal;10,5;12\n")
    assert "Skipped 2 rows (missing, unreadable or totals): lines 4 and 6" in out
    assert "titles, units or comments: line 1." in out
    saved = "Title\ns;x;y;voronoi_class\na;1,50;1;1\nb;;2;\nc;9;9;2\nTotal;10,5;12;\n"
    assert Path("out.csv").read_text() == saved


def test_an_ambiguous_file_names_its_flag(run):
    table = "x;y\n1,234;2,345\n"
    assert "--decimal comma" in run("t.csv -k 1", t=table)
    assert run("t.csv -k 1 --decimal comma --json", t=table)["centres"] == [[1.234, 2.345]]


def test_names_cannot_steer_the_terminal(run):
    assert "\\x1b[31mx" in run("t.csv -k 1", t="\x1b[31mx,y\n1,2\n")


@pytest.mark.parametrize(
    ("line", "text", "cause"),
    [
        ("t.csv -k 2", "", "empty"),
        ("t.csv -k 2", "just some words\nand more", "not a table"),
        ("t.csv -k 2", "x,y\n", "no rows"),
        ("t.csv -k 1", "x,y\n1e200,1\n", "1e+200"),
        ("t.csv -k 2", "x,y\n1,1\n1,1\n", "distinct"),
        ("t.csv -k 1 --columns s", "s,x\na,1\n", "No row has a number"),
        ("t.csv -k 1", "id,label\n5,1\n", "--columns"),
        ("none.csv -k 2", "", "Cannot read"),
        ("six.csv", "", "-k"),
        ("six.csv -k 0", "", "from 1 to 1,000"),
        ("six.csv -k 5..2", "", "from 1 to 1,000"),
        ("six.csv -k 7", "", "only 6 points"),
        ("six.csv -k 2 --bogus", "", "--bogus"),
        ("six.csv -k 2 --seed -1", "", "0 or more"),
        ("six.csv -k 2 --steps 1", "", "--method lloyd"),
        ("six.csv -k 2 --time-limit 1", "", "--method exact"),
        ("six.csv -k 2..3 --method exact", "", "range"),
        ("six.csv -k 2 --separator :", "", "semicolon"),
        ("six.csv -k 2 --columns x,z", "", "no column 'z'"),
        ("six.csv -k 2 --columns x,1", "", "twice"),
        ("six.csv -k 3 --centres t.csv", "1,1\n2,2", "has 2 centres"),
        ("six.csv --centres t.csv", "x,y\n1,1\n2,", "Line 3"),
        ("six.csv --centres t.csv", "x,z\n1,1", "no column 'y'"),
        ("six.csv --centres t.csv", "1,1,1", "3 columns"),
        ("six.csv -k 2 -o out.xlsx", "", "workbook"),
        ("six.csv -k 2 -o no/out.csv", "", "folder"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_input_gets_one_line_and_leaves_the_output_alone(run, line, text, cause):
    assert cause in run(f"-o out.csv {line}", t=text, out="old")
    assert Path("out.csv").read_text() == "old"


def test_a_small_file_needs_no_slow_library(tmp_path):
    (tmp_path / "six.csv").write_text(SIX)
    script = (
        "import sys\nfrom voronoi_gui.cli import main\n"
        "status = main([sys.argv[1], '-k', '2', '-o', sys.argv[1]])\n"
        "print(status, {'polars', 'numba', 'PySide6', 'highspy'} & set(sys.modules))"
    )
    out = subprocess.check_output([sys.executable, "-c", script, tmp_path / "six.csv"], text=True)
    assert out.endswith("0 set()\n")


def test_a_far_outlier_does_not_round_the_other_centres_away(run):
    out = run("t.csv -k 3 --method exact", t=SIX + "1e20,1e20\n")
    assert ["1.5", "1.5"] in [line.split()[4:6] for line in out.splitlines()]


def test_a_printed_bound_is_rounded_down():
    assert (lower_bound(0.9999999), upper_percent(0.012301)) == ("0.999999", "1.24 %")


@pytest.mark.parametrize("name", ["out.xlsx", "out.geojson", "out.voronoi"])
def test_an_ending_that_we_do_not_write_is_refused(run, name):
    assert ".csv" in run(f"six.csv -k 2 -o {name}")
    assert not Path(name).exists()


def test_rows_added_to_the_input_during_the_run_are_not_overwritten(run, monkeypatch):
    solve = methods.solve

    def solve_while_a_row_is_added(*given):
        Path("six.csv").write_text(SIX + "9,9\n")
        return solve(*given)

    monkeypatch.setattr(methods, "solve", solve_while_a_row_is_added)
    assert "changed" in run("six.csv -k 2 -o ./six.csv")
    assert Path("six.csv").read_text() == SIX + "9,9\n"


def test_guarded_cells_are_counted(run):
    assert "1 cell that a spreadsheet" in run("t.csv -k 1 -o o.csv", t="x,y,a\n1,2,=B1\n3,5,b\n")


def test_the_command_standardises_over_the_same_rows_as_the_window(run):
    table = "x,y,kind\n0,0,a\n2,0,a\n4,3,b\n20,9,\n"
    scale = np.std([[0, 0], [2, 0], [4, 3], [20, 9]], axis=0)
    found = run("t.csv --classes kind --standardize --json", t=table)
    assert found["J_W"] == pytest.approx(2 / 3 / scale[0] ** 2)


def as_a_process(tmp_path, *options, **how):
    (tmp_path / "six.csv").write_text(SIX)
    line = [sys.executable, "-m", "voronoi_gui.cli", tmp_path / "six.csv", "-k", "2", *options]
    return subprocess.run(line, stderr=subprocess.PIPE, **how)


def test_redirected_output_is_utf8_under_any_code_page(tmp_path):
    windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = as_a_process(tmp_path, "--working", stdout=subprocess.PIPE, env=windows)
    assert "Σ" in done.stdout.decode("utf-8")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("option", ["--json", "--help", "--version"])
def test_a_full_standard_output_gives_one_line(tmp_path, option):
    with Path("/dev/full").open("w") as full:
        done = as_a_process(tmp_path, option, stdout=full)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)


def test_output_can_be_caught_as_text(run):
    with contextlib.redirect_stdout(io.StringIO()) as caught:
        run("six.csv -k 2")
    assert caught.getvalue().startswith("6 points")
