"""Whatever the bytes, the readers give a result or an InputError, and saving loses nothing."""

import contextlib
import csv
import io
import json
import zipfile
from collections import Counter

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from voronoi_gui.core.checks import InputError
from voronoi_gui.files import (
    SEPARATORS,
    Classes,
    ReadOptions,
    Sheet,
    Workspace,
    parse_table,
    preview_table,
    read_table,
    read_workspace,
    write_table,
    write_workspace,
)
from voronoi_gui.files.delimited import cells, parsers, polars_parser, python_parser
from voronoi_gui.files.delimited.bit_count import plain_shape
from voronoi_gui.files.delimited.notation import Notation
from voronoi_gui.files.delimited.pages import paged
from voronoi_gui.files.delimited.records import SplitRecords
from voronoi_gui.files.detect.separators import filled_width
from voronoi_gui.files.save.clipboard_text import clipboard_text
from voronoi_gui.files.save.formula_guard import with_formulas_guarded

seeded = settings(
    derandomize=True, deadline=None, max_examples=120, suppress_health_check=list(HealthCheck)
)

NUMBERS = ["1", "23", "-4", "0", "1.5", "-2.25", "1,5", "1,234", "1.234", "1e3", "00501", "+7"]
ODDITIES = ["", "", " ", "NA", "-", "inf", "x", "y", "Total", "voronoi_class", "é", "5 kg", "(3)"]
ODDITIES += ["=A1", "-a", "-1+1", "@x", "#", "# c", "1 234", '"1,5"', '"a\nb"', '"', '5"', '""']
ODDITIES += [" 2", "3 ", "1e", ".5", "5.", "-", "1,234.5", "1.234,5", "\0", "1e200", "−1", '"7"']
separators = st.sampled_from(list(SEPARATORS.values()))
any_cell = st.sampled_from(NUMBERS * 3 + ODDITIES)
soup = st.lists(st.sampled_from([*NUMBERS, *ODDITIES, *',,;;\t| \n\n\n\n\r"', "\r\n"])).map("".join)


@st.composite
def tables(draw):
    separator, width = draw(separators), draw(st.integers(1, 4))
    newline = draw(st.sampled_from(["\n", "\r\n", "\r"]))
    row = st.lists(any_cell, min_size=width, max_size=width) | st.lists(any_cell, max_size=5)
    header = draw(st.sampled_from([[], [list("abcd"[:width])], [["Title"], list("abcd"[:width])]]))
    rows = header + draw(st.lists(row, min_size=1, max_size=7))
    return newline.join(map(separator.join, rows)) + draw(st.sampled_from(["", newline]))


def use(sheet, folder):
    columns = range(len(sheet.names))
    rows = sheet.rows_at(np.arange(min(sheet.n_rows, 20)))
    clipboard_text(sheet, rows, columns, header=True)
    sheet.line_numbers(rows)
    sheet.table.remark_lines.tolist()
    assert all(judgement.what for judgement in sheet.judgements)
    sheet.categories(0)
    usable, _ = sheet.points(sheet.measurement_columns or [0])
    write_table(folder / "out.csv", sheet, Classes(usable, usable % 3))


@seeded
@given((soup | tables()).map(str.encode) | st.binary())
def test_any_file_is_read_or_refused(tmp_path, content):
    path = tmp_path / "in.csv"
    path.write_bytes(content)
    with contextlib.suppress(InputError):
        preview_table(path, rows=2)
    with contextlib.suppress(InputError):
        use(Sheet(read_table(path)), tmp_path)


@seeded
@given(soup | tables(), separators, st.sampled_from(".,"))
def test_polars_finds_what_python_finds(text, separator, decimal):
    for page in paged([text.encode()], separator, 1):
        quick, plain = np.empty((2, page.n_rows, 2))
        polars_parser.read_numbers([page], [2, 0], [Notation(decimal, "kg")] * 3, quick)
        python_parser.read_numbers([page], [2, 0], [Notation(decimal, "kg")] * 3, plain)
        quick[np.isinf(quick)] = plain[np.isinf(plain)] = np.nan
        np.testing.assert_array_equal(quick, plain)
        found = polars_parser.texts(page, 1), python_parser.texts(page, 1)
        quick, plain = ([texts[code] for code in codes] for codes, texts in found)
        assert [text.strip() for text in quick] == [text.strip() for text in plain]


@settings(seeded, max_examples=400)
@given(st.data(), separators, st.sampled_from(".,"))
def test_numpy_finds_what_python_finds(data, separator, decimal):
    odd = st.sampled_from(
        [*ODDITIES, "nan", "1_0", "0x1", "1d3", "٣", "\xa01", "1\x1c", "1\0", "1e999"]
    )
    texts = data.draw(st.lists(st.sampled_from(NUMBERS), min_size=4, max_size=4))
    texts[data.draw(st.integers(0, 3))] = data.draw(odd | st.just("1"))
    text = "{1}{0}{2}\n{3}{0}{4}".format(separator, *texts)
    for page in paged([text.encode()], separator, 1):
        quick, plain = np.empty((2, page.n_rows, 2))
        parsers.read_numbers([page], [1, 0], [Notation(decimal)] * 2, quick, 4)
        python_parser.read_numbers([page], [1, 0], [Notation(decimal)] * 2, plain)
        np.testing.assert_array_equal(quick, plain)


@seeded
@given(soup | tables(), separators)
def test_numpy_counts_the_cells_that_python_splits(text, separator):
    grid = SplitRecords(text.encode(), separator)
    assert grid.widths[grid.rows].tolist() == [len(grid.cells(record)) for record in grid.rows]


@seeded
@given(
    st.lists(st.lists(st.text('a1,"\n\r é', min_size=1).map("a{}".format), min_size=1), max_size=5)
)
def test_cells_agree_with_the_csv_module(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    grid = SplitRecords(text.getvalue().encode(), ",")
    assert [grid.cells(record) for record in grid.rows] == rows


@seeded
@given(soup | tables(), separators)
def test_no_formula_escapes_the_guard(text, separator):
    before = SplitRecords(text.encode(), separator)
    after, _ = with_formulas_guarded(before)
    for record in before.rows:
        for old, new in zip(before.cells(record), after.cells(record), strict=True):
            is_harmless = not old.strip('0123456789.,e+-" \r\n')
            assert new == cells.guarded(old) or (is_harmless and new == old)


@seeded
@given(tables(), st.sampled_from([None, ".", ","]), st.booleans(), st.data())
def test_a_saved_table_reopens_to_the_same_numbers(tmp_path, text, decimal, classed, data):
    try:
        sheet = Sheet(parse_table(text, ReadOptions(decimal=decimal)))
    except InputError:
        return
    columns = sheet.measurement_columns
    if not columns:
        return
    values = st.lists(
        st.sampled_from([1.234, -5.0, 0.1 + 0.2]), min_size=len(columns), max_size=len(columns)
    )
    widths = Counter(filled_width(sheet.table.cells(row)) for row in range(sheet.n_rows))
    first, second, *_ = *sorted(widths.values(), reverse=True), 0, 0
    if not second or first > second + 1:  # or a new row would decide which of the others are odd
        sheet, _ = sheet.with_rows_added(data.draw(st.integers(0, 1)))
    for row in sheet.points(columns)[0][:1].tolist() + list(range(sheet.table.n_rows, sheet.n_ids)):
        # Unlike in each row, or one labelled Total could come to be the sum of the others.
        sheet = sheet.with_numbers([row], columns, np.multiply(data.draw(values), 2**row))
    rows, points = sheet.points(columns)
    if 2 * len(rows) <= sheet.n_rows:
        return
    write_table(tmp_path / "out.csv", sheet, Classes(rows, rows % 2) if classed else None)
    again = Sheet(read_table(tmp_path / "out.csv"))
    if classed and sheet.class_column is not None:
        columns = [column - (column > sheet.class_column) for column in columns]
    assert again.points(columns)[1].tolist() == points.tolist()


@pytest.fixture
def workspace_bytes(tmp_path):
    sheet, ids = Sheet(parse_table("Title\nn;x;y\na;1,5;2\nb;3;4\nTotal;4,5;6\n")).with_rows_added(
        2
    )
    sheet = sheet.with_numbers(ids, [1, 2], np.eye(2)).with_texts({(0, 0): "c"}).without_rows([1])
    write_workspace(tmp_path / "good.voronoi", Workspace(sheet, {"k": 2}, {"run": np.eye(2)}))
    return (tmp_path / "good.voronoi").read_bytes()


@seeded
@given(st.data())
def test_a_workspace_with_changed_bytes_is_read_or_refused(tmp_path, workspace_bytes, data):
    content = bytearray(workspace_bytes)
    places = st.integers(0, len(content) - 1)
    for place in data.draw(st.lists(places, min_size=1, max_size=3)):
        content[place] = data.draw(st.integers(0, 255))
    (tmp_path / "bad.voronoi").write_bytes(content[: data.draw(st.none() | places)])
    with contextlib.suppress(InputError):
        use(read_workspace(tmp_path / "bad.voronoi").sheet, tmp_path)


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


def test_a_workspace_with_any_wrong_entry_is_read_or_refused(tmp_path, workspace_bytes):
    with zipfile.ZipFile(io.BytesIO(workspace_bytes)) as good:
        members = {name: good.read(name) for name in good.namelist()}
    manifest = json.loads(members["manifest.json"])
    for holder, key in list(slots(manifest)):
        right = holder[key]
        for holder[key] in (None, -1, 0, 1.0, 10**12, "", "\ud800", "|O", [], [[]], {}):
            with zipfile.ZipFile(tmp_path / "bad.voronoi", "w") as bad:
                for name, content in (members | {"manifest.json": json.dumps(manifest)}).items():
                    bad.writestr(name, content)
            with contextlib.suppress(InputError):
                use(read_workspace(tmp_path / "bad.voronoi").sheet, tmp_path)
        holder[key] = right


@st.composite
def nearly_plain(draw):
    """Regular lines, some longer than a word of bits, with up to two bytes changed."""
    separator, width = draw(separators), draw(st.integers(1, 4))
    row = st.lists(
        st.sampled_from(["1", "-2.5", "3" * 30, "4" * 70]), min_size=width, max_size=width
    )
    newline = draw(st.sampled_from(["\n", "\r\n"]))
    text = list("".join(separator.join(each) + newline for each in draw(st.lists(row, min_size=1))))
    marks = [place for place, mark in enumerate(text) if not mark.isdigit()]
    for place in draw(st.lists(st.sampled_from(marks) | st.integers(0, len(text) - 1), max_size=2)):
        text[place] = draw(st.sampled_from(["", separator, separator, *'\n\r"# x']))
    return "".join(text).encode(), separator


@settings(seeded, max_examples=600)
@given(nearly_plain())
def test_the_census_counts_what_the_grid_counts(case):
    if shape := plain_shape(*case):
        grid = SplitRecords(*case)
        assert grid.widths[grid.rows].tolist() == [shape[1]] * shape[0]
        assert (len(grid.line_ends), len(grid.quotes), len(grid.lone_returns)) == (shape[0], 0, 0)


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        (b"1.5,-2\n" * 1000, (1000, 2)),
        (b"1,,3\r\n" * 99, (99, 3)),
        (b"1,2\n3,4,5\n6\n", None),
        (b"1,2\n,\n", None),
        (b"1,2\n# a,b\n", None),
    ],
)
def test_the_census_takes_only_plain_text(text, shape):
    assert plain_shape(text, ",") == shape


def test_batches_of_pages_give_what_single_rows_give(tmp_path, as_if_large):
    lines = [f"{row}.5,{-row}" for row in range(30_000)]
    odd = {7: "NA,1", 4000: "# note", 9000: '"3.25",4', 15_000: "brak,2", 21_000: "", 25_000: "8"}
    for row, line in odd.items():
        lines[row] = line
    (tmp_path / "in.csv").write_text("\n".join(["x,y", *lines]))
    table = read_table(tmp_path / "in.csv")
    rows, points = table.points([0, 1])
    kept = [row for row in range(30_000) if row not in odd or row == 9000]
    assert (table.line_numbers(rows) - 2).tolist() == kept
    assert points.tolist() == [[3.25, 4] if row == 9000 else [row + 0.5, -row] for row in kept]


@pytest.mark.parametrize("name", ["\0", "a\0b", "é\0", "é\x01", "é\x02\x1b"])
@pytest.mark.parametrize("is_typed", [False, True])
def test_a_control_character_does_not_make_a_saved_table_binary(tmp_path, name, is_typed):
    sheet = Sheet(parse_table(f"name,x\n{'a' if is_typed else name},1\nb,2\n"))
    write_table(tmp_path / "out.csv", sheet.with_texts({(0, 0): name}) if is_typed else sheet, None)
    again = Sheet(read_table(tmp_path / "out.csv"))
    assert again.points([1])[1].tolist() == [[1], [2]]
    assert again.text(0, 0) == name.replace("\0", "")


def test_a_number_with_a_point_stays_itself_beside_decimal_commas(tmp_path):
    sheet = Sheet(parse_table("a\tb\n1,5\t0.5\n2,5\t1\n1,234\t2\n"))
    write_table(tmp_path / "out.csv", sheet.with_numbers([0], [0, 1], [[1.5, 1.234]]), None)
    again = Sheet(read_table(tmp_path / "out.csv"))
    assert again.points([0, 1])[1].tolist() == [[1.5, 1.234], [2.5, 1], [1.234, 2]]


def test_polars_is_given_a_page_of_blanks():
    (page,) = paged([b"\t"], " ", 1)
    polars_parser.read_numbers([page], [0], [Notation()], np.empty((0, 1)))
    assert polars_parser.texts(page, 0)[1] == []
