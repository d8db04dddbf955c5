"""The examples in the docs work, and their links lead somewhere."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

from voronoi_gui.bundle import bundled
from voronoi_gui.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if ">>>" in page.read_text("utf-8")], ids=lambda page: page.name
)
def test_python_examples(page, launch):
    from PySide6.QtWidgets import QApplication, QMainWindow

    outcome = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    for widget in QApplication.topLevelWidgets():
        if isinstance(widget, QMainWindow):
            widget.deleteLater()
    assert outcome.attempted > 0
    assert outcome.failed == 0


def test_command_examples(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("six.csv").write_text("x,y\n1,1\n2,2\n3,3\n3,4\n4,3\n5,2\n")
    Path("prices.csv").write_text('a,b\n"1,234","2,500"\n"3,125","4,750"\n')
    for name in ("penguins.csv", "new.csv"):
        shutil.copy(bundled("resources/samples/penguins.csv"), name)
    text = "".join(page.read_text("utf-8") for page in PAGES)
    examples = re.findall(r"^\$ voronoi-cluster (.*)\n((?:(?!\$ |```).*\n)*)", text, re.MULTILINE)
    assert len(examples) >= 3
    for line, shown in examples:
        status = main(shlex.split(line))
        printed = "".join(capsys.readouterr())
        assert (printed == shown) if shown else (status == 0)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
