"""Renaming, splitting and merging a class, from wherever it is listed or drawn."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu, QWidget

from voronoi_gui.controller.session import Session
from voronoi_gui.core.checks import MAX_CLASSES
from voronoi_gui.core.voronoi import squared_distances
from voronoi_gui.model.edits import class_edits
from voronoi_gui.model.edits.centre_edits import set_fixed
from voronoi_gui.translation import tr
from voronoi_gui.views.dialogs.choices import choose_name
from voronoi_gui.views.widgets import menu_text

_MOST_PARTNERS = 20


def open_class_menu(parent: QWidget, session: Session, label: int, at: QPoint) -> None:
    menu = QMenu(parent)
    menu.aboutToHide.connect(menu.deleteLater)
    session.edited.connect(menu.close)
    if label < len(session.snapshot.centres):
        add_fixing_action(menu, session, label)
    add_class_actions(menu, parent, session, label)
    menu.popup(at)


def add_fixing_action(menu: QMenu, session: Session, index: int) -> None:
    state = session.snapshot.state
    name, is_fixed = menu_text(state.identities.names[index]), index in state.fixed
    text = tr("Free Centre {name}", name=name) if is_fixed else tr("Fix Centre {name}", name=name)
    label = tr("Free Centre") if is_fixed else tr("Fix Centre")
    menu.addAction(
        text, lambda: session.edit(label, lambda now: set_fixed(now, index, not is_fixed))
    )


def add_class_actions(menu: QMenu, parent: QWidget, session: Session, label: int) -> None:
    snapshot = session.snapshot
    if session.busy or snapshot.classes is None:
        return
    names, seed = snapshot.class_names, session.document.settings.seed

    def rename() -> None:
        if (name := choose_name(parent, names[label])) is not None:
            rename_class(session, label, name)

    def split() -> None:
        session.compute(
            tr("Split Class"), lambda now, task: class_edits.split_class(now, label, seed, task)
        )

    def merge(other: int) -> None:
        session.compute(
            tr("Merge Classes"), lambda now, _: class_edits.merge_classes(now, label, other)
        )

    own = menu_text(names[label])
    menu.addAction(tr("Rename Class {name}…", name=own), rename)
    can_split = snapshot.class_inertias[label] > 0 and len(names) < MAX_CLASSES
    menu.addAction(tr("Split Class {name}", name=own), split).setEnabled(bool(can_split))
    partners = menu.addMenu(tr("Merge Class {name} With", name=own))
    partners.setEnabled(len(names) > 1)
    centroids, scale = snapshot.classes.centroids, snapshot.space.cloud.scale
    nearest_first = squared_distances(centroids, centroids[[label]], scale)[0].argsort().tolist()
    for other in [each for each in nearest_first if each != label][:_MOST_PARTNERS]:
        partners.addAction(menu_text(names[other]), partial(merge, other))


def rename_class(session: Session, label: int, name: str) -> None:
    if label < session.document.state.k:
        session.apply(
            tr("Rename Class"), lambda state: class_edits.rename_class(state, label, name)
        )
