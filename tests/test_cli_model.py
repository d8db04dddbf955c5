"""Next month's rows: models, exported centres and other tables."""

import csv
import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from tests.command import SIX, run, table

__all__ = ["run"]
MODEL = Path(__file__).parent / "cases/customers-v1.model.json"


def saved_classes(name):
    with Path(name).open() as file:
        return [row["voronoi_class"] or None for row in csv.DictReader(file)]


def uneven(seed, n=200):
    return np.random.default_rng(seed).lognormal(size=(n, 3)) * [1, 50, 3000]


@pytest.mark.parametrize(
    "options", ["", "--no-standardize", "--log a,c", "--fill --missing 7 --log b", "--columns c,a"]
)
@pytest.mark.parametrize("header", ["a,b,c", ""])
def test_a_model_gives_the_learning_rows_their_classes(run, options, header):
    points = uneven(0)
    points[4::40, 0], points[::7, 1] = np.nan, 7
    if not header:
        options = " ".join(
            word if "-" in word else word.translate(str.maketrans("abc", "123"))
            for word in options.split()
        )
    run(f"t.csv -k 4 {options} -o out.csv --save-model m.json", t=table(points, header))
    assert run("t.csv --model m.json --json")["predictions"] == saved_classes("out.csv")


def test_ties_stay_with_the_first_centre(run):
    grid = table([[x / 10, y * 7.0] for x in range(11) for y in range(11)], "x,y")
    line = "t.csv --centres c.csv --steps 0 --standardize -o out.csv --save-model m.json"
    run(line, t=grid, c="x,y\n0.7,49\n0.3,21\n0.3,49")
    classes = saved_classes("out.csv")
    assert classes[5 * 11 + 5] == "1"
    assert run("t.csv --model m.json --json")["predictions"] == classes


def test_new_rows_are_measured_on_the_learning_scale(run):
    old, new = uneven(0), uneven(1, 80) * [3, 1, 0.5]
    centres = np.array(run("t.csv -k 4 --save-model m.json --json", t=table(old))["centres"])
    nearest = (((new[:, None] - centres) / old.std(axis=0)) ** 2).sum(axis=2).argmin(axis=1)
    found = run("n.csv --model m.json --json", n=table(new[:, ::-1], "C,B,A"))
    assert found["predictions"] == [str(label + 1) for label in nearest]
    assert found["sizes"] == np.bincount(nearest, minlength=4).tolist()
    one = run("n.csv --model m.json --json", n=table(new[:1]))
    assert one["predictions"] == found["predictions"][:1]


def test_the_first_version_of_the_format(run):
    shutil.copy(MODEL, "m.json")
    # The gaps become 40, and not this table's median; ln(1 + 55) is just above 4.
    rows = "spending,age\n0,25\n900,55\n55,-999\n50,\n,30\n-5,30\n1,90\n1,90\n1,90\n"
    found = run("n.csv --model m.json --json -o out.csv", n=rows)
    young, old = "young savers", "old spenders"
    assert found["predictions"][:6] == [young, old, old, young, None, None]
    assert (found["skipped_lines"], found["skipped_for"]) == ([6, 7], {"spending": 1})
    assert saved_classes("out.csv") == found["predictions"]
    assert run("n.csv --model m.json --json", n="age,spending\n30,\n")["predictions"] == [None]


@pytest.mark.parametrize("line", ["--model m.json", None])
def test_other_tables_get_the_learning_table_s_gaps(run, line):
    run("t.csv --classes kind --missing 5 --save-model m.json", t="x,y,kind\n0,0,a\n1,1,a\n9,8,b\n")
    new = table([[5.0, 1.0], *([i / 20, 1.0] for i in range(40)), *[[-999.0, 1.0]] * 5], "x,y")
    line = f"n.csv {line}" if line else "t.csv --classes kind --missing 5 --predict n.csv"
    assert run(f"{line} --json", n=new)["predictions"] == [None, *"a" * 45]


def test_an_ambiguous_table_is_read_like_the_learning_one(run):
    run("t.csv -k 2 --save-model m.json", t="x;y\n1,5;1\n1,25;2\n900,5;800\n")
    assert run("n.csv --model m.json --json", n="x;y\n1,234;1,500\n")["predictions"] == ["1"]


def test_given_classes_say_what_a_model_changes(run):
    line = "t.csv --classes kind --save-model m.json --json"
    assert run(line, t="x,y,kind\n0,0,a\n1,0,a\n9,0,b\n")["warnings"] == []
    (warning,) = run(line, t="x,y,kind\n0,0,a\n1,0,a\n8,0,a\n9,0,b\n")["warnings"]
    assert "1 row of 4 gets another class" in warning
    assert "not the linear rule" in run(f"{line} --rule linear")["warnings"][0]


def test_columns_are_never_paired_by_position_in_silence(run):
    run("six.csv -k 2 --save-model m.json")
    assert "no column 'x'" in run("n.csv --model m.json", n="u,v\n1,1\n5,5\n")
    (warning,) = run("six.csv --centres n.csv --json")["warnings"]
    assert "'u' for 'x' and 'v' for 'y'" in warning
    known = "x,y,kind\n0,0,a\n9,9,b\n"
    assert run("t.csv --classes kind --predict n.csv --json", t=known)["warnings"] == [warning]
    found = run("n.csv --model m.json --json", n="1,1\n5,5\n")
    assert (found["predictions"], found["warnings"]) == (["1", "2"], [])


def changed(*path, to):
    content = place = json.loads(MODEL.read_text())
    for key in path[:-1]:
        place = place[key]
    place[path[-1]] = to
    return json.dumps(content)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (MODEL.read_text()[:200], "not whole JSON"),
        ("[" * 100_000, "not whole JSON"),
        (SIX, "not whole JSON"),
        ("[]", "not a model"),
        (changed("version", to=2), "newer version"),
        (changed("version", to="1"), "'version'"),
        (changed("scale", to=[1]), "'scale'"),
        (changed("scale", 0, to=-1), "'scale'"),
        (changed("scale", 0, to=1e300), "'classes'"),
        (changed("columns", to=[]), "'columns'"),
        (changed("columns", 0, to=None), "'missing'"),
        (changed("columns", 0, "position", to=9), "'position'"),
        (changed("columns", 0, "fill", to=float("nan")), "'fill'"),
        (changed("columns", 0, "name", to="spending"), "'columns'"),
        (changed("table", "decimal", to="x"), "'decimal'"),
        (changed("classes", to=[]), "'classes'"),
        (changed("classes", 0, "name", to="old spenders"), "'classes'"),
        (changed("classes", 0, "centre", to=[1, 10**400]), "'centre'"),
        (changed("classes", 0, "centre", to=[1, True]), "'centre'"),
    ],
    ids=lambda value: value[:14],
)
def test_a_damaged_model_is_refused_in_one_line(run, text, cause):
    Path("m.json").write_text(text)
    assert cause in run("n.csv --model m.json -o out.csv", n="age,spending\n1,2\n")
    assert not Path("out.csv").exists()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--model none.json", "Cannot read"),
        ("--model m.json -k 2", "-k does not go"),
        ("--model m.json --no-standardize", "--no-standardize does not go"),
        ("--model m.json --profile", "--classes voronoi_class"),
        ("-k 2 --save-model six.csv", ".json"),
        ("-k 2 --report six.csv", ".html"),
        ("-k 2 --report no/r.html", "folder"),
    ],
)
def test_options_that_do_not_go_together(run, options, cause):
    assert cause in run(f"six.csv {options} -o out.csv")
    assert (Path("six.csv").read_text(), Path("out.csv").exists()) == (SIX, False)


def test_a_model_never_replaces_the_table(run):
    Path("t.json").write_text('[{"x": 1, "y": 2}, {"x": 3, "y": 5}]')
    assert "would replace" in run("t.json -k 2 --save-model ./t.json")


def test_a_column_in_another_unit_is_refused(run):
    run("t.csv -k 2 --save-model m.json", t="mass,y\n1 kg,1\n2 kg,2\n9 kg,2\n")
    assert "'kg'" in run("n.csv --model m.json", n="mass,y\n1000 g,1\n2000 g,2\n")
    assert run("n.csv --model m.json --json", n="mass,y\n8,2\n")["predictions"] == ["2"]
