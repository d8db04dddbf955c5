"""In Polish, people get the decimal comma, and programs get what they get in English."""

import re
import shutil
import subprocess
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from tests import command
from voronoi_gui import cli, exercises
from voronoi_gui.core.checks import InputError
from voronoi_gui.files import Sheet, parse_table
from voronoi_gui.model.practice.answers import read_answer
from voronoi_gui.model.typed_numbers import typed_codes, typed_point
from voronoi_gui.translation import speaking, tr

run = command.run

DECIMALS = "x,y\n1.5,1\n2,2.25\n3,3\n3,4\n4,3\n5,2\n"
DECIMAL_POINT = re.compile(r"\d\.\d")
needs_latex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")


@pytest.fixture(autouse=True)
def polish():
    with speaking("pl"):
        yield


def towns(n=1200):
    """Two groups on a map, with a gap, ids, weights, and a column that is far from 0."""
    rng = np.random.default_rng(0)
    lines = ["id,longitude,latitude,population,height,kind"]
    for i in range(n):
        x, y = rng.normal(15 + 6 * (i % 2), 0.5), rng.normal(52, 0.5)
        figures = f"{x:.3f},{y:.3f},{rng.integers(500, 90_000)},{rng.normal(5000 + i % 2, 2):.2f}"
        lines.append(f"{i + 1},{figures},{'ab'[i % 2]}")
    return "\n".join([*lines, f"{n + 1},,52.5,700,5000.5,a\n"])


def read(name):
    return Path(name).read_text("utf-8")


def compiles(path):
    line = ["pdflatex", "-interaction=nonstopmode", path.name]
    return subprocess.run(line, cwd=path.parent, capture_output=True, check=True).stdout


LINES = [
    "small.csv -k 2 --method exact --working",
    "small.csv -k 2 --method lloyd --working --latex",
    "towns.csv -k 2..3 --weights population --profile --working",
    "towns.csv --classes kind --columns height,population --rule linear --working",
    "towns.csv -k 2 --columns height,population --log population --profile",
]


@pytest.mark.parametrize("line", LINES)
def test_people_read_no_decimal_point(run, line):
    text = run(f"{line} --language pl", small=DECIMALS, towns=towns())
    assert re.search(r"\d,\d", text)
    assert not DECIMAL_POINT.search(text)
    assert "\\xa0" not in text
    assert ("towns" in line) == bool(re.search(r"1\s20[01] ", text))


@pytest.mark.parametrize("line", LINES)
def test_json_is_the_same_bytes(run, capsys, line):
    run("six.csv -k 2", small=DECIMALS, towns=towns(200))
    printed = []
    for language in ("en", "pl"):
        assert cli.main([*line.split(), "--json", "--language", language]) == 0
        printed.append(capsys.readouterr().out)
    assert printed[0] == printed[1]


def test_files_are_the_same_and_only_the_report_is_polish(run):
    line = (
        "towns.csv -k 2 --weights population --details -o {0}.csv --save-model {0}.json "
        "--cells {0}.geojson --report {0}.html --language {0}"
    )
    run(line.format("en"), towns=towns(200))
    run(line.format("pl"))
    for ending in ("csv", "json", "geojson"):
        assert read(f"pl.{ending}") == read(f"en.{ending}")
    page = read("pl.html")
    assert '<html lang="pl">' in page
    assert tr("Are they real?") in page
    style, tags = r"(?s)<style>.*</style>", r"<(?!html)[^>]*>"
    assert not DECIMAL_POINT.search(re.sub(f"{style}|{tags}", " ", page))
    drawn = r"<(?:use|polygon|circle|path|rect)\b[^>]*>"
    for pattern in (style, drawn):
        assert re.findall(pattern, page) == re.findall(pattern, read("en.html"))
    run(line.format("pl") + " --json")
    assert read("pl.html") == page


def test_the_working_separates_coordinates_with_semicolons(run):
    text = run("small.csv -k 2 --working --language pl", small=DECIMALS)
    assert "c_1 = (1,75; 1,625); c_2 = (3,75; 3)" in text
    assert "29/64 = 0,453125" in text
    assert "181/192 ≈ 0,942708" in text
    assert "(1{,}75; 1{,}625)" in run("small.csv -k 2 --working --latex --language pl")


@needs_latex
def test_the_working_compiles(run, tmp_path):
    text = run("small.csv -k 2 --method lloyd --working --latex --language pl", small=DECIMALS)
    opening = r"\documentclass{article}\usepackage[T1]{fontenc}\usepackage{lmodern}\begin{document}"
    (tmp_path / "w.tex").write_text(f"{opening}\n{text}\\end{{document}}", "utf-8")
    assert b"Output written" in compiles(tmp_path / "w.tex")


@needs_latex
@pytest.mark.parametrize("n", [10, 16])
def test_exercise_sheets(tmp_path, n):
    line = f"--points {n} -k 6 --tie --stuck --language pl -o {tmp_path}"
    assert exercises.main(line.split()) == 0
    answers = read(tmp_path / "answers.md")
    assert tr("Answer to exercise {number}", number=1) in answers
    assert re.search(r"g_1 = \(\d+(,\d+)?; ", answers)
    assert not DECIMAL_POINT.search(answers)
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "questions.pdf").read_bytes())) == 1
    log = compiles(tmp_path / "questions.tex")
    assert b"(1 page" in log
    assert b"Overfull" not in log
    assert b"Overfull" not in compiles(tmp_path / "answers.tex")


def test_the_exercises_json_is_the_same(capsys):
    printed = []
    for language in ("en", "pl"):
        exercises.main(["--json", "--language", language])
        printed.append(capsys.readouterr().out)
    assert printed[0] == printed[1]


@pytest.mark.parametrize("main", [cli.main, exercises.main])
def test_argparse_speaks_polish_and_keeps_the_options(main, capsys):
    pages = []
    for language in ("en", "pl"):
        with pytest.raises(SystemExit):
            main(["--language", language, "--help"])
        pages.append(capsys.readouterr().out)
    for words in ("usage:", "options:", "show this help"):
        assert [words in page for page in pages] == [True, False]
    english, polish = (re.findall(r"(?m)^  (-[-\w]+)", page) for page in pages)
    assert english == polish
    assert main(["--language", "pl", "--seed"]) == 2
    assert "expected" not in capsys.readouterr().err


def test_the_system_s_reason_is_polish(run):
    assert "No such file" not in run("absent.csv -k 2 --language pl")


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1,5", [1.5]),
        ("1,234", [1.234]),
        ("1.234", [1.234]),
        ("1 234,5", [1234.5]),
        ("3,75; 3", [3.75, 3]),
        ("(1,234; -2,345)", [1.234, -2.345]),
        ("1\xa0234,5; 7/2", [1234.5, 3.5]),
        ("1,5 2,5", [1.5, 2.5]),
        ("1 234", [1, 234]),
    ],
)
def test_typed_centres_and_answers(text, values):
    assert typed_point(text, len(values)).tolist() == values
    answer = read_answer(text, len(values))
    assert [each.value for each in answer] == [Fraction(str(value)) for value in values]


def test_typed_codes():
    assert typed_codes("-9,999; 1 234,5;brak; 1/2;") == [-9.999, 1234.5, "brak", "1/2"]


def test_english_still_asks_about_a_comma():
    with speaking("en"), pytest.raises(InputError):
        typed_point("1,234", 1)


@pytest.mark.parametrize("language", ["en", "pl"])
@pytest.mark.parametrize(
    "table", ["x\ty\n1,234\t0.5\n1.234\t1\n2,345.5\t2", "x\ty\n1.234\t0,5\n1,234\t1\n2.345,5\t2"]
)
def test_a_cell_s_editor_reads_back_as_the_same_number(language, table):
    sheet = Sheet(parse_table(table))
    with speaking(language):
        texts = {(row, 0): sheet.shown_text(row, 0, editable=True) for row in range(3)}
        assert sheet.with_texts(texts).points((0,))[1].ravel().tolist() == [1234, 1.234, 2345.5]
