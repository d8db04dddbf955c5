"""The frame of a panel."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from voronoi_gui.views.widgets import column


class PanelFrame(QScrollArea):
    """It scrolls only where the screen is too small for its panel, so the window always fits."""

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def hold(self, view: QWidget) -> None:
        self.setWidget(_Shrinking(view))

    def minimumSizeHint(self) -> QSize:
        return QSize(100, 60)


class _Shrinking(QWidget):
    """With wrapped text, a scroll area would scroll rather than go below the usual height."""

    def __init__(self, view: QWidget) -> None:
        super().__init__()
        self._view = view
        self.setLayout(column(view))

    def heightForWidth(self, width: int) -> int:
        inner = self._view.layout()
        return -1 if inner is None else inner.minimumHeightForWidth(width)
