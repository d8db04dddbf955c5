"""Which keys go to the control in focus, and which are the window's shortcuts."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QWidget,
)

_SHARING = QAbstractSpinBox | QAbstractButton | QComboBox | QAbstractItemView
_PAGING_KEYS = (Qt.Key.Key_Home, Qt.Key.Key_End, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_COMMAND_KEYS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


class KeySharing(QObject):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if isinstance(new, _SHARING):
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        wanted = _wants(watched, event)
        if wanted is not None:
            event.setAccepted(wanted)
        return wanted is not None


def _wants(control: QObject, event: QKeyEvent) -> bool | None:
    """None leaves it to Qt."""
    space, text = event.key() == Qt.Key.Key_Space, event.text()
    if isinstance(control, QAbstractSpinBox):
        # After a change of k, Space should step and Ctrl+Z take the change back.
        paging = event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
        history = any(
            map(event.matches, (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo))
        )
        return False if space or history or paging or text.isalpha() else None
    if isinstance(control, QAbstractItemView):
        index = control.currentIndex()
        editable = index.isValid() and index.flags() & Qt.ItemFlag.ItemIsEditable
        typing = editable and text.isalnum() and not event.modifiers() & _COMMAND_KEYS
        ticking = space and index.isValid() and index.flags() & Qt.ItemFlag.ItemIsUserCheckable
        return True if typing or ticking or event.key() in _PAGING_KEYS else None
    return True if space else None  # a button has the focus only if Tab has led to it
