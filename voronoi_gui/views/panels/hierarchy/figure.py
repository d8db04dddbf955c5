"""The dendrogram as an image, SVG or PDF."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QPaintDevice, QPainter

from voronoi_gui.views.drawing.pages import PageDrawing
from voronoi_gui.views.panels.hierarchy.drawing import TreeDrawing, TreeLook

_MARGIN, _TYPE_SIZE = 14, 14


class TreeFigure(PageDrawing[TreeLook]):
    def __init__(self, size: QSize) -> None:
        self.width, self.height = size.width(), size.height()

    def _paint(self, device: QPaintDevice, look: TreeLook, vector: bool, ratio: float) -> None:
        inside = self._page.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        with QPainter(device) as painter:
            painter.fillRect(self._page, QColor(look.theme.paper))
            TreeDrawing(look, inside, _TYPE_SIZE).paint(painter)
