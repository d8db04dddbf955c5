import json
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import pytest

from tests import exact
from voronoi_gui.core.analysis.exercises import make_exercises
from voronoi_gui.core.progress import Cancelled, Progress
from voronoi_gui.exercises import main, write_exercises

ROOT = Path(__file__).parents[2]


def python(*words):
    hidden = "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    command = [sys.executable, *map(str, words)]
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, check=True)


def pages(path):
    return len(re.findall(rb"/Type /Page\b", path.read_bytes()))


def test_json_is_right_and_needs_no_qt():
    done = python("-X", "importtime", "-m", "voronoi_gui.exercises", "--count", 3, "--json")
    assert b"PySide6" not in done.stderr
    made = json.loads(done.stdout)
    assert len(made) == 3
    for each in made:
        points = exact.on_paper(each["points"])
        *before, (_, labels) = exact.run(points, exact.on_paper(each["centres"]))
        assert (each["steps"], each["classes"]) == (len(before), [j + 1 for j in labels])
        assert Fraction(each["J_W"]) == exact.inertias(points, labels)[1]


def test_the_sheets_are_written_with_no_display(tmp_path):
    assert not python("-m", "voronoi_gui.exercises", "--count", 2, "-o", tmp_path / "a").stderr
    assert pages(tmp_path / "a/questions.pdf") == 2
    for name in ("questions.md", "answers.md"):
        figures = re.findall(r"\]\((.*)\)", (tmp_path / "a" / name).read_text("utf-8"))
        assert [(tmp_path / "a" / figure).is_file() for figure in figures] == [True, True]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
@pytest.mark.parametrize(("n", "k"), [(10, 6), (16, 6), (24, 6)])
def test_the_latex_compiles_and_a_question_takes_one_page(qapp, tmp_path, n, k):
    exercises = make_exercises(1, n, k, 0, tie=True, stuck=True)
    with ThreadPoolExecutor() as worker:
        worker.submit(write_exercises, tmp_path, exercises).result()
    assert pages(tmp_path / "questions.pdf") == 1
    for name, shown in (("questions", b"(1 page"), ("answers", b"pages")):
        command = ["pdflatex", "-interaction=nonstopmode", name]
        log = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout
        assert shown in log.partition(b"Output written")[2]
        assert b"Overfull" not in log


def test_a_lecturer_s_files_are_replaced_only_on_request(qapp, tmp_path, capsys):
    (tmp_path / "answers.tex").write_text("mine")
    assert main(["-o", str(tmp_path)]) == 2
    assert "answers.tex. Choose another folder" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
    assert main(["-o", str(tmp_path), "--overwrite"]) == 0
    assert "documentclass" in (tmp_path / "answers.tex").read_text("utf-8")


def test_stopping_writes_nothing(qapp, tmp_path):
    progress = Progress(lambda share: progress.cancel() if share >= 0.75 else None)
    with pytest.raises(Cancelled):
        write_exercises(tmp_path / "set", make_exercises(2, 6, 2, 0), progress)
    assert not list(tmp_path.iterdir())


def test_with_no_folder_the_exercises_are_listed(capsys):
    assert main(["--count", "2"]) == 0
    assert capsys.readouterr().out.count("J_W = ") == 2


@pytest.mark.parametrize("words", [["--count", "x"], ["-k", "1"], ["-o", __file__]])
def test_bad_input_is_refused_in_one_line(qapp, capsys, words):
    assert main(words) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
