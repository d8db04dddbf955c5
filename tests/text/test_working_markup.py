import re
import shutil
import subprocess

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QTextBrowser

from voronoi_gui.core.cloud import Cloud
from voronoi_gui.core.stepping import Partition, steps_from
from voronoi_gui.text.working import (
    Blackboard,
    Formula,
    Prose,
    SectionTitle,
    WorkedRow,
    WorkedTable,
    as_html,
    as_latex,
    as_markdown,
    row_of_anchor,
)

TEXTBOOK = [[2, 10], [2, 5], [8, 4], [5, 8], [7, 5], [6, 4], [1, 2], [4, 9]]
needs_latex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")


def textbook_run():
    cloud = Cloud.of(TEXTBOOK, np.arange(10, 18))
    first = Partition(cloud, cloud.points[[0, 3, 6]])
    run = [first, *steps_from(first)]
    return Blackboard(cloud, name_of=lambda row: f"A{row - 9}").run(run[:4])


def compiled_pages(fragment, folder):
    """Compiles with only the packages that the fragment's comment asks for."""
    packages = "".join(re.findall(r"^% .*(\\usepackage\S+)", fragment, re.MULTILINE))
    document = rf"\documentclass[a4paper]{{article}}{packages}\begin{{document}}"
    (folder / "a.tex").write_text(f"{document}\n{fragment}\\end{{document}}", "utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "a.tex"]
    log = subprocess.run(command, cwd=folder, capture_output=True).stdout.decode(errors="replace")
    pages = re.search(r"Output written on a.pdf \((\d+) page", log)
    assert pages, log[-1500:]
    return int(pages[1])


def test_latex_has_fractions_and_subscripts():
    latex = as_latex([Formula("C_1 = {1, 2} · J_W(after) = 23/24 ≈ 1.5e-07")])
    assert (
        r"$C_{1} = \{1, 2\} \cdot J_{W}(\mbox{after}) = \frac{23}{24} \approx 1.5 \times 10^{-7}$"
    ) in latex


@pytest.mark.parametrize(
    "line",
    [
        SectionTitle("<b>a_b 5%"),
        Prose("<b>a_b 5%"),
        Formula("x", "<b>a_b 5%"),
        WorkedTable((Prose("x"),), (WorkedRow((Prose("<b>a_b 5%"),)),)),
    ],
)
def test_users_text_stays_text(line):
    assert "&lt;b&gt;a_b" in as_html([line])
    assert r"\<b\>a\_b" in as_markdown([line])
    assert r"\textless{}b\textgreater{}a\_b 5\%" in as_latex([line])


@needs_latex
def test_any_text_compiles(tmp_path):
    codes = [*range(0x500), *range(0x2000, 0x2300), 0x65E5, 0x1F600]
    names = ["".join(map(chr, codes[i : i + 8])) for i in range(0, len(codes), 8)]
    rows = tuple(WorkedRow((Prose(name), Formula("1"))) for name in ["[1]", "*", *names])
    table = WorkedTable((Prose("ą ę α"), Formula("x")), rows)
    assert compiled_pages(as_latex([SectionTitle("dąb α Ж"), table]), tmp_path) > 1


@needs_latex
def test_eight_points_and_three_steps_fit_two_pages(tmp_path):
    latex = as_latex(textbook_run())
    assert "Step 3" in latex
    assert "usepackage" not in latex
    assert compiled_pages(latex, tmp_path) == 2


def test_pointing_at_a_row_names_its_point(qtbot):
    browser = QTextBrowser()
    qtbot.addWidget(browser)
    browser.setHtml(as_html(textbook_run()))
    browser.show()
    assert browser.find("(4, 9)")
    assert browser.find("A3")
    place = browser.cursorRect().center() - QPoint(4, 0)
    assert row_of_anchor(browser.anchorAt(place)) == 12
    assert row_of_anchor("") is None
