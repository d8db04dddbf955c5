import xml.etree.ElementTree as ET

import numpy as np
import pytest
from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from voronoi_gui.views.drawing.palette import Palette
from voronoi_gui.views.theme import LIGHT


def test_a_png_has_the_chosen_size(six, tmp_path):
    def fill(dialog):
        six.control("Width", dialog).setValue(1000)
        six.control("Height", dialog).setValue(700)

    six.in_next_dialog(fill)
    six.menu("export_picture", tmp_path / "a.png")
    with Image.open(tmp_path / "a.png") as image:
        assert image.size == (1000, 700)
        assert (0, 114, 178) in {colour for _, colour in image.convert("RGB").getcolors(10**6)}


def test_svg_and_pdf_are_true_vectors(six, tmp_path):
    six.menu("export_picture", tmp_path / "a.svg")
    six.menu("export_picture", tmp_path / "a.pdf")
    tags = {element.tag.rpartition("}")[2] for element in ET.parse(tmp_path / "a.svg").iter()}
    assert {"path", "text"} <= tags
    assert "image" not in tags
    pdf = (tmp_path / "a.pdf").read_bytes()
    assert pdf.startswith(b"%PDF")
    assert b"/Subtype /Image" not in pdf


@pytest.mark.parametrize("omitted", ["cells", "centres", "inertias"])
def test_each_part_can_be_left_out_on_its_own(six, tmp_path, omitted):
    six.menu(f"omit_{omitted}")
    six.menu("export_picture", tmp_path / "a.svg")
    drawing = (tmp_path / "a.svg").read_text(encoding="utf-8")
    shown = {
        "cells": LIGHT.tinted(1).name() in drawing,
        "centres": f'stroke="{LIGHT.colour(1).name()}"' in drawing,
        "inertias": "%</text>" in drawing,
    }
    assert [part for part in shown if not shown[part]] == [omitted]
    assert f'fill="{LIGHT.colour(1).name()}"' in drawing
    assert six.canvas.shown.display.shows_cells


def test_a_crowd_keeps_its_colours_without_its_cells(launch):
    user = launch(np.random.default_rng(0).normal(size=(25_000, 2)), [[-1, 0], [1, 0]])
    user.menu("omit_cells")
    user.menu("omit_centres")
    user.menu("copy_picture")
    image = QApplication.clipboard().image()
    pixels = np.array(image.constBits()).reshape(image.height(), image.width(), 4).astype(int)
    blueness = (pixels[..., 0] - pixels[..., 2])[image.height() // 2]
    left, right = np.array_split(blueness[np.abs(blueness) > 60], 2)
    assert np.median(left) > 0 > np.median(right)
    assert image.pixelColor(image.width() * 9 // 10, image.height() // 8).name() == LIGHT.paper


def test_a_dense_svg_has_no_seams(launch, tmp_path):
    corners = np.random.default_rng(0).normal(size=(25_000, 2)) / 50 + [[0, 0], [9, 9]] * 12_500
    launch(corners, [[0, 0]]).menu("export_picture", tmp_path / "a.svg")
    drawing = QSvgRenderer(str(tmp_path / "a.svg"))
    image = QImage(drawing.defaultSize(), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        drawing.render(painter)
    x, height = image.width() * 2 // 5, image.height()
    [tint] = {image.pixelColor(x, y).name() for y in range(height * 3 // 20, height * 11 // 20)}
    assert tint not in ("#ffffff", "#000000")


def test_the_gif_plays_the_whole_run_and_leaves_the_document_alone(six, tmp_path):
    state = six.state
    six.menu("export_run", tmp_path / "a.gif")
    with Image.open(tmp_path / "a.gif") as image:
        assert image.n_frames > 20
    assert six.state is state


def test_a_film_keeps_flat_colours_exactly_and_what_stands_still_alike():
    random = np.random.default_rng(0)
    frames = random.integers(0, 256, (3, 100, 200, 3), np.uint8)
    frames[:, :20], frames[:, 20:30], frames[:, 30:40] = 255, (250, 252, 255), (252, 252, 252)
    frames[:, 40:50] = frames[0, 40:50]
    images = [QImage(own.data, 200, 100, QImage.Format.Format_RGB888) for own in frames]
    palette = Palette(images[:2])
    shown = np.array([palette.indexed(own).convert("RGB") for own in [*images, images[0]]])
    assert (shown[:3, :40] == frames[:, :40]).all()
    assert (shown[:, 40:50] == shown[0, 40:50]).all()
    assert np.abs(shown[:3].astype(int) - frames).mean() < 8


def test_the_picture_goes_to_the_clipboard(six):
    six.keys("Ctrl+Shift+C")
    assert QApplication.clipboard().image().width() == 1800


def test_centres_and_the_class_summary(six, tmp_path):
    six.keys("End")
    six.menu("export_centres", tmp_path / "c.csv")
    six.menu("export_summary", tmp_path / "s.csv")
    assert (tmp_path / "c.csv").read_text().split() == ["class,x,y", "1,1.5,1.5", "2,3.75,3"]
    assert (tmp_path / "s.csv").read_text().splitlines()[2] == f"2,4,{2 / 3},1.1875,3.75,3,3.75,3"
