"""Runs voronoi-cluster in the test's own process and folder."""

import json
from pathlib import Path

import numpy as np
import pytest

from voronoi_gui.cli import main

SIX = "x,y\n1,1\n2,2\n3,3\n3,4\n4,3\n5,2\n"


def table(points, header="a,b,c"):
    rows = (",".join("" if x != x else repr(x) for x in row) for row in np.array(points).tolist())
    return "\n".join([header, *rows] if header else rows) + "\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs the command in a folder with six.csv and any other files, given as name=text."""
    monkeypatch.chdir(tmp_path)

    def command(line, **files):
        for name, text in {"six": SIX, **files}.items():
            Path(f"{name}.csv").write_text(text, encoding="utf-8")
        status = main(line.split())
        out, err = capsys.readouterr()
        if status:
            assert (status, out, err.count("\n")) == (2, "", 1)
            return err
        return json.loads(out) if "--json" in line else out

    return command
