"""The points' names, or their numbers while they are few."""

import time

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from voronoi_gui.core.arrays import Floats
from voronoi_gui.model.assignment import weights_at
from voronoi_gui.translation import tr
from voronoi_gui.views.canvas import number_line
from voronoi_gui.views.canvas.scene import Scene
from voronoi_gui.views.canvas.symbols import Symbols
from voronoi_gui.views.drawing import marks
from voronoi_gui.views.drawing.labelling import Labelling, Placed
from voronoi_gui.views.drawing.viewport import Viewport
from voronoi_gui.views.theme import faded

NUMBERED_POINTS = 30
_MOST_NAMES = 400
_HEAVIEST_NAMES = 60  # of more points than that, only weights can say which deserve a name
_LONGEST_NAME = 170  # pixels
_QUICK_TABLE = 20_000  # rows; a longer one may take several frames to look names up in


class NameLayer:
    """For the symbols of one view."""

    def __init__(self, scene: Scene, viewport: Viewport, symbols: Symbols) -> None:
        rows, _, pixels, radii, self._on_paper = symbols
        state, display, cloud = scene.snapshot.state, scene.display, scene.snapshot.space.cloud
        self._viewport = viewport
        self._named = state.label_column is not None
        count = len(rows) if self._named or cloud.n <= NUMBERED_POINTS else 0
        order = np.arange(len(rows))
        if count and (weights := weights_at(cloud, rows)) is not None:
            order = np.argsort(-weights, kind="stable")
        if count > _MOST_NAMES:
            count = _HEAVIEST_NAMES if cloud.weighted else 0
        self.rows, self._pixels, self._radii = rows[order[:count]], pixels[order], radii[order]
        self.texts: list[str] = []
        self._known: dict[int, str] = {}
        self._font = marks.font(12 * display.zoom)
        self._metrics = QFontMetricsF(self._font)
        self._labelling: Labelling | None = None

    def learn_from(self, earlier: NameLayer) -> None:
        """From another view of the same points."""
        self._known = dict(zip(earlier.rows.tolist(), earlier.texts, strict=False))

    def read(self, scene: Scene, seconds: float) -> bool:
        """Look the names up, for about that long. Says whether it has them all."""
        deadline = time.perf_counter() + seconds
        for row in self.rows[len(self.texts) :].tolist():
            self.texts.append(self._known.get(row) or self._text(scene, row))
            if scene.snapshot.state.sheet.n_rows > _QUICK_TABLE and time.perf_counter() > deadline:
                break
        return len(self.texts) == len(self.rows)

    def _text(self, scene: Scene, row: int) -> str:
        name, width = scene.snapshot.state.row_name(row), _LONGEST_NAME * scene.display.zoom
        if not self._named and number_line.is_line(scene.snapshot):
            name = tr("#{number}", number=name)  # or it would pass for the point's value
        return self._metrics.elidedText(name, Qt.TextElideMode.ElideRight, width)

    def _place(self, scene: Scene, obstacles: Floats) -> Placed:
        """Once there are names, and all have been read."""
        if self._labelling is None:
            zoom, view, metrics = scene.display.zoom, self._viewport, self._metrics
            height = metrics.capHeight() + 2 * metrics.descent()
            sizes = np.array([(metrics.horizontalAdvance(text), height) for text in self.texts])
            bottom, rule = view.height, np.inf
            if number_line.is_line(scene.snapshot):  # lower down are its numbers
                rule = number_line.level(view)
                bottom = rule + number_line.DEPTH * zoom
            area = np.array([view.width, bottom] * 2) / 2
            # Over a bare picture, a panel may ring any point.
            radius = (
                15 * zoom
                if scene.display.bare
                else np.minimum(self._radii * 1.6, self._radii + 4 * zoom)
            )
            few = self._on_paper and len(self._pixels) <= NUMBERED_POINTS
            self._labelling = Labelling(self._pixels, sizes, radius, area, zoom, few, rule)
        return self._labelling.around(obstacles)

    def can_follow(self, viewport: Viewport) -> bool:
        """Whether the names are many and placed, and the view has only been panned."""
        placed = self._labelling is not None and len(self.rows) > NUMBERED_POINTS
        return placed and np.allclose(viewport.pixel, self._viewport.pixel, rtol=1e-6, atol=0)

    def paint(self, painter: QPainter, scene: Scene, viewport: Viewport, obstacles: Floats) -> None:
        shift = viewport.to_pixels(self._viewport.to_places(np.zeros(2)))
        placed, theme = self._place(scene, obstacles - (*shift, 0, 0)), scene.display.theme
        painter.save()
        painter.translate(*shift)
        painter.setPen(marks.pen(faded(theme.muted, 0.8), 0.8 * scene.display.zoom))
        painter.drawLines([QLineF(*line) for line in placed.leaders.tolist()])
        if not self._on_paper:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(theme.paper, 0.7))
            for x, y, across, up in placed.boxes.tolist():
                painter.drawRoundedRect(
                    QRectF(x - across - 2, y - up, 2 * across + 4, 2 * up), 3, 3
                )
        painter.setFont(self._font)
        painter.setPen(QColor(theme.ink if self._named else theme.muted))
        drop = self._metrics.capHeight() / 2
        for name, (x, y, half, _) in zip(placed.names.tolist(), placed.boxes.tolist(), strict=True):
            painter.drawText(QPointF(x - half, y + drop), self.texts[name])
        painter.restore()
