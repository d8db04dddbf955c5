"""The canvas tools: which gesture a press starts, and the hover tip."""

from functools import partial

import numpy as np
from PySide6.QtCore import QObject, QPoint, Qt

from voronoi_gui.controller.canvas import gestures, picking
from voronoi_gui.controller.canvas.clicks import Clicks
from voronoi_gui.controller.canvas.context_menu import Target, context_menu
from voronoi_gui.controller.session import Session
from voronoi_gui.model.document import Document
from voronoi_gui.model.evaluation import RuleSnapshot
from voronoi_gui.model.reports import narration
from voronoi_gui.model.reports.working import distance_lines
from voronoi_gui.translation import tr
from voronoi_gui.views.canvas.widget import Pointer
from voronoi_gui.views.main_window import MainWindow
from voronoi_gui.views.menus import TOOLS

_BRUSH_RADII = {"tool_spray": gestures.SPRAY_RADIUS, "tool_erase": gestures.ERASER_RADIUS}


class Tools(QObject):
    def __init__(self, window: MainWindow, session: Session) -> None:
        super().__init__(window)
        self._window, self._session, self._canvas = window, session, window.canvas
        self._clicks = Clicks(session, window.canvas)
        self._tool = TOOLS[0].name
        self._gesture: gestures.Gesture | None = None
        for spec in TOOLS:
            window.commands[spec.name].triggered.connect(
                lambda _=False, name=spec.name: self._choose(name)
            )
        window.commands[self._tool].setChecked(True)
        window.commands.bind(delete=lambda: self._clicks.remove(self._document.selection))
        self._canvas.pressed.connect(self._press)
        self._canvas.moved.connect(self._move)
        self._canvas.released.connect(self._release)
        self._canvas.left.connect(self._leave)
        self._canvas.menu_wanted.connect(self._open_menu)
        self._canvas.digit_typed.connect(self._type_class)
        self._canvas.escaped.connect(self._escape)
        session.edited.connect(self._interrupt)
        session.adjusted.connect(self._follow_lock)
        window.commands["lock"].triggered.connect(session.set_locked)

    @property
    def _document(self) -> Document:
        return self._session.document

    def _follow_lock(self) -> None:
        if self._document.locked and self._tool == "tool_spray":
            self._window.commands["tool_move"].trigger()

    def _choose(self, tool: str) -> None:
        self._tool = tool
        self._canvas.show_outline(None)
        self._window.column_bar.show_brush(tool == "tool_class")
        self._session.shown.emit(self._session.snapshot)

    @property
    def _brush(self) -> int:
        """The class that the class tool gives, and that new points join in a given partition."""
        chosen = max(self._window.column_bar.brush.currentIndex(), 0)
        return (
            chosen
            if self._tool == "tool_class"
            else min(chosen, max(self._document.state.k - 1, 0))
        )

    def _press(self, pointer: Pointer) -> None:
        if self._gesture is not None:
            return
        self._canvas.show_tip()
        if pointer.button == Qt.MouseButton.MiddleButton:
            self._gesture = gestures.Pan(self._session, self._canvas, pointer)
        elif pointer.button == Qt.MouseButton.LeftButton and self._picture_holds():
            self._gesture = self._gesture_for(pointer)
            self._gesture.begin()

    def _picture_holds(self) -> bool:
        """Whether what is pointed at in the picture, which may lag, is still there to edit."""
        shown, state = self._session.snapshot, self._document.state
        return shown.space.index.serves(state) and shown.state.k == state.k

    def _gesture_for(self, pointer: Pointer) -> gestures.Gesture:
        context = self._session, self._canvas, pointer
        (centre, row), locked = self._under(pointer), self._document.locked
        if self._session.practising:
            return gestures.Pan(
                *context, None if row is None else partial(self._session.picked.emit, row)
            )
        if self._tool == "tool_spray" and not locked:
            return gestures.Spray(*context, self._brush)
        if self._tool == "tool_erase" and (centre is not None or not locked):
            return gestures.Erase(*context)
        rows = np.array([] if row is None else [row], dtype=np.intp)
        if self._tool == "tool_class":
            brush = self._brush
            return gestures.Lasso(
                *context,
                partial(self._clicks.give_class, rows, brush),
                partial(self._clicks.class_inside, brush),
            )
        if pointer.modifiers & Qt.KeyboardModifier.ShiftModifier:
            chosen = np.setxor1d(self._document.selection, rows, assume_unique=True)
            return gestures.Lasso(
                *context, partial(self._session.select, chosen), self._clicks.select_inside
            )
        if centre is not None:
            self._session.centre_chosen.emit(centre)
            return gestures.MoveCentre(*context, centre)
        if self._tool == "tool_centre":
            return gestures.Pan(*context, partial(self._clicks.add_centre, pointer, row))
        snapshot = self._session.snapshot
        if row is not None and locked:
            return gestures.Pan(*context, partial(self._session.select, rows))
        if row is not None and not picking.is_crowded(snapshot, self._canvas.view, pointer.place):
            return gestures.MovePoint(*context, row)
        if isinstance(snapshot, RuleSnapshot):
            return gestures.Pan(*context, partial(self._clicks.add_query, snapshot, pointer))
        return gestures.Pan(
            *context,
            self._explain_lock if locked else partial(self._clicks.add_point, pointer, self._brush),
        )

    def _explain_lock(self) -> None:
        self._session.select(None)
        self._session.announced.emit(
            tr("The points are locked, as their rows hold more columns. The padlock unlocks them.")
        )

    def _under(self, pointer: Pointer) -> tuple[int | None, int | None]:
        """The centre and the point. With Ctrl held, centres are passed over."""
        scene, view = self._canvas.shown, self._canvas.view
        assert scene is not None
        beneath = pointer.modifiers & Qt.KeyboardModifier.ControlModifier
        centre = None if beneath else picking.centre_at(scene, view, pointer.pixel)
        return centre, picking.point_at(scene, view, pointer.place)

    def _move(self, pointer: Pointer) -> None:
        units, pixel = self._session.snapshot.state.view_units, self._canvas.view.pixel
        axes = slice(len(self._session.snapshot.state.shown_columns))
        self._window.status.place.setText(narration.place(units, pointer.place, pixel, axes))
        if self._gesture is not None:
            self._gesture.move(pointer)
        elif self._canvas.view.rect.contains(*pointer.pixel):
            self._hover(pointer)
        else:
            self._leave()

    def _hover(self, pointer: Pointer) -> None:
        locked, tip = self._document.locked, ""
        radius = None if locked else _BRUSH_RADII.get(self._tool)
        centre, row = (None, None) if radius else self._under(pointer)
        if self._session.practising:
            radius, tip = None, "" if row is None else narration.bare_tip(self._document.state, row)
        elif centre is not None:
            tip = narration.centre_tip(self._session.snapshot, centre)
        elif row is not None:
            snapshot = self._session.snapshot
            tip = "\n".join([narration.point_tip(snapshot, row), *distance_lines(snapshot, row)])
        grabbable = tip and self._tool == "tool_move" and (centre is not None or not locked)
        self._canvas.viewport().setCursor(
            Qt.CursorShape.OpenHandCursor if grabbable else Qt.CursorShape.CrossCursor
        )
        self._canvas.show_tip(tip, pointer.pixel)
        self._canvas.show_outline(gestures.circle(pointer.pixel, radius) if radius else None)

    def _release(self, pointer: Pointer) -> None:
        gesture = self._gesture
        if gesture is not None and pointer.button == gesture.start.button:
            gesture.release(pointer)
            self._end()

    def _leave(self) -> None:
        if self._gesture is None:
            self._canvas.show_tip()
            self._canvas.show_outline(None)
            self._window.status.place.clear()

    def _end(self) -> None:
        self._gesture = None
        self._canvas.show_outline(None)

    def _escape(self) -> None:
        if self._gesture is None:
            self._session.select(None)
        else:
            self._session.retract(self._gesture)
            self._end()

    def _interrupt(self, author: object) -> None:
        """What a gesture holds may be gone after someone else's edit."""
        self._canvas.show_tip()
        if author is not self._gesture and not isinstance(self._gesture, gestures.Pan):
            self._end()

    def _type_class(self, digit: int) -> None:
        brush = self._window.column_bar.brush
        if self._session.practising:
            return
        if len(self._document.selection):
            self._clicks.give_class(self._document.selection, digit - 1)
        elif self._tool == "tool_class":
            brush.setCurrentIndex(min(digit, brush.count()) - 1)

    def _open_menu(self, pointer: Pointer, at: QPoint) -> None:
        if self._gesture is None and not self._session.practising and self._picture_holds():
            target = Target(pointer, *self._under(pointer), self._brush)
            context_menu(self._window, self._session, self._clicks, target).popup(at)
