"""The menu of a right click on the canvas."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtWidgets import QMenu

from voronoi_gui.controller.canvas.clicks import Clicks
from voronoi_gui.controller.class_menu import add_class_actions, add_fixing_action
from voronoi_gui.controller.session import Session
from voronoi_gui.core.arrays import Ints
from voronoi_gui.model.assignment import NO_CLASS
from voronoi_gui.translation import tr, tr_plural
from voronoi_gui.views.canvas.widget import Pointer
from voronoi_gui.views.main_window import MainWindow
from voronoi_gui.views.widgets import menu_text

_MOST_CLASSES = 30
_ACTIONS = ("fit", "snap", "trails", "lines", "copy_picture")


@dataclass(frozen=True)
class Target:
    pointer: Pointer
    centre: int | None
    row: int | None
    brush: int  # the class that a new point would join


def context_menu(window: MainWindow, session: Session, clicks: Clicks, target: Target) -> QMenu:
    snapshot, centre, row = session.snapshot, target.centre, target.row
    menu = QMenu(window.canvas)
    menu.aboutToHide.connect(menu.deleteLater)
    session.edited.connect(menu.close)
    add_point = partial(clicks.add_point, target.pointer, target.brush)
    menu.addAction(tr("Add Point Here"), add_point).setEnabled(not session.document.locked)
    menu.addAction(tr("Add Centre Here"), partial(clicks.add_centre, target.pointer, row))
    if centre is not None:
        add_fixing_action(menu, session, centre)
        text = tr("Remove Centre {name}", name=menu_text(snapshot.class_names[centre]))
        menu.addAction(text, partial(clicks.remove_centre, centre))
    rows = session.document.selection
    rows = rows if row is None or row in rows else np.array([row])
    if len(rows):
        _add_row_actions(menu, session, clicks, rows)
    label = snapshot.class_of(row) if centre is None and row is not None else centre
    if label is not None and label != NO_CLASS:
        menu.addSeparator()
        add_class_actions(menu, window, session, label)
    menu.addSeparator()
    menu.addActions([window.commands[name] for name in _ACTIONS])
    return menu


def _add_row_actions(menu: QMenu, session: Session, clicks: Clicks, rows: Ints) -> None:
    text = tr_plural("Delete Point", "Delete Points", len(rows))
    menu.addAction(text, partial(clicks.remove, rows)).setEnabled(not session.document.locked)
    classes, names = menu.addMenu(tr("Give Class")), session.snapshot.class_names or ("1",)
    for label, name in [*enumerate(names[:_MOST_CLASSES]), (len(names), tr("New Class"))]:
        classes.addAction(menu_text(name), partial(clicks.give_class, rows, label))
