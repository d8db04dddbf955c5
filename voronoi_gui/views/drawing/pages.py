"""Any picture as an image, SVG or PDF. Needs no widget, so any thread may draw it."""

from abc import ABC, abstractmethod

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPaintDevice, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from voronoi_gui.core.checks import InputError
from voronoi_gui.translation import tr

_DRAWN_SIZE = 600  # the shorter side is laid out at this size, and then scaled
_EMBEDDED_RATIO = 3  # of the density image inside a vector file


class PageDrawing[Subject](ABC):
    width: int
    height: int

    @abstractmethod
    def _paint(self, device: QPaintDevice, subject: Subject, vector: bool, ratio: float) -> None:
        """Fill `_page`, with any images at `ratio` pixels to its unit."""

    def image(self, subject: Subject) -> QImage:
        image = QImage(self.width, self.height, QImage.Format.Format_RGB32)
        if image.isNull():
            raise InputError(tr("There is not enough memory for a picture of that size."))
        image.setDevicePixelRatio(self._ratio)
        self._paint(image, subject, False, self._ratio)
        image.setDevicePixelRatio(1)
        return image

    def encoded(self, subject: Subject, kind: str) -> bytes:
        """`kind` is "png", "svg" or "pdf"."""
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        if kind == "png":
            self.image(subject).save(buffer, "PNG")  # type: ignore[call-overload]
        else:
            page = self._svg(buffer) if kind == "svg" else self._pdf(buffer)
            self._paint(page, subject, True, _EMBEDDED_RATIO)
        return bytes(buffer.data().data())

    @property
    def _ratio(self) -> float:
        return min(self.width, self.height) / _DRAWN_SIZE

    @property
    def _page(self) -> QRectF:
        return QRectF(0, 0, self.width / self._ratio, self.height / self._ratio)

    def _svg(self, buffer: QBuffer) -> QPaintDevice:
        page = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # Tiny, the default, cannot clip
        page.setOutputDevice(buffer)
        page.setResolution(96)
        page.setSize(QSize(self.width, self.height))
        page.setViewBox(self._page)
        return page

    def _pdf(self, buffer: QBuffer) -> QPaintDevice:
        page = QPdfWriter(buffer)
        page.setResolution(72)
        size = QSizeF(self._page.size())
        page.setPageSize(
            QPageSize(size, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
        )
        page.setPageMargins(QMarginsF())
        return page
