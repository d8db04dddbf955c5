import numpy as np
import pytest

from voronoi_gui.files import (
    Classes,
    Sheet,
    Workspace,
    parse_table,
    read_table,
    read_workspace,
    write_table,
    write_workspace,
)

PLACES = [[-70.5, -33.5], [21.0, 52.25]]


def places(sheet):
    return sheet.points(sheet.map_columns)[1].tolist()


@pytest.mark.parametrize(
    "header",
    [
        "lat,lon",
        "Latitude,Longitude",
        "LAT,Long_",
        "decimalLatitude,decimalLongitude",
        "pickup_lat,pickup_lng",
        "Lat (°N),Lon (°E)",
        "latitud,longitud",
        "Breitengrad,Längengrad",
        "szerokość geograficzna,długość geograficzna",
        "широта,долгота",
    ],
)
def test_names_make_a_map_in_any_order(header):
    sheet = Sheet(parse_table(f"size,{header}\n7,-33.5,-70.5\n9,52.25,21"))
    assert (sheet.map_columns, sheet.measurement_columns) == ((2, 1), (0, 1, 2))
    assert [(j.columns, j.overrule) for j in sheet.judgements] == [((2, 1), "flat")]
    turned = ",".join(reversed(header.split(",")))
    assert places(Sheet(parse_table(f"{turned}\n-70.5,-33.5\n21,52.25"))) == PLACES


@pytest.mark.parametrize(
    "text",
    [
        "szerokość,długość\n52.2,21\n50.1,19.9",
        "Breite,Länge\n52.2,21\n50.1,19.9",
        "longitud,anchura\n52.2,21\n50.1,19.9",
        "x,y\n52.2,21\n50.1,19.9",
        "lat,lon\n5200000,210000\n5000000,190000",
        "lat_error,lon_error\n0.2,0.1\n0.1,0.3",
        "ile lat,long jump\n12,4.5\n15,5.1",
        "force,power\n33.5 N,70.5 W\n20 N,60 W",
        'v,range\n1,"1.5, 2.5"\n2,"3.5, 4.5"',
    ],
)
def test_what_is_no_map(text):
    assert Sheet(parse_table(text)).map_columns is None


@pytest.mark.usefixtures("either_parser")
@pytest.mark.parametrize(
    "text",
    [
        "lat,lon\n33.5°S,70.5°W\n52.25°N,21°E",
        "lat,lon\n33.5 s,70.5 W\n52.25,21",
        "lat,lon\nS 33.5,W 70.5\nN52.25,E21",
        "lat;lon\n-33,500;-70,500\n52,250;21,000",
        "lat,lon\n33°30'S,70°30′W\n52°15'0\"N,21° 0' 0'' E",
        "lat,lon\n-33 30 00,-70:30\n52 15,21",
        "szerokość;długość\n33,5°S;70,5°W\n52°15′N;21°E",
        "33.5 S,70.5 W\n52.25 N,21 E",
        "33.5S 70.5W\n52.25N 21.0E",
        'name,location\na,"-33.5, -70.5"\nb,"52.25, 21.0"',
        "name;coordinates\na;-33.5, -70.5\nb;52.25, 21.0",
        "name;współrzędne\na;-33,5 -70,5\nb;52,25 21,0",
        'name,lon_lat\na,"-70.5,-33.5"\nb,"21,52.25"',
        'name,coordinates\na,"[-70.5, -33.5]"\nb,"[21, 52.25]"',
        'a,"(-33.5000, -70.5000)"\nb,"(52.2500, 21.0000)"',
        "name,where\na,33°30'S 70°30'W\nb,21°E 52°15'N",
        "WKT,v\nPOINT (-70.5 -33.5),1\nSRID=4326;Point Z(21 52.25 3),2",
        "geometry\nPOINT (-70.5 -33.5)\nPOINT (21 52.25)",
    ],
)
def test_ways_of_writing_places_before_and_after_saving(text, file, tmp_path):
    sheet = Sheet(read_table(file(text)))
    write_table(tmp_path / "out.csv", sheet, Classes(np.arange(2), np.arange(2)))
    assert places(sheet) == places(Sheet(read_table(tmp_path / "out.csv"))) == PLACES


def test_a_negative_pair_is_saved_as_it_was(file, tmp_path):
    text = 'name,location\n"a, b","-33.5, -70.5"\nc,"-1.5, 2.5"\n'
    sheet = Sheet(read_table(file(text)))
    write_table(tmp_path / "out.csv", sheet.with_texts({(1, 2): "-3"}))
    assert (tmp_path / "out.csv").read_text() == text.replace("2.5", "-3.0")


def test_impossible_minutes_are_skipped():
    assert places(Sheet(parse_table("lat,lon\n52°75'N,21°E\n52°15'N,21°E"))) == PLACES[1:]


def test_points_in_metres_give_flat_coordinates():
    sheet = Sheet(parse_table("geometry,v\nPOINT (637000 486000),1\nPOINT (567000 244000),2"))
    assert (sheet.map_columns, sheet.names[2:]) == (None, ("x", "y"))
    assert sheet.are_coordinates([2, 3])
    assert sheet.points([3, 1])[1].tolist() == [[486000, 1], [244000, 2]]


@pytest.mark.parametrize(
    ("cell", "moved", "added"),
    [
        ("POINT(21.0 52.20)", "POINT(19.5 52.2)", "POINT(1.0 2.0)"),
        ('"(52.20, 21.0)"', '"(52.2, 19.5)"', '"2.0, 1.0"'),
    ],
)
def test_an_edit_to_a_derived_column_rewrites_its_cell(cell, moved, added, file, tmp_path):
    sheet, ids = Sheet(
        read_table(file("s,location\n" + "".join(f"{s},{cell}\n" for s in "abc")))
    ).with_rows_added(1)
    sheet = sheet.with_texts({(0, 2): "19.5", (2, 1): "POINT (3 4)"})
    sheet = sheet.with_numbers([1, *ids], [2, 3], [[21, 52.2], [1, 2]])
    write_workspace(tmp_path / "a.voronoi", Workspace(sheet))
    back = read_workspace(tmp_path / "a.voronoi").sheet
    assert places(back) == [[19.5, 52.2], [21, 52.2], [3, 4], [1, 2]]
    assert back.categories(3)[1] == ["2", "4", "52.2"]
    write_table(tmp_path / "out.csv", back)
    lines = ["s,location", f"a,{moved}", f"b,{cell}", "c,POINT (3 4)", f",{added}"]
    assert (tmp_path / "out.csv").read_text().splitlines() == lines
