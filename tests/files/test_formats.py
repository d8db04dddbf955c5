"""Formats other than delimited text and workbooks, and pipes."""

import contextlib
import datetime
import decimal
import gzip
import io
import json
import os
import random
import sys
import threading
import zipfile

import numpy as np
import polars as pl
import pytest
import scipy.io
import xlsxwriter
from PIL import Image

from voronoi_gui.core.checks import InputError
from voronoi_gui.files import (
    Classes,
    Sheet,
    check_table_target,
    parse_table,
    preview_table,
    read_table,
    sheet_names,
    write_table,
)
from voronoi_gui.files.formats import content, json_records, parquet

POINTS = [[1.234, 5.678], [2.345, 6.789]]  # which would read two ways among semicolons
ARFF = (
    "% a, b\n@RELATION r\n@attribute p real\n@attribute q NUMERIC\n@data\n1.234,5.678\n2.345,6.789"
)
RECORDS = [{"p": p, "q": q} for p, q in POINTS]


def written(write):
    write(stream := io.BytesIO())
    return stream.getvalue()


def as_parquet(columns):
    return written(pl.DataFrame(columns).write_parquet)


def as_workbook(stream):
    with xlsxwriter.Workbook(stream) as book:
        sheet = book.add_worksheet()
        for place, row in enumerate([["p", "q"], *POINTS]):
            sheet.write_row(place, 0, row)


def zipped(name):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr(name, "1,2")
    return stream.getvalue()


def rows(table):
    return [list(table.cells(row)) for row in range(table.n_rows)]


SAMPLES = {
    "gzip": gzip.compress(b"p,q\n1.234,5.678\n2.345,6.789\n"),
    "parquet": as_parquet(RECORDS),
    "arff": ARFF.encode(),
    "packed arff": gzip.compress(ARFF.encode()),
    "json": json.dumps(RECORDS, indent=1).encode("utf-8-sig"),
    "json lines": "\n".join(map(json.dumps, RECORDS)).encode(),
    "wrapped json": json.dumps({"n": 2, "result": {"records": RECORDS}}).encode(),
    "split json": json.dumps({"columns": ["p", "q"], "index": [0, 1], "data": POINTS}).encode(),
}


@pytest.mark.parametrize("kind", SAMPLES)
def test_a_format_is_known_by_its_content_and_never_written(file, tmp_path, kind):
    path = file(SAMPLES[kind], "misnamed.csv")
    table = read_table(path)
    assert (table.names, table.converted, sheet_names(path)) == (("p", "q"), True, [])
    assert table.points([0, 1])[1].tolist() == POINTS
    assert rows(preview_table(path, rows=1)) == [["1.234", "5.678"]]
    with pytest.raises(InputError, match="never written"):
        write_table(path, Sheet(table))
    write_table(tmp_path / "out.tsv", Sheet(table))
    assert (tmp_path / "out.tsv").read_text() == "p\tq\n1.234\t5.678\n2.345\t6.789\n"


@pytest.mark.parametrize("data", [*SAMPLES.values(), written(as_workbook)], ids=[*SAMPLES, "xlsx"])
def test_standard_input_to_standard_output(monkeypatch, capsysbinary, data):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    table = read_table("-")
    check_table_target("-")
    write_table("-", Sheet(table), Classes(np.arange(2), np.arange(2)))
    lines = capsysbinary.readouterr().out.splitlines()
    assert lines == [b"p,q,voronoi_class", b"1.234,5.678,1", b"2.345,6.789,2"]
    assert table.path is None


@pytest.mark.skipif(os.name == "nt", reason="no named pipes")
def test_a_pipe_is_read_once(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    writer = threading.Thread(target=pipe.write_bytes, args=[SAMPLES["parquet"]])
    writer.start()
    assert sheet_names(pipe) == []
    assert read_table(pipe).points([0, 1])[1].tolist() == POINTS
    writer.join()


def test_parquet_values_come_out_exactly(file):
    moment = datetime.datetime(2024, 1, 2, 3, 4, 5)
    cases = {
        "x": (0.1 + 0.2, "0.30000000000000004"),
        "id": (2**63 - 1, "9223372036854775807"),
        "code": ("00501", "00501"),
        "^a.*$": ('# a,"b"\nc', '# a,"b"\nc'),
        "price": (decimal.Decimal("1.10"), "1.10"),
        "day": (moment.date(), "2024-01-02"),
        "time": (moment.time(), "03:04:05"),
        "moment": (moment, "2024-01-02T03:04:05"),
        "zoned": (moment.replace(tzinfo=datetime.UTC), "2024-01-02T03:04:05+00:00"),
        "span": (datetime.timedelta(hours=36), "P1DT12H"),
        "yes": (True, "true"),
        "bytes": (b"\xff\x00", "ff00"),
        "list": ([1.5, None], "[1.5,null]"),
        "struct": ({"a": "b"}, '{"a":"b"}'),
        "picture": ({"data": b"a"}, '{"data": "b\'a\'"}'),
        "nothing": (None, ""),
    }
    columns = {name: [value, None, None] for name, (value, _) in cases.items()}
    table = read_table(file(as_parquet(columns | {"x": [0.1 + 0.2, 1e-300, None]})))
    assert table.names == tuple(cases)
    gaps = [""] * (len(cases) - 1)
    assert rows(table) == [[text for _, text in cases.values()], ["1e-300", *gaps], ["NA", *gaps]]


def test_parquet_keeps_every_digit_and_takes_no_text_for_a_measurement(file, as_if_large):
    rng = np.random.default_rng(0)
    points = rng.normal(size=(2000, 2)) * 10.0 ** rng.integers(-20, 20, size=(2000, 2))
    kinds = rng.choice(["1", "2", "7"], 2000)
    table = read_table(file(as_parquet({"0": points[:, 0], "1": points[:, 1], "s": kinds})))
    assert (table.names, table.layout.measurements) == (("0", "1", "s"), (0, 1))
    assert np.array_equal(table.points([0, 1])[1], points)


def test_arff_with_quotes_gaps_and_sparse_rows():
    table = parse_table(
        "@relation 'a b'\n@attribute 'sepal length' real % cm\n@attribute \"it's\"\tinteger [0,9]\n"
        "@attribute size{3,'2',1}\n@attribute note string\n@attribute day date 'yyyy-MM-dd'\n"
        "@data\n% none\n1.5, 7, 1, 'O\\'Neil, 5%', 2024-01-02\n\n?,2,'2','?',?,{3}\n"
        '{0 2.5, 3 "a b"}\n{}\n'
    )
    assert table.names == ("sepal length", "it's", "size", "note", "day")
    assert rows(table) == [
        ["1.5", "7", "1", "O'Neil, 5%", "2024-01-02"],
        ["", "2", "2", "?", ""],
        ["2.5", "0", "3", "a b", ""],
        ["0", "0", "3", "", ""],
    ]
    assert table.layout.measurements == (0, 1)


def test_json_values_come_out_exactly():
    table = parse_table(
        '[{"x": 0.30000000000000004, "id": 123456789012345678901234567890, "code": "007"},'
        '{"more": {"ż": [1, null]}, "x": 1e-300, "id": null, "yes": true}, {}]'
    )
    assert table.names == ("x", "id", "code", "more", "yes")
    assert rows(table) == [
        ["0.30000000000000004", "123456789012345678901234567890", "007", "", ""],
        ["1e-300", "", "", '{"ż": [1, null]}', "true"],
        ["NA", "", "", "", ""],
    ]


def collection(*shapes, **members):
    features = [
        {"type": "Feature", "geometry": {"type": kind, "coordinates": at}, "properties": details}
        for kind, at, details in shapes
    ]
    return json.dumps({"type": "FeatureCollection", "features": features, **members})


def test_geojson_points():
    oslo = ("Point", [10.75, 59.91], {"name": "Oslo", "latitude": "60 N"})
    others = ("LineString", [[0, 0], [1, 1]], {"name": "E6"}), ("MultiPoint", POINTS, None)
    table = parse_table(collection(oslo, *others))
    assert table.names == ("longitude", "latitude", "name", "latitude (2)")
    assert [row[:3] for row in rows(table)] == [
        ["10.75", "59.91", "Oslo"],
        ["", "", "E6"],
        ["1.234", "5.678", ""],
        ["2.345", "6.789", ""],
    ]
    projected = collection(oslo, crs={"properties": {"name": "EPSG:3857"}})
    assert parse_table(projected).names[:2] == ("x", "y")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (written(lambda stream: np.save(stream, np.eye(2))), "NumPy"),
        (written(lambda stream: np.savez(stream, np.eye(2))), "NumPy"),
        (written(lambda stream: scipy.io.savemat(stream, {"a": np.eye(2)})), "MATLAB"),
        (written(pl.DataFrame(RECORDS).write_ipc), "Arrow"),
        *(
            (written(lambda stream, kind=kind: Image.new("RGB", (2, 2)).save(stream, kind)), kind)
            for kind in ("PNG", "JPEG", "GIF", "TIFF", "BMP", "PDF")
        ),
        (b"$FL2@(#) IBM SPSS STATISTICS", "SPSS"),
        (b"<stata_dta><header>", "Stata"),
        (bytes(12) + b"\xc2\xea\x81\x60", "SAS"),
        (gzip.compress(b"RDX3\nX\n"), r"\(R\)"),
        (b"\x89HDF\r\n\x1a\n", "HDF5"),
        (b"SQLite format 3\0", "SQLite"),
        (b"<html><table><tr><td>1", "HTML"),
        (zipped("a.csv"), "zip archive"),
        (zipped("word/document.xml"), "Word"),
        (gzip.compress(SAMPLES["gzip"]), "gzip"),
        (gzip.compress(b""), "empty"),
        (SAMPLES["gzip"][:-5], "cut short"),
        (SAMPLES["parquet"][:-5], "Parquet file cannot be read"),
        (ARFF + ",3", "Line 7 does not have one value"),
        (ARFF + "\n{2 1}", "Line 8 is not valid ARFF"),
        (ARFF.replace("real", "relational"), "'relational'"),
        (ARFF.replace("@data", ""), "no @data"),
        ('[{"x": 1},\n{"x": }]', "line 2, column 7"),
        ("[" * 100_000, "nested too deeply"),
        ("[]", "no records"),
        (collection(("Polygon", [POINTS], {})), "no points"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(file, data, cause):
    with pytest.raises(InputError, match=cause):
        read_table(file(data))


@pytest.mark.parametrize("names", ["PAR1,PAR2", "BM,CDF", "[m],[s]", "%a,@relation", "ORC,X"])
def test_column_names_are_not_taken_for_signatures(file, names):
    table = read_table(file(names + "\n1.5,2\n3,4.5\n"))
    assert (table.n_rows, table.converted) == (2, False)


def test_a_bomb_is_refused_long_before_it_is_unpacked(file, monkeypatch):
    sizes, check = [], content.check_size

    def note_unpacked(rows):
        sizes.append(2048 * rows)  # a row is counted for two lines of a kilobyte
        check(rows=rows)

    monkeypatch.setattr(content, "check_size", note_unpacked)
    megabyte = gzip.compress((b"1234567," * 127 + b"1234567\n") * 1024)
    with pytest.raises(InputError, match="unpacks to over 4 GB"):
        read_table(file(megabyte * 5000))
    assert max(sizes) < 300 << 20  # gzip reads 128 KB ahead, which hides some of the rate
    with pytest.raises(InputError, match="binary"):
        read_table(file(gzip.compress(bytes(1 << 20)) * 3000))


def test_limits_apply_to_what_is_unpacked(file, monkeypatch):
    monkeypatch.setattr(content, "MAX_FILE_BYTES", 50_000)
    monkeypatch.setattr(parquet, "MAX_FILE_BYTES", 50_000)
    monkeypatch.setattr(json_records, "MAX_BYTES", 5_000)
    for data in (
        gzip.compress(b"1,2\n" * 20_000),
        as_parquet({"x": [1] * 99, "s": ["a" * 999] * 99}),
    ):
        with pytest.raises(InputError, match="unpacks to over"):
            read_table(file(data))
    with pytest.raises(InputError, match="JSON is read up to"):
        read_table(file(gzip.compress(json.dumps(RECORDS * 500).encode())))


def test_a_decoder_that_dies_takes_nothing_with_it(file, monkeypatch):
    script = "import os; print('[[\"x\"], [], 2]\\n1.5', flush=True); os._exit(134)"
    monkeypatch.setattr(parquet, "_DECODER", file(script, "decoder.py"))
    with pytest.raises(InputError, match="Parquet file cannot be read"):
        read_table(file(SAMPLES["parquet"]))


@pytest.mark.parametrize("kind", SAMPLES)
def test_a_damaged_file_is_read_or_refused(file, kind):
    rng, outcomes = random.Random(kind), []
    for _ in range(3 if kind == "parquet" else 100):
        data = bytearray(SAMPLES[kind])
        place = rng.randrange(len(data))
        data[place : place + rng.randrange(2)] = [rng.choice(b"\0\xff\n\"',{}[]?%@19 ")]
        with contextlib.suppress(InputError):
            table = read_table(file(bytes(data)))
            outcomes.append(len(table.points(table.layout.numeric)[0]))
    assert all(count <= 3 for count in outcomes)
