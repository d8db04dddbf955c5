import numpy as np
import pytest

from voronoi_gui.core.checks import InputError
from voronoi_gui.files import Sheet, Table, parse_table
from voronoi_gui.files.save.clipboard_text import clipboard_text


def test_random_edits_agree_with_a_dictionary_and_leave_earlier_sheets_alone():
    rng = np.random.default_rng(0)
    start = rng.integers(9, size=(40, 2)).astype(float)
    start[::7, 1] = np.nan
    sheet = Sheet(Table.of_columns({"x": start[:, 0], "y": start[:, 1]}))
    model, history = dict(enumerate(map(tuple, start))), []
    for action in rng.integers(3, size=120):
        rows = rng.choice(list(model), 2).tolist()
        if action == 0:
            sheet, ids = sheet.with_rows_added(3)
            model = model | dict.fromkeys(ids.tolist(), (np.nan, np.nan))
        elif action == 1:
            sheet = sheet.without_rows(rows)
            model = {row: point for row, point in model.items() if row not in rows}
        else:
            column, value = int(rng.integers(2)), rng.normal()
            sheet = sheet.with_numbers(rows, [column], [[value], [value]])
            model = model | {
                row: (model[row][0], value) if column else (value, model[row][1]) for row in rows
            }
        history.append((sheet, model))
    for sheet, model in history:
        usable = {row: point for row, point in model.items() if np.isfinite(point).all()}
        rows, points = sheet.points([0, 1])
        assert list(zip(rows.tolist(), map(tuple, points), strict=True)) == list(usable.items())
        assert sheet.rows_other_than(sheet.points([0, 1])[0]).tolist() == [
            row for row in model if row not in usable
        ]
        assert [sheet.row_at(place) for place in range(sheet.n_rows)] == list(model)
        assert [sheet.position_of(row) for row in model] == list(range(len(model)))


def test_a_small_edit_shares_the_large_ones_before_it():
    sheet, ids = Sheet(Table.of_columns({"x": np.empty(0)})).with_rows_added(10_000)
    large = sheet.with_numbers(ids, [0], np.ones((10_000, 1))).without_rows(ids[:5000])
    later = large.with_numbers([9000], [0], [[2]]).without_rows([9001])
    assert later.edits.runs[0] is large.edits.runs[0]
    assert later.removed.runs[0] is large.removed.runs[0]


def test_the_patch_holds_only_what_changed_in_the_columns():
    sheet = Sheet(parse_table("s,x,y\na,1,2\nb,3,4\nc,5,6\nd,7,8")).without_rows([3])
    dropped, rows, points = sheet.with_texts({(0, 0): "z", (1, 1): "9", (2, 2): "?"}).patch([1, 2])
    assert (dropped.tolist(), rows.tolist(), points.tolist()) == ([1, 2, 3], [1], [[9, 4]])


@pytest.mark.parametrize(
    ("table", "typed", "number", "shown"),
    [
        ("x,y\n1.5,2", "2.50", 2.5, "2.50"),
        ("x,y\n1.5,2", "2,5", 2.5, "2.5"),
        ("x;y\n1,5;2", "2.5", 2.5, "2,5"),
        ("x;y\n1,5;2", "1.234", 1.234, "1,2340"),
        ("x;y\n1,5;2", "1,234", 1.234, "1,2340"),
    ],
)
def test_typed_numbers(table, typed, number, shown):
    sheet = Sheet(parse_table(table)).with_texts({(0, 0): typed})
    assert (sheet.points([0])[1].item(), sheet.text(0, 0)) == (number, shown)


def test_a_typed_number_that_reads_two_ways_is_refused():
    with pytest.raises(InputError, match=r"type 1\.234 or 1234"):
        Sheet(parse_table("x,y\n1.5,2")).with_texts({(0, 0): "1,234"})


def test_copied_text_is_safe_and_pastes_back():
    sheet = Sheet(Table.of_columns({"=n": ["@a", "b\tc"], "x": np.array([-1.5, 0.1])}))
    text = clipboard_text(sheet, [0, 1], [0, 1], header=True)
    assert text == "'=n\tx\n'@a\t-1.5\n\"b\tc\"\t0.1\n"
    assert Sheet(parse_table(text)).text(0, 0) == "@a"


@pytest.mark.parametrize("n", [0, 5, 40_000])
def test_new_tables_keep_every_bit(n):
    values = np.random.default_rng(0).normal(size=(n, 2)) * 1e-3
    table = Table.of_columns({"x": values[:, 0], "s": ["a,b"] * n, "y": values[:, 1]})
    assert np.array_equal(table.points([0, 2])[1], values)


@pytest.mark.parametrize("large", [False, True])
def test_categories_are_in_natural_order(request, large):
    if large:
        request.getfixturevalue("as_if_large")
    values = ["b10", " b2 ", "10", "2", "2.0", "NA", "gone", "e\u0301", "é"]
    sheet = Sheet(parse_table("c,x\n" + "".join(f"{value},1.5\n" for value in values)))
    sheet, _ = sheet.without_rows([6]).with_rows_added(2)
    codes, names = sheet.with_texts({(9, 0): "A"}).categories(0)
    assert names == ["2", "10", "A", "b2", "b10", "é"]
    assert codes.tolist() == [4, 3, 1, 0, 0, -1, -1, 5, 5, 2, -1]


def test_too_many_categories():
    with pytest.raises(InputError, match="more than 1,000"):
        Sheet(Table.of_columns({"x": np.arange(1001.0)})).categories(0)
