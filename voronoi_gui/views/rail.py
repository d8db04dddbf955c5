"""The slim list at the window's edge that names every panel."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QFrame, QPushButton, QScrollArea, QSizePolicy, QWidget

from voronoi_gui.translation import tr
from voronoi_gui.views.actions import Actions
from voronoi_gui.views.menus import PANELS
from voronoi_gui.views.widgets import button, column, label


class Rail(QScrollArea):
    def __init__(self, actions: Actions) -> None:
        super().__init__(widgetResizable=True)
        self.setObjectName("rail")
        self.setAccessibleName(tr("Panels"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
        self._buttons: dict[str, QPushButton] = {}
        layout = column(margin=4)
        layout.setSpacing(1)
        for panel in PANELS:
            action = actions[panel.action.name]
            if panel.heading:
                layout.addWidget(label(tr(panel.heading), "heading"))
            entry = self._buttons[panel.name] = button(action.iconText(), action.toolTip())
            entry.setAccessibleName(tr("{name} panel", name=action.iconText()))
            entry.setCheckable(True)
            entry.clicked.connect(action.trigger)
            layout.addWidget(entry)
        layout.addStretch(1)
        self._entries = QWidget()
        self._entries.setLayout(layout)
        self.setWidget(self._entries)

    def mark(self, chosen: str) -> None:
        for name, entry in self._buttons.items():
            entry.setChecked(name == chosen)

    def sizeHint(self) -> QSize:
        return self._entries.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(self.sizeHint().width(), 0)
