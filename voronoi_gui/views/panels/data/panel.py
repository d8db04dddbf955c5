"""The table, above a strip with the search box and the sideways scroll bar."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QToolButton, QWidget

from voronoi_gui.model.evaluation import Snapshot
from voronoi_gui.text.numbers import whole
from voronoi_gui.translation import tr, tr_plural
from voronoi_gui.views.panels.data.table import DataView
from voronoi_gui.views.theme import icon
from voronoi_gui.views.widgets import LiveLabel, column, row


class _SearchBox(QLineEdit):
    stepped = Signal(int)
    left = Signal()

    def __init__(self) -> None:
        super().__init__(maxLength=200)
        # Qt's own button would stall the window while it searches the system's icon themes.
        clear = self.addAction(icon("clear", "grey"), QLineEdit.ActionPosition.TrailingPosition)
        clear.setText(tr("Clear"))
        clear.setVisible(False)
        clear.triggered.connect(self.clear)
        self.textChanged.connect(lambda text: clear.setVisible(bool(text)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.stepped.emit(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        elif event.key() == Qt.Key.Key_Escape:
            self.left.emit()
        else:
            super().keyPressEvent(event)


class DataPage(QWidget):
    stepped = Signal(int)  # to the next match, or by −1 to the one before

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__()
        self.table = DataView(snapshot)
        self.search = _SearchBox()
        keys = QKeySequence("Ctrl+F")
        shown = keys.toString(QKeySequence.SequenceFormat.NativeText)
        self.search.setPlaceholderText(tr("Find a row ({keys})", keys=shown))
        self.search.setAccessibleName(tr("Find a row"))
        self.search.setFixedWidth(self.fontMetrics().averageCharWidth() * 28)
        self.search.stepped.connect(self.stepped)
        self.search.left.connect(self._end_search)
        self._count = LiveLabel(tr("Rows found"), "muted")
        self._buttons = [
            self._button(tr("Previous match"), Qt.ArrowType.UpArrow, "Shift+F3", -1),
            self._button(tr("Next match"), Qt.ArrowType.DownArrow, "F3", 1),
        ]
        strip = row(self.search, *self._buttons)
        strip.addWidget(self._count, 1)
        strip.addWidget(self.table.across, 3)
        strip.setContentsMargins(4, 3, 4, 3)
        layout = column(self.table, strip)
        layout.setSpacing(0)
        self.setLayout(layout)
        self.setFocusProxy(self.table)
        QShortcut(keys, self).activated.connect(self.begin_search)
        self.show_count(None)

    def begin_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def show_count(self, count: int | None, current: int | None = None) -> None:
        """How many rows match, if that is known, and which of them the cursor is in, from 0."""
        if not count:
            text = "" if count is None else tr("No match")
        elif current is None:
            text = tr_plural("{n} row", "{n} rows", count)
        else:
            text = tr("{place} of {count}", place=whole(current + 1), count=whole(count))
        self._count.setText(text)
        for button in self._buttons:
            button.setEnabled(bool(count))

    def _end_search(self) -> None:
        self.search.clear()
        self.table.setFocus()

    def _button(self, name: str, arrow: Qt.ArrowType, keys: str, step: int) -> QToolButton:
        button = QToolButton(arrowType=arrow, autoRaise=True)
        button.setAccessibleName(name)
        button.setToolTip(f"{name} ({keys})")
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.clicked.connect(lambda: self.stepped.emit(step))
        QShortcut(QKeySequence(keys), self).activated.connect(lambda: self.stepped.emit(step))
        return button
