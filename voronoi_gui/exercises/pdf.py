"""Handouts as PDF, set by Qt. `typesetting` runs this as a program, which needs no display."""

import html
import pickle
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QMarginsF, QRectF
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QGuiApplication,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextDocument,
)
from PySide6.QtSvg import QSvgRenderer

from voronoi_gui.exercises.drawing import INK, Drawing
from voronoi_gui.exercises.handouts import TABLE_WIDTH, Handout
from voronoi_gui.text.working import Line, SectionTitle, as_html

_DOTS_PER_INCH = 96
_KEPT_WITH_TITLE = 3  # lines, itself included
_GAP = 3  # pixels between lines
_STYLE = "p { margin: 0 } h4 { margin: 0 } p.formula { margin-left: 28px; text-indent: -14px }"


def pdf_document(
    handouts: Sequence[Handout], centimetres: float, row_height: float, tick: Callable[[], None]
) -> bytes:
    """As `latex_document`. `tick` is called before each handout."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(_DOTS_PER_INCH)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(20, 18, 20, 18), QPageLayout.Unit.Millimeter)
    with QPainter(writer) as painter:
        typesetter = _Typesetter(writer, painter, row_height)
        for handout in handouts:
            tick()
            typesetter.title(handout)
            typesetter.lines(handout.above)
            typesetter.drawing(handout.drawing, centimetres / 2.54 * _DOTS_PER_INCH)
            typesetter.lines(handout.below)
    return bytes(buffer.data().data())


class _Typesetter:
    """Fills pages from the top. No table is split, and a title stays with what follows it."""

    def __init__(self, writer: QPdfWriter, painter: QPainter, row_height: float) -> None:
        self._writer, self._painter, self._top = writer, painter, 0.0
        self._padding = round(1 + 8 * (row_height - 1))
        self._font = QFont()
        self._font.setPixelSize(12)
        self._font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        self._context = QAbstractTextDocumentLayout.PaintContext()
        palette = QPalette()  # the system's may be dark
        palette.setColor(QPalette.ColorRole.Text, QColor(f"#{INK}"))
        self._context.palette = palette

    def title(self, handout: Handout) -> None:
        self._new_page()
        self._paint(
            self._text(
                f'<table width="100%"><tr><td style="font-size: 20px"><b>'
                f'{html.escape(handout.title)}</b></td><td align="right" valign="bottom">'
                f"{html.escape(handout.corner)}</td></tr></table>"
            )
        )
        self._painter.fillRect(QRectF(0, self._top, self._writer.width(), 1), QColor(f"#{INK}"))
        self._top += 14

    def lines(self, lines: Sequence[Line]) -> None:
        texts = [self._text(as_html([line], TABLE_WIDTH, self._padding, False)) for line in lines]
        for i, line in enumerate(lines):
            titled = isinstance(line, SectionTitle)
            self._top += 3 * _GAP if titled else 0
            together = texts[i : i + (_KEPT_WITH_TITLE if titled else 1)]
            self._make_room(sum(text.size().height() + _GAP for text in together))
            self._paint(texts[i])

    def drawing(self, drawing: Drawing, side: float) -> None:
        self._make_room(side)
        box = QRectF((self._writer.width() - side) / 2, self._top, side, side)
        QSvgRenderer(QByteArray(drawing.as_svg().encode())).render(self._painter, box)
        self._top += side

    def _text(self, markup: str) -> QTextDocument:
        document = QTextDocument()
        document.setDefaultFont(self._font)
        document.setUseDesignMetrics(True)
        document.setDocumentMargin(0)
        document.setDefaultStyleSheet(_STYLE)
        document.setHtml(markup)
        document.setTextWidth(self._writer.width())
        return document

    def _paint(self, document: QTextDocument) -> None:
        self._painter.save()
        self._painter.translate(0, self._top)
        document.documentLayout().draw(self._painter, self._context)
        self._painter.restore()
        self._top += document.size().height() + _GAP

    def _make_room(self, height: float) -> None:
        if self._top + height > self._writer.height():
            self._new_page()

    def _new_page(self) -> None:
        if self._top:
            self._writer.newPage()
        self._top = 0


def _fill_orders(path: Path) -> None:
    """Write each document beside the file of orders, and print a line for each handout."""
    # Fonts need an application. Only X11 and Wayland would need a display for it.
    platform = [] if sys.platform in ("win32", "darwin") else ["-platform", "offscreen"]
    QGuiApplication(["voronoi-exercises", *platform])
    for name, (handouts, centimetres, row_height) in pickle.loads(path.read_bytes()).items():
        document = pdf_document(handouts, centimetres, row_height, lambda: print(flush=True))
        path.with_name(name).write_bytes(document)


if __name__ == "__main__":
    _fill_orders(Path(sys.argv[1]))
