"""Damage to a file of any other format, or to a typed answer, gives a result or an InputError."""

import contextlib
import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.command import run
from tests.files.test_fuzz import seeded, slots, use
from voronoi_gui.core.checks import InputError
from voronoi_gui.files import Sheet, read_table
from voronoi_gui.model.practice.answers import read_answer

__all__ = ["run"]
CASES = Path(__file__).parents[1] / "cases"
ARFF = "@relation r\n@attribute x real\n@attribute 'y z' numeric\n@attribute c {a,'b c'}\n@data\n"
POINT = {"type": "Feature", "geometry": {"type": "Point", "coordinates": [10.5, 59]}}
SOUND = [
    ("a.arff", ARFF + "1,2,a\n% note\n3,?,'b c'\n5,6,a\n"),
    ("sparse.arff", ARFF + "{0 1,1 2}\n{1 4,2 'b c'}\n"),
    ("a.json", json.dumps([{"x": 1, "y": {"z": 2.5}, "c": "a"}, {"x": None, "y": {"z": 3}}])),
    ("a.jsonl", '{"x": 1, "y": 2}\n{"x": 3, "y": [4]}\n'),
    ("a.geojson", json.dumps({"type": "FeatureCollection", "features": [POINT, POINT]})),
    ("degrees.csv", "lat;lon\n52°13′N;21°0′E\n50°3'41\"N;19°56′W\n"),
    ("suffixes.csv", "x,y\n1.5M,2k\n3B,-999\n$4K,5%\n"),
]
PIECES = [*"{}[],:'\"%?@\\ \n-", "", "null", "true", "1e999", "9" * 25, "NaN", "\\ud800", "@data"]
WRONG_VALUES = [None, True, -1, 0, 1.5, 1e308, 10**400, "", "\ud800", [], [[]], [None], {}]


@pytest.mark.parametrize(("name", "text"), SOUND, ids=[name for name, _ in SOUND])
@seeded
@given(st.data())
def test_a_damaged_file_is_read_or_refused(tmp_path, name, text, data):
    tokens = re.findall(r"\w+|\W", text)
    for place in data.draw(st.lists(st.integers(0, len(tokens) - 1), min_size=1, max_size=3)):
        tokens[place] = data.draw(st.sampled_from(PIECES) | st.sampled_from(tokens))
    (tmp_path / name).write_text("".join(tokens), encoding="utf-8")
    with contextlib.suppress(InputError):
        use(Sheet(read_table(tmp_path / name)), tmp_path)


def test_a_model_with_any_wrong_entry_is_used_or_refused_in_one_line(run):
    model = json.loads((CASES / "customers-v1.model.json").read_text())
    for holder, key in list(slots(model)):
        right = holder[key]
        for holder[key] in WRONG_VALUES:
            Path("m.json").write_text(json.dumps(model))
            assert run("n.csv --model m.json -o out.csv", n="age,spending\n25,0\n,900\n60,40\n")
        holder[key] = right


@seeded
@given(
    st.lists(st.sampled_from([*"0123/.,;()−-+e ^²√", "9" * 400, "e999"])).map("".join),
    st.integers(1, 3),
)
def test_any_answer_is_read_or_refused(text, count):
    with contextlib.suppress(InputError):
        assert len(read_answer(text, count)) == count
