import numpy as np
import pytest

from voronoi_gui.core.checks import InputError
from voronoi_gui.files import (
    Draft,
    Sheet,
    Table,
    Workspace,
    parse_table,
    read_table,
    read_workspace,
    stamp_of,
    write_table,
    write_workspace,
)
from voronoi_gui.files.workspace import archive, migrations


@pytest.fixture
def sheet(file):
    text = "Tytuł\r\npłeć;długość;y\r\n00501;1,50;2\r\nb;3;NA\r\nc;5;6\r\nRazem;9,5;8\r\n"
    sheet, ids = Sheet(read_table(file(text.encode("cp1250")))).with_rows_added(2)
    sheet = sheet.with_numbers(ids, [1, 2], [[0.1, 1 / 3], [4, 5]]).without_rows([2, 5])
    return sheet.with_texts({(1, 2): "07", (1, 0): ""})


def as_csv(sheet, folder):
    write_table(folder / "out.csv", sheet)
    return (folder / "out.csv").read_bytes()


def test_everything_comes_back(sheet, tmp_path):
    arrays = {"run": np.arange(12.0).reshape(2, 3, 2).T, "none": np.empty((0, 2), np.int16)}
    write_workspace(tmp_path / "a.voronoi", Workspace(sheet, {"k": 2, "name": "ł"}, arrays))
    back = read_workspace(tmp_path / "a.voronoi")
    assert back.scene == {"k": 2, "name": "ł"}
    for name, array in arrays.items():
        np.testing.assert_array_equal(back.arrays[name], array, strict=True)
    assert back.sheet.points([1, 2])[0].tolist() == [0, 1, 4]
    assert back.sheet.with_rows_added(1)[1].tolist() == [6]
    assert as_csv(back.sheet, tmp_path) == as_csv(sheet, tmp_path)


def test_an_empty_document_comes_back(tmp_path):
    table = Table.of_columns({"x": np.empty(0), "y": np.empty(0)})
    write_workspace(tmp_path / "a.voronoi", Workspace(Sheet(table)))
    assert read_workspace(tmp_path / "a.voronoi").sheet.measurement_columns == (0, 1)


def test_a_newer_workspace_is_named_as_such(sheet, tmp_path, monkeypatch):
    with monkeypatch.context() as future:
        future.setattr(archive, "VERSION", 99)
        write_workspace(tmp_path / "a.voronoi", Workspace(sheet))
    with pytest.raises(InputError, match="format version 99"):
        read_workspace(tmp_path / "a.voronoi")


def test_older_entries_are_migrated(sheet, tmp_path, monkeypatch):
    with monkeypatch.context() as past:
        past.setattr(archive, "VERSION", 1)
        write_workspace(tmp_path / "a.voronoi", Workspace(sheet))
    monkeypatch.setitem(migrations.STEPS, ("table", 1), lambda old: old | {"measurements": [2]})
    back = read_workspace(tmp_path / "a.voronoi")
    assert (back.version, back.sheet.measurement_columns) == (1, (2,))


def test_damage_is_noticed(sheet, tmp_path, file):
    write_workspace(tmp_path / "a.voronoi", Workspace(sheet))
    good = (tmp_path / "a.voronoi").read_bytes()
    for bad in (b"", b"x,y\n1,2", good[:-30], good.replace(b"1,50", b"1,51")):
        with pytest.raises(InputError, match="damaged"):
            read_workspace(file(bad, "bad.voronoi"))


def test_a_draft_writes_its_table_once(sheet, tmp_path):
    folder = tmp_path / "draft"
    draft = Draft(folder)
    draft.write(Workspace(sheet))
    (table_file,) = folder.glob("table-*")
    stamp = stamp_of(table_file)
    edited = sheet.without_rows([0])
    draft.write(Workspace(edited, {"k": 3}))
    assert stamp_of(table_file) == stamp
    back = Draft(folder).read()
    assert (back.scene, as_csv(back.sheet, tmp_path)) == ({"k": 3}, as_csv(edited, tmp_path))
    draft.write(Workspace(Sheet(parse_table("a,b\n1,2"))))
    assert not table_file.exists()
    assert Draft(folder).read().sheet.names == ("a", "b")


def test_a_failed_draft_leaves_the_one_before(sheet, tmp_path):
    draft = Draft(tmp_path / "draft")
    draft.write(Workspace(sheet))
    with pytest.raises(TypeError):
        draft.write(Workspace(Sheet(parse_table("a,b\n1,2")), {"not JSON": object()}))
    assert Draft(tmp_path / "draft").read().sheet.names == sheet.names
